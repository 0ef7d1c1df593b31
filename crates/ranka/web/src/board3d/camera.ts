import { Box2, MathUtils, Vector2, Vector3 } from "three";
import type { Layout } from "./layout";
import { Lens } from "./lens";

const { clamp, degToRad, lerp, smoothstep } = MathUtils;
const ELEVATION = { lowest: degToRad(7), highest: degToRad(89.5) };
const ZOOM = { widest: 0.4, closest: 6 };

/** A camera that circles the board and, at zoom 1, frames it as large as fits from any side. */
export class BoardCamera {
  readonly lens = new Lens(ZOOM);
  private azimuth = 0;
  /** Null until the player tilts the view, so that it can follow the window's shape. */
  private elevation: number | null = null;
  private aspect = 1;
  private layout: Layout | null = null;

  frame(layout: Layout, aspect: number): void {
    this.layout = layout;
    this.aspect = aspect;
    this.update();
  }

  reset(): void {
    this.azimuth = 0;
    this.elevation = null;
    this.lens.reset();
    this.update();
  }

  orbit(around: number, up: number): void {
    this.azimuth += around;
    this.elevation = clamp(this.currentElevation() + up, ELEVATION.lowest, ELEVATION.highest);
    this.update();
  }

  zoomAndPan(factor: number, from: Vector2, to: Vector2): void {
    this.lens.zoomAndPan(factor, from, to);
    this.update();
  }

  /** A narrow window has height to spare, which a steeper view turns into larger cells. */
  private currentElevation(): number {
    return this.elevation ?? degToRad(lerp(72, 59, smoothstep(this.aspect, 0.7, 1.25)));
  }

  private update(): void {
    if (!this.layout) return;
    const { lens, aspect } = this;
    const elevation = this.currentElevation();
    const distance = 5.8 * Math.max(this.layout.halfWidth, this.layout.halfDepth, 6);
    lens.position.setFromSphericalCoords(distance, Math.PI / 2 - elevation, this.azimuth);
    lens.lookAt(0, 0, 0);
    lens.updateMatrixWorld();

    const bounds = this.boardBounds(this.layout, elevation);
    const size = bounds.getSize(new Vector2());
    const halfHeight = Math.max(size.y / 0.95, size.x / aspect / 0.985) / 2;
    lens.fit(bounds.getCenter(new Vector2()), new Vector2(halfHeight * aspect, halfHeight));
  }

  /** The board's outline on a picture plane one unit from the eye. A low view takes in the legs. */
  private boardBounds(layout: Layout, elevation: number): Box2 {
    const steepness = smoothstep(elevation, degToRad(25), degToRad(52));
    const bottom = lerp(layout.groundY, -layout.thickness, steepness);
    const bounds = new Box2();
    for (const x of [-layout.halfWidth, layout.halfWidth]) {
      for (const z of [-layout.halfDepth, layout.halfDepth]) {
        for (const y of [0.2, bottom]) {
          const seen = new Vector3(x, y, z).applyMatrix4(this.lens.matrixWorldInverse);
          bounds.expandByPoint(new Vector2(seen.x, seen.y).divideScalar(-seen.z));
        }
      }
    }
    return bounds;
  }
}
