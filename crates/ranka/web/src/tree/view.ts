/** A canvas that shows a window on a game tree, and is scrolled by dragging and by the wheel. */
import type { NodeView } from "../api/generated";
import { TreeLayout } from "./layout";
import { CELL, cellAt, middleOf, paintTree, spanOf, type Tree } from "./paint";

export interface TreeState extends Pick<Tree, "line" | "current"> {
  readonly nodes: readonly NodeView[];
  /** A new array means a new tree. */
  readonly children: readonly (readonly number[])[];
}

/** How far a press may wander, in CSS pixels, and still choose a node. */
const SLOP = 6;
/** The room kept between the current node's middle and the window's edges, in cells. */
const ROOM = { across: 2.5, down: 1.5 };

const clamp = (value: number, least: number, most: number) =>
  Math.max(least, Math.min(most, value));

export class TreeView {
  private readonly lifetime = new AbortController();
  private readonly resizes = new ResizeObserver(() => {
    this.unrevealed = true;
    this.draw();
  });
  private readonly themes = new MutationObserver(() => this.request());
  private tree: (Tree & TreeState) | null = null;
  private scrolled = { x: 0, y: 0 };
  private unrevealed = false;
  private frame: number | null = null;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly choose: (node: number) => void,
  ) {
    const { signal } = this.lifetime;
    this.resizes.observe(canvas);
    this.themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    const dark = matchMedia("(prefers-color-scheme: dark)");
    dark.addEventListener("change", () => this.request(), { signal });
    canvas.addEventListener("wheel", (event) => this.wheel(event), { signal, passive: false });
    this.watchPointer();
  }

  /** Brings the current node into sight. */
  show(state: TreeState): void {
    const kept = this.tree?.children === state.children ? this.tree.layout : null;
    this.tree = { ...state, layout: kept ?? new TreeLayout(state.children) };
    this.unrevealed = true;
    this.request();
  }

  scrollBy(x: number, y: number): void {
    this.scrolled = { x: this.scrolled.x + x, y: this.scrolled.y + y };
    this.keepWithin();
    this.request();
  }

  /** Where a node's middle is, in CSS pixels from the canvas's top left. */
  placeOf(node: number): { x: number; y: number } {
    const layout = this.tree?.layout;
    return {
      x: middleOf(layout?.columns[node] ?? 0) - this.scrolled.x,
      y: middleOf(layout?.rows[node] ?? 0) - this.scrolled.y,
    };
  }

  draw(): void {
    if (this.frame !== null) cancelAnimationFrame(this.frame);
    this.frame = null;
    const { canvas, tree } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    const pen = canvas.getContext("2d");
    if (!tree || !pen || width * height === 0) return;
    if (this.unrevealed) this.reveal(tree);
    const ratio = devicePixelRatio;
    const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    const style = getComputedStyle(canvas);
    const palette = { edge: style.color, accent: style.accentColor, ground: style.backgroundColor };
    const [x, y] = [Math.round(this.scrolled.x), Math.round(this.scrolled.y)];
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.clearRect(0, 0, width + 1, height + 1);
    paintTree(pen, tree, { x, y, width, height }, palette);
  }

  dispose(): void {
    this.lifetime.abort();
    this.resizes.disconnect();
    this.themes.disconnect();
    if (this.frame !== null) cancelAnimationFrame(this.frame);
  }

  private request(): void {
    this.frame ??= requestAnimationFrame(() => this.draw());
  }

  private reveal({ current }: Tree): void {
    const beyond = (at: number, size: number, cells: number) => {
      const room = Math.min(cells * CELL, size / 2);
      return at - clamp(at, room, size - room);
    };
    const { x, y } = this.placeOf(current);
    this.scrolled.x += beyond(x, this.canvas.clientWidth, ROOM.across);
    this.scrolled.y += beyond(y, this.canvas.clientHeight, ROOM.down);
    this.keepWithin();
    this.unrevealed = false;
  }

  private get slack(): { x: number; y: number } {
    return {
      x: Math.max(0, spanOf(this.tree?.layout.width ?? 0) - this.canvas.clientWidth),
      y: Math.max(0, spanOf(this.tree?.layout.height ?? 0) - this.canvas.clientHeight),
    };
  }

  private keepWithin(): void {
    const { scrolled, slack } = this;
    this.scrolled = { x: clamp(scrolled.x, 0, slack.x), y: clamp(scrolled.y, 0, slack.y) };
  }

  private wheel(event: WheelEvent): void {
    if (event.ctrlKey) return;
    event.preventDefault();
    event.stopPropagation();
    const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : CELL;
    const [x, y] = [scale * event.deltaX, scale * event.deltaY];
    // Most mice have one wheel, which goes along a tree that has no rows out of sight.
    if (event.shiftKey || this.slack.y === 0) this.scrollBy(x + y, 0);
    else this.scrollBy(x, y / 2);
  }

  private nodeUnder({ offsetX, offsetY }: PointerEvent): number | undefined {
    const { x, y } = this.scrolled;
    return this.tree?.layout.nodeAt(cellAt(offsetX + x), cellAt(offsetY + y));
  }

  private watchPointer(): void {
    const { canvas } = this;
    let held: { x: number; y: number; dragged: boolean } | null = null;
    const on = (
      type: `pointer${"down" | "move" | "up" | "cancel"}`,
      act: (event: PointerEvent) => void,
    ) =>
      canvas.addEventListener(type, (event) => event.isPrimary && act(event), {
        signal: this.lifetime.signal,
      });
    on("pointerdown", (event) => {
      if (event.button !== 0) return;
      held = { x: event.clientX, y: event.clientY, dragged: false };
      canvas.setPointerCapture(event.pointerId);
    });
    on("pointermove", (event) => {
      const { clientX: x, clientY: y } = event;
      if (!held) canvas.style.cursor = this.nodeUnder(event) === undefined ? "" : "pointer";
      else if (held.dragged || Math.hypot(x - held.x, y - held.y) > SLOP) {
        this.scrollBy(held.x - x, held.y - y);
        held = { x, y, dragged: true };
      }
    });
    on("pointerup", (event) => {
      const node = held && !held.dragged ? this.nodeUnder(event) : undefined;
      held = null;
      if (node !== undefined) this.choose(node);
    });
    on("pointercancel", () => {
      held = null;
    });
  }
}
