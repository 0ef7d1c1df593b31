/** The shapes of the board, its legs, the bowls, their lids and the lantern. */
import { type BufferGeometry, LatheGeometry, SplineCurve, Vector2, Vector3 } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { BOWL_HEIGHT, BOWL_RADIUS, LANTERN_RADIUS, type Layout, LID_RADIUS } from "./layout";

export type Finish = "board" | "leg" | "bowl" | "paper";

export interface Piece {
  readonly finish: Finish;
  readonly geometry: BufferGeometry;
  readonly position: Vector3;
  /** Radians about the upright, so that no two show the same grain. */
  readonly turn: number;
}

/** Radius and height, from the middle of the underside, outwards and over the top. */
type Profile = readonly (readonly [number, number])[];

// biome-ignore format: a profile reads best as a run of pairs
const BOWL: Profile = [
  [0, 0], [0.45, 0], [0.6, 0.03], [0.84, 0.18], [0.98, 0.4], [0.99, 0.6], [0.91, 0.82],
  [0.8, 0.965], [0.755, 1], [0.715, 0.99], [0.71, 0.94], [0.8, 0.78], [0.84, 0.6], [0.6, 0.52], [0, 0.5],
];
// biome-ignore format: as above
const LID: Profile = [
  [0, 0], [0.4, 0], [0.75, 0.1], [0.96, 0.34], [1, 0.52], [0.975, 0.62], [0.935, 0.65],
  [0.92, 0.78], [0.885, 0.79], [0.86, 0.55], [0.8, 0.4], [0.6, 0.35], [0.3, 0.35], [0, 0.35],
];
// biome-ignore format: as above
const LEG: Profile = [
  [0, 0], [0.4, 0], [0.5, 0.07], [0.6, 0.17], [0.92, 0.36], [1, 0.54], [0.8, 0.71],
  [0.52, 0.79], [0.55, 0.85], [0.85, 0.92], [0.9, 1.02],
];
// biome-ignore format: as above
const LANTERN: Profile = [
  [0, 0], [0.48, 0], [0.48, 0.07], [0.55, 0.11], [0.88, 0.28], [1, 0.52], [0.88, 0.76],
  [0.55, 0.93], [0.48, 0.96], [0.47, 1], [0.42, 0.99], [0.38, 0.94], [0, 0.9],
];

/** The level of the floor inside a lid. */
export const LID_FLOOR = 0.35;
export const LANTERN_HEIGHT = 4.4;

function turned(profile: Profile, radius: number, height: number, segments: number) {
  const outline = profile.map(([r, y]) => new Vector2(r * radius, y * height));
  const steps = Math.ceil(outline.length * (0.8 + segments / 48));
  const smooth = segments > 16 ? new SplineCurve(outline).getPoints(steps) : outline;
  return new LatheGeometry(smooth, segments);
}

/** Carved into eight lobes, after the fruit of the gardenia. */
function leg(radius: number, height: number, segments: number): BufferGeometry {
  const geometry = turned(LEG, radius, height, segments > 48 ? 64 : segments > 16 ? 32 : 16);
  const positions = geometry.getAttribute("position");
  for (let vertex = 0; vertex < positions.count; vertex++) {
    const [x, z] = [positions.getX(vertex), positions.getZ(vertex)];
    const lobe = 0.86 + 0.14 * Math.abs(Math.sin(4 * Math.atan2(x, z)));
    positions.setX(vertex, x * lobe).setZ(vertex, z * lobe);
  }
  geometry.computeVertexNormals();
  return geometry;
}

export function furnish(layout: Layout, segments: number): Piece[] {
  const { halfWidth, halfDepth, thickness, groundY, bowlScale } = layout;
  const piece = (finish: Finish, geometry: BufferGeometry, position: Vector3, turn = 0) => ({
    finish,
    geometry,
    position,
    turn,
  });
  const slab = new RoundedBoxGeometry(2 * halfWidth, thickness, 2 * halfDepth, 2, 0.07);
  const legRadius = Math.min(thickness * 0.42, 0.36 * Math.min(halfWidth, halfDepth));
  const legShape = leg(legRadius, -groundY - thickness, segments);
  const corner = new Vector3(halfWidth - legRadius * 1.5, groundY, halfDepth - legRadius * 1.5);
  const bowl = turned(BOWL, BOWL_RADIUS * bowlScale, BOWL_HEIGHT * bowlScale, segments);
  const lid = turned(LID, LID_RADIUS * bowlScale, 1, segments);
  return [
    piece("board", slab, new Vector3(0, -thickness / 2, 0)),
    ...[-1, 1].flatMap((x) =>
      [-1, 1].map((z) => piece("leg", legShape, new Vector3(x, 1, z).multiply(corner))),
    ),
    piece("bowl", bowl, layout.bowls.black, 0.9),
    piece("bowl", bowl, layout.bowls.white, 2.2),
    piece("bowl", lid, layout.lids.black, 0.4),
    piece("bowl", lid, layout.lids.white, 2.7),
    piece("paper", turned(LANTERN, LANTERN_RADIUS, LANTERN_HEIGHT, segments), layout.lantern),
  ];
}
