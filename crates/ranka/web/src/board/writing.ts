/** Labels, badges and lines. Every view draws them with this, and only says where its points are. */
import type { Badge, Contents, Label, Line, Point, Tone } from "./view";

type Pen = CanvasRenderingContext2D;

/** Where a point is seen, in pixels of the canvas. */
export interface Spot {
  readonly x: number;
  readonly y: number;
  /** Of a stone there. */
  readonly radius: number;
  /** Seen from the side, a disc is `squash` times as long in the direction of `angle`. */
  readonly slant?: { readonly squash: number; readonly angle: number };
}

export interface Inks {
  readonly tones: Readonly<Record<Tone, readonly [onLight: string, onDark: string]>>;
  /** The pale rim that lifts dark ink off whatever is under it. */
  readonly halo: string;
  /** Black and white only: a badge is an outline. */
  readonly colourless?: boolean;
}

export const WOOD_INKS: Inks = {
  tones: {
    neutral: ["#17140f", "#f8f5ec"],
    good: ["#0c8040", "#4fd987"],
    warning: ["#d65200", "#ffa63d"],
    bad: ["#d0161e", "#ff5c55"],
    info: ["#145fdb", "#66b0ff"],
  },
  halo: "#f6dfaeb0",
};

export const FONT = 'system-ui, "Segoe UI", Roboto, "Noto Sans", sans-serif';
/** The size of lettering in radii, for one character, two, three and more. */
const SIZES = [1.2, 1.02, 0.84, 0.7];
const LONGEST_LABEL = 7;
/** In CSS pixels. On anything smaller, text takes more of the room, and a badge has no second line. */
const SMALL_RADIUS = 12;
const FULL_TURN = 2 * Math.PI;

export const hasWriting = ({ labels, badges, lines }: Contents) =>
  Boolean(labels?.length || badges?.length || lines?.length);

/** The points that carry text. Other marks give way there. */
export function writtenPoints({ labels = [], badges = [], stones }: Contents): Set<Point> {
  const written = [...labels, ...badges.filter(({ point }) => !stones[point])];
  return new Set(written.map(({ point }) => point));
}

/** The written points with no stone, where the board's lines would run through the text. */
export function clearedPoints(contents: Contents): Set<Point> {
  return new Set([...writtenPoints(contents)].filter((point) => !contents.stones[point]));
}

function shortened(text: string): string {
  if (text.length <= LONGEST_LABEL) return text;
  const letters = [...text];
  return letters.length <= LONGEST_LABEL
    ? text
    : `${letters.slice(0, LONGEST_LABEL - 1).join("")}…`;
}

/** An unrolled board shows a point more than once: a line takes the shortest way, in every copy. */
export function shortestWays(from: readonly Spot[], to: readonly Spot[]): [Spot, Spot][] {
  const ways = from.flatMap((start) => to.map((end): [Spot, Spot] => [start, end]));
  const length = ([start, end]: [Spot, Spot]) => Math.hypot(end.x - start.x, end.y - start.y);
  const least = Math.min(...ways.map(length));
  return ways.filter((way) => length(way) < least + 0.5);
}

export class Writer {
  private size = 0;

  /** `spotsOf` gives none for a point that is out of sight. `ratio` is pixels to a CSS pixel. */
  constructor(
    private readonly pen: Pen,
    private readonly inks: Inks,
    private readonly ratio: number,
    private readonly spotsOf: (point: Point) => readonly Spot[],
  ) {}

  write(contents: Contents): void {
    if (!hasWriting(contents)) return;
    const { pen } = this;
    const { stones, ghost, labels = [], badges = [], lines = [] } = contents;
    const written = writtenPoints(contents);
    pen.save();
    pen.setLineDash([]);
    pen.textAlign = "center";
    pen.lineCap = pen.lineJoin = "round";
    this.size = 0;
    for (const line of lines) this.line(line, written);
    const badged = new Set<Point>();
    for (const badge of badges) {
      if (stones[badge.point]) continue;
      badged.add(badge.point);
      this.badge(badge, ghost?.point === badge.point ? ghost.colour : null);
    }
    // A coloured marker that gave way to text becomes a ring round it.
    for (const { point, tone } of contents.markers ?? []) {
      if (written.has(point) && (tone !== "neutral" || badged.has(point))) {
        this.ring(point, this.inks.tones[tone][stones[point] === "black" ? 1 : 0]);
      }
    }
    for (const label of labels) if (!badged.has(label.point)) this.label(label, contents);
    pen.restore();
  }

