/** The buttons over the canvas: the frame of the far side's view, and a badge for each hidden alarm. */
import { Vector2 } from "three";
import type { Colour, Point } from "../board/view";
import { t } from "../strings";
import type { Disc, Screen } from "./screen";
import "./overlay.css";

export interface Alarm {
  readonly chain: readonly Point[];
  readonly colour: Colour;
}

export interface Requests {
  turnRound(): void;
  show(chain: readonly Point[]): void;
}

/** Half a badge with its arrow, in CSS pixels. */
const BADGE_RADIUS = 24;
/** Places tried for a badge, round each of several rings. */
const PLACES = { round: 48, rings: 5 };

function button(className: string, press: () => void): HTMLButtonElement {
  const element = Object.assign(document.createElement("button"), { type: "button", className });
  element.addEventListener("click", press);
  // The keys that press a button would otherwise also play a stone.
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === " ") event.stopPropagation();
  });
  return element;
}

function name(element: HTMLElement, label: string): void {
  element.title = label;
  element.setAttribute("aria-label", label);
}

function put({ style }: HTMLElement, { x, y }: Vector2): void {
  Object.assign(style, { left: `${x.toFixed(1)}px`, top: `${y.toFixed(1)}px` });
}

/** As near to a bearing as is free, and clear of the board if there is room beside it. */
function freePlace(
  bearing: number,
  size: Vector2,
  outline: number,
  taken: readonly Disc[],
): Vector2 {
  const middle = size.clone().divideScalar(2);
  const room = middle.clone().subScalar(BADGE_RADIUS + 4);
  const placeAt = (angle: number, ring: number) => {
    const way = new Vector2(Math.cos(angle), Math.sin(angle));
    const reach = Math.min(outline, room.x / Math.abs(way.x), room.y / Math.abs(way.y));
    return way.multiplyScalar(Math.max(0, reach - 2 * BADGE_RADIUS * ring)).add(middle);
  };
  const places = Array.from({ length: PLACES.round * PLACES.rings }, (_, attempt) => {
    const steps = Math.ceil((attempt % PLACES.round) / 2) * (attempt % 2 ? 1 : -1);
    const ring = Math.floor(attempt / PLACES.round);
    return placeAt(bearing + (2 * Math.PI * steps) / PLACES.round, ring);
  });
  const free = places.filter((place) =>
    taken.every(({ centre, radius }) => place.distanceTo(centre) >= radius + BADGE_RADIUS),
  );
  const isOffBoard = (place: Vector2) => place.distanceTo(middle) > outline - 1;
  return free.find(isOffBoard) ?? free[0] ?? placeAt(bearing, 0);
}

export class Overlay {
  readonly element = Object.assign(document.createElement("div"), { className: "surface-view" });
  private readonly farSide: HTMLButtonElement;
  /** By chain, so that a badge keeps the keyboard's focus while the board turns. */
  private badges = new Map<string, HTMLButtonElement>();

  constructor(
    canvas: HTMLCanvasElement,
    private readonly requests: Requests,
  ) {
    this.farSide = button("far-side", () => requests.turnRound());
    this.farSide.hidden = true;
    name(this.farSide, t.farSide.turnRound);
    this.element.append(canvas, this.farSide);
  }

  /** `outline` is the board's radius in CSS pixels. */
  update(screen: Screen, alarms: readonly Alarm[], outline: number): void {
    const { farSide, size } = screen;
    this.farSide.hidden = !farSide;
    if (farSide) {
      put(this.farSide, farSide.centre);
      this.farSide.style.width = `${2 * farSide.radius}px`;
    }

    // The page keeps a button of its own in the bottom right corner.
    const taken = [
      { centre: size.clone().subScalar(26), radius: 22 },
      ...(farSide ? [farSide] : []),
    ];
    const before = this.badges;
    this.badges = new Map();
    for (const { chain, colour } of alarms) {
      const key = chain.join();
      const badge = before.get(key) ?? button("alarm", () => this.requests.show(chain));
      const bearing = chain
        .reduce((sum, point) => sum.add(screen.pixelOfPoint(point)), new Vector2())
        .addScaledVector(size, -chain.length / 2)
        .angle();
      const centre = freePlace(bearing, size, outline, taken);
      taken.push({ centre, radius: BADGE_RADIUS });
      put(badge, centre);
      name(badge, t.farSide.alarm(chain.length, colour));
      badge.textContent = String(chain.length);
      badge.dataset.colour = colour;
      badge.style.setProperty("--bearing", `${bearing.toFixed(3)}rad`);
      this.badges.set(key, badge);
      if (!badge.parentElement) this.element.append(badge);
    }
    for (const [key, badge] of before) {
      if (this.badges.has(key)) continue;
      // The keyboard goes back to the board, rather than to the top of the page.
      if (badge === document.activeElement) this.element.parentElement?.focus();
      badge.remove();
    }
  }
}
