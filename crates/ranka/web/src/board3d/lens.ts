/**
 * Zoom and pan change only the lens, so the place under the fingers stays exactly under them.
 * Screen places are normalised: -1 to 1, with y up.
 */
import { MathUtils, PerspectiveCamera, Ray, Vector2, Vector3 } from "three";

export class Lens extends PerspectiveCamera {
  readonly pan = new Vector2();

  constructor(private readonly limits: { readonly widest: number; readonly closest: number }) {
    super();
  }

  reset(): void {
    this.zoom = 1;
    this.pan.set(0, 0);
  }

  /** Zooms by `factor`, carrying what was at `from` to `to`. It shows at the next `fit`. */
  zoomAndPan(factor: number, from: Vector2, to: Vector2): void {
    const zoom = MathUtils.clamp(this.zoom * factor, this.limits.widest, this.limits.closest);
    const slack = Math.max(0, zoom - 1) * 1.15;
    this.pan
      .sub(from)
      .multiplyScalar(zoom / this.zoom)
      .add(to)
      .clampScalar(-slack, slack);
    this.zoom = zoom;
  }

  /** At zoom 1, shows a rectangle of the picture plane one unit from the eye. */
  fit(centre: Vector2, halfSize: Vector2): void {
    const half = halfSize.clone().divideScalar(this.zoom);
    const { x, y } = centre.clone().sub(half.clone().multiply(this.pan));
    const distance = this.position.length();
    const near = distance * 0.1;
    this.projectionMatrix.makePerspective(
      (x - half.x) * near,
      (x + half.x) * near,
      (y + half.y) * near,
      (y - half.y) * near,
      near,
      distance * 3 + 200,
    );
    this.projectionMatrixInverse.copy(this.projectionMatrix).invert();
  }

  rayThrough(place: Vector2): Ray {
    const ahead = new Vector3(place.x, place.y, 0.5).unproject(this);
    return new Ray(this.position.clone(), ahead.sub(this.position).normalize());
  }

  placeOf(position: Vector3): Vector2 {
    const { x, y } = position.clone().project(this);
    return new Vector2(x, y);
  }
}