  private label({ point, text, tone }: Label, { stones, ghost, lastMove }: Contents): void {
    const under = stones[point] ?? (ghost?.legal && ghost.point === point ? ghost.colour : null);
    // Among move numbers, colour stands in for the last move's mark.
    const isLatest = point === lastMove && stones[point] && /^\d+$/.test(text);
    const ink = this.inks.tones[tone ?? (isLatest ? "bad" : "neutral")][under === "black" ? 1 : 0];
    const shown = shortened(text);
    const size = SIZES[Math.min(shown.length, SIZES.length) - 1] ?? 0;
    for (const spot of this.spotsOf(point)) {
      this.text(shown, spot, { size, ink, width: under ? 1.72 : 2.1, halo: !under });
    }
  }

  private badge({ point, fill, opacity = 1, text, detail }: Badge, ghost: string | null): void {
    const { pen, inks, ratio } = this;
    const [dark, light] = inks.tones.neutral;
    const ink = ghost === "black" ? light : dark;
    const strength = inks.colourless ? 1 : opacity;
    for (const spot of this.spotsOf(point)) {
      // The stone about to be played takes the disc's place.
      if (!ghost) {
        this.traceDisc(spot, 0.97);
        pen.globalAlpha = strength;
        pen.fillStyle = inks.colourless ? inks.halo : fill;
        pen.fill();
        pen.strokeStyle = inks.colourless ? dark : "#17140f66";
        pen.lineWidth = ratio;
        pen.stroke();
      }
      pen.globalAlpha = 0.55 + 0.45 * strength;
      if (detail && spot.radius >= SMALL_RADIUS * ratio) {
        this.text(text, spot, { size: 0.74, ink, width: 1.62, down: -0.24 });
        this.text(detail, spot, { size: 0.56, ink, width: 1.3, down: 0.46 });
      } else this.text(text, spot, { size: text.length > 2 ? 0.86 : 1.05, ink, width: 1.72 });
    }
    pen.globalAlpha = 1;
  }

  private ring(point: Point, ink: string): void {
    for (const spot of this.spotsOf(point)) {
      this.traceDisc(spot, 0.93);
      this.pen.strokeStyle = ink;
      this.pen.lineWidth = Math.max(1.4 * this.ratio, 0.13 * spot.radius);
      this.pen.stroke();
    }
  }

  private line({ from, to, arrow }: Line, written: ReadonlySet<Point>): void {
    if (from === to) return;
    const { pen, inks, ratio } = this;
    for (const [start, end] of shortestWays(this.spotsOf(from), this.spotsOf(to))) {
      const radius = (start.radius + end.radius) / 2;
      const thickness = Math.max(1.6 * ratio, 0.17 * radius);
      const length = Math.hypot(end.x - start.x, end.y - start.y);
      const clearOf = (point: Point) => (written.has(point) ? 0.7 * radius : 0);
      const [tail, tip] = [clearOf(from), length - clearOf(to)];
      const head = arrow ? Math.max(6 * ratio, 0.8 * radius) : 0;
      pen.save();
      pen.translate(start.x, start.y);
      pen.rotate(Math.atan2(end.y - start.y, end.x - start.x));
      pen.beginPath();
      pen.moveTo(tail, 0);
      pen.lineTo(tip - 0.8 * head, 0);
      if (arrow) {
        pen.moveTo(tip, 0);
        pen.lineTo(tip - head, 0.36 * head);
        pen.lineTo(tip - head, -0.36 * head);
        pen.closePath();
      }
      pen.strokeStyle = inks.halo;
      pen.lineWidth = thickness + 2.5 * ratio;
      pen.stroke();
      pen.strokeStyle = pen.fillStyle = inks.tones.neutral[0];
      pen.lineWidth = thickness;
      pen.stroke();
      pen.fill();
      pen.restore();
    }
  }

  private traceDisc({ x, y, radius, slant }: Spot, share: number): void {
    const [wide, squash] = [share * radius, slant?.squash ?? 1];
    this.pen.beginPath();
    this.pen.ellipse(x, y, wide * squash, wide, slant?.angle ?? 0, 0, FULL_TURN);
  }

  /** Lengths are in radii. Text stays upright and unslanted, which keeps it sharp, and only shrinks. */
  private text(
    text: string,
    { x, y, radius, slant }: Spot,
    style: { size: number; ink: string; width: number; down?: number; halo?: boolean },
  ): void {
    const { pen } = this;
    const unit = radius * Math.min(1, 0.26 + 0.86 * (slant?.squash ?? 1));
    const size = Math.round(style.size * unit * (radius < SMALL_RADIUS * this.ratio ? 1.15 : 1));
    if (size < 3) return;
    // Parsing a font is slow, and most labels share one.
    if (size !== this.size) pen.font = `600 ${size}px ${FONT}`;
    this.size = size;
    const baseline = Math.round(y + (style.down ?? 0) * unit + 0.36 * size);
    if (style.halo) {
      pen.strokeStyle = this.inks.halo;
      pen.lineWidth = 0.16 * size;
      pen.strokeText(text, x, baseline, style.width * unit);
    }
    pen.fillStyle = style.ink;
    pen.fillText(text, x, baseline, style.width * unit);
  }
}
