/**
 * The meshes behind the furniture, cut down to what the camera can see of them: a software
 * renderer shades every pixel it is given, hidden or not.
 */
import {
  Box2,
  BufferGeometry,
  Float32BufferAttribute,
  type Material,
  Mesh,
  PlaneGeometry,
  Vector2,
  type Vector3,
} from "three";
import type { Layout } from "./layout";
import type { Lens } from "./lens";

/** The mats, and the size of the level top that hides part of them. */
export type Floor = Pick<Layout, "platform" | "halfWidth" | "halfDepth" | "groundY">;

/** Anticlockwise, seen from above. */
function corners({ min, max }: Box2): Vector2[] {
  return [min, new Vector2(min.x, max.y), max, new Vector2(max.x, min.y)];
}

function centred(halfWidth: number, halfDepth: number): Box2 {
  return new Box2(new Vector2(-halfWidth, -halfDepth), new Vector2(halfWidth, halfDepth));
}

export class Backdrop {
  /** A frame of eight triangles round the part of the floor that the board hides. */
  readonly mats: Mesh;
  /** Fills the screen. */
  readonly scenery: Mesh;
  private readonly positions = new Float32BufferAttribute(8 * 3, 3);

  constructor(
    private readonly layout: Floor,
    tatami: Material,
    scenery: Material,
  ) {
    const frame = new BufferGeometry().setAttribute("position", this.positions);
    frame.setIndex(
      [0, 1, 2, 3].flatMap((side) => {
        const next = (side + 1) % 4;
        return [side, next, next + 4, side, next + 4, side + 4];
      }),
    );
    this.mats = new Mesh(frame, tatami);
    this.scenery = new Mesh(new PlaneGeometry(2, 2), scenery);
  }

  trimTo(lens: Lens): void {
    const { platform, halfWidth, halfDepth, groundY } = this.layout;
    const eye = lens.position;
    const floor = centred(platform.halfWidth, platform.halfDepth);
    floor.translate(new Vector2(0, platform.z));
    const onGround = (ray: Vector3) =>
      new Vector2(ray.x, ray.z)
        .multiplyScalar((groundY - eye.y) / ray.y)
        .add({ x: eye.x, y: eye.z });

    const top = corners(centred(Math.max(0, halfWidth - 0.2), Math.max(0, halfDepth - 0.2)));
    const hidden = new Box2().setFromPoints(
      top.map(({ x, y }) => onGround(eye.clone().negate().add({ x, y: 0, z: y }))),
    );
    const hole = floor.containsBox(hidden) ? hidden : centred(0, 0);
    for (const [index, { x, y }] of [...corners(floor), ...corners(hole)].entries()) {
      this.positions.setXYZ(index, x, groundY, y);
    }
    this.positions.needsUpdate = true;

    this.scenery.visible = corners(centred(1, 1)).some((corner) => {
      const { direction } = lens.rayThrough(corner);
      return direction.y >= 0 || !floor.containsPoint(onGround(direction));
    });
  }

  dispose(): void {
    this.mats.geometry.dispose();
    this.scenery.geometry.dispose();
  }
}
