/** Runs in the browser: mounts a 3D view alone, with no server, and records its events. */
import type {
  BoardState,
  BoardView,
  Point,
  PointerKind,
  ViewEvents,
  ViewOptions,
} from "../../src/board/view";
import { type Board3d, mountBoard3d } from "../../src/board3d";
import type { Measured } from "../../src/board3d/easel";

export interface Pixels {
  readonly width: number;
  readonly height: number;
  /** RGBA in base 64, rows from the top. */
  readonly data: string;
}

export class Harness<State, View extends BoardView<State> & Measured> {
  readonly view: View;
  readonly canvas: HTMLCanvasElement;
  picks: [Point, PointerKind][] = [];
  hovers: (Point | null)[] = [];
  drags: Point[] = [];
  losses = 0;

  constructor(mountView: (container: HTMLElement, events: ViewEvents) => View) {
    const events = {
      pick: (point: Point, pointer: PointerKind) => this.picks.push([point, pointer]),
      hover: (point: Point | null) => this.hovers.push(point),
      dragGhost: (point: Point) => this.drags.push(point),
      lost: () => this.losses++,
    };
    this.view = mountView(document.body, events);
    this.canvas = [...document.querySelectorAll("canvas")].at(-1) as HTMLCanvasElement;
  }

  async show(state: State | null, options: Partial<ViewOptions> = {}): Promise<void> {
    if (state) this.view.setState(state);
    this.view.setOptions(options);
    await this.view.settled();
  }

  /** Presses the mouse at the first place and lets go at the second, all within one frame. */
  drag(from: readonly number[], to = from): void {
    const send = (type: string, [clientX, clientY]: readonly number[]) =>
      this.canvas.dispatchEvent(
        new PointerEvent(type, { clientX, clientY, pointerType: "mouse", isPrimary: true }),
      );
    send("pointerdown", from);
    send("pointermove", to);
    send("pointerup", to);
  }

  zoom(deltaY: number, { x, y }: { x: number; y: number }): void {
    this.canvas.dispatchEvent(new WheelEvent("wheel", { deltaY, clientX: x, clientY: y }));
  }

  pixels(): Pixels {
    const { width, height } = this.canvas;
    const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!pen) throw new Error("No 2D canvas to read pixels with");
    pen.drawImage(this.canvas, 0, 0);
    const bytes = pen.getImageData(0, 0, width, height).data;
    return { width, height, data: btoa(Array.from(chunks(bytes)).join("")) };
  }
}

function* chunks(bytes: Uint8ClampedArray): Generator<string> {
  for (let start = 0; start < bytes.length; start += 8192) {
    yield Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + 8192));
  }
}

declare global {
  var board: Harness<BoardState, Board3d>;
  var mount: (options: Partial<ViewOptions>) => void;
}

globalThis.mount = (options) => {
  globalThis.board = new Harness((container, events) => mountBoard3d(container, events, options));
};
