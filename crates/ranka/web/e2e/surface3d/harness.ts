/** Runs in the browser: mounts the view of a surface alone, with no server. */
import type { Contents, Surface, SurfaceState, ViewOptions } from "../../src/board/view";
import { mountSurface, pictureOf } from "../../src/surface3d";
import { Harness } from "../board3d/harness";

export type Shown = Partial<Contents> & Omit<SurfaceState, keyof Contents | "surface">;

class SurfaceHarness extends Harness<SurfaceState, ReturnType<typeof mountSurface>> {
  constructor(
    public surface: Surface,
    options: Partial<ViewOptions>,
  ) {
    super((container, events) => mountSurface(container, events, options));
  }

  /** A surface sent from the test would be a new object each time, and so a new board. */
  put(shown: Shown): void {
    this.view.setState({ stones: [], ...shown, surface: this.surface });
  }

  places() {
    return this.surface.positions.map((_, point) => this.view.screenPosition(point));
  }
}

declare global {
  var body: SurfaceHarness;
  var mountBody: (surface: Surface, options: Partial<ViewOptions>) => void;
  var stillOf: typeof pictureOf;
}

globalThis.stillOf = pictureOf;
globalThis.mountBody = (surface, options) => {
  globalThis.body = new SurfaceHarness(surface, options);
};
