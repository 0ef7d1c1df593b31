import {
  Box3,
  DataTexture,
  FloatType,
  Matrix4,
  RGBAFormat,
  type Texture,
  Vector3,
  Vector4,
} from "three";
import type { Contents } from "../board/view";
import { Differences } from "../board3d/damage";
import type { Daylight } from "../board3d/daylight";
import type { Frame } from "../board3d/easel";
import { STONE_HALF_HEIGHT, STONE_RADIUS } from "../board3d/layout";
import { type Marking, paintRow, pinOf, tokenOf } from "../board3d/marks";
import { type Extent, Output, replace } from "../board3d/output";
import { Quads } from "../board3d/quads";
import { hash } from "../board3d/random";
import { leafTexture } from "../board3d/textures";
import { setLight } from "../board3d/uniforms";
import type { Shot } from "./camera";
import type { Model } from "./model";
import type { Piece } from "./pieces";
import { POINTS_PER_ROW } from "./shaders";
import { Sight } from "./sight";
import { createSurfaceUniforms, SurfaceStage } from "./stage";
import { angleBetween, at, clamp, distance, minus, plus, tangents, unit, type Vec } from "./vec";

/** Everything in one picture. An object that is the same as last time is taken to be unchanged. */
export interface Picture extends Frame {
  readonly model: Model;
  readonly shot: Shot;
  /** The area is x, y, width and height, in pixels of the drawing buffer from its bottom left. */
  readonly farSide: { readonly shot: Shot; readonly area: Vector4 } | null;
  readonly pieces: readonly Piece[];
  readonly marks: readonly Marking[];
  readonly tint: Contents["tint"];
  /** The lines stop short of these points. */
  readonly cleared: ReadonlySet<number>;
}

const sprites = () => ({
  stones: new Quads(["aCentre", "aAxis", "aLook"]),
  marks: new Quads(["aPlace", "aNormal", "aPaint"]),
});

/** Four numbers for each point. */
function table(rows: readonly (readonly number[])[]): Texture {
  const height = Math.ceil(rows.length / POINTS_PER_ROW);
  const data = new Float32Array(4 * POINTS_PER_ROW * height);
  for (const [point, row] of rows.entries()) data.set(row, 4 * point);
  const texture = new DataTexture(data, POINTS_PER_ROW, height, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

/** Where two lines run on as one, only a spot shows that there is a point. */
function needsSpot({ seats, surface }: Model, point: number): boolean {
  const [first, second, third] = at(surface.neighbours, point).map((other) =>
    minus(at(seats, other).position, at(seats, point).position),
  );
  return !third && !!first && !!second && angleBetween(first, second) > 2.2;
}

/** Keeps the canvas equal to the latest picture, drawing as little as it can. */
export class Painter {
  private readonly uniforms = createSurfaceUniforms();
  readonly output: Output;
  private readonly near = sprites();
  private readonly far = sprites();
  private readonly pieceChanges = new Differences<Piece>((piece) => [
    piece.point,
    Number(piece.colour === "white"),
    piece.opacity,
    piece.height,
  ]);
  private readonly markChanges = new Differences<Marking>((mark) => [
    mark.point,
    Number(mark.raised),
    ...paintRow(mark),
  ]);
  private stage: SurfaceStage | null = null;
  private last: Picture | null = null;
  private tint = "";

  constructor(context: WebGL2RenderingContext) {
    this.output = new Output(context, this.uniforms);
  }

  paint(picture: Picture): Extent {
    const { model, shot, light, farSide } = picture;
    const { output, last, stage: previous } = this;
    const stage =
      previous?.model === model && previous.tier === picture.tier ? previous : this.build(picture);
    const rebuilt = stage !== previous;
    const relit = rebuilt || light !== last?.light || !shot.turn.equals(last.shot.turn);
    const reframed = output.frame(shot.lens, picture.size) || !farSide !== !last?.farSide;
    const pieces = this.pieceChanges.update(picture.pieces);
    const marks = this.markChanges.update(picture.marks);
    const restocked = pieces.some(({ weight }) => weight > 0);
    const tint = [...Array.from(picture.tint ?? []), "cleared", ...picture.cleared].join();
    const retinted = tint !== this.tint;
    // A stone's shadow may fall anywhere, so only a ghost or a mark is drawn by itself.
    const whole = relit || reframed || restocked || retinted;
    if (!whole && pieces.length + marks.length === 0) return "nothing";
    this.last = picture;
    this.tint = tint;

    if (rebuilt || restocked || retinted) this.describePoints(picture);
    this.aimLight(light);
    this.arrange(this.near, shot, picture);
    stage.turn("near", shot.turn);
    stage.backdrop.trimTo(shot.lens);

    const { renderer } = output;
    renderer.info.reset();
    if (relit) output.drawMaps(shot.lens, stage.groundShadow);
    if (relit || restocked) output.drawMaps(shot.lens, stage.depths);
    const reachOf = ({ point }: Piece | Marking) => {
      const { position, radius } = at(model.seats, point);
      const centre = new Vector3(...position).applyQuaternion(shot.turn);
      return new Box3(centre, centre.clone()).expandByScalar(2.4 * radius);
    };
    output.aimAt(whole ? null : [...pieces, ...marks].map(reachOf), shot.lens);
    renderer.render(stage.picture, shot.lens);
    if (farSide) this.paintFarSide(stage, farSide, picture);
    // Only now, so that the shaders which the two stages share are not compiled again.
    if (rebuilt) previous?.dispose();
    return rebuilt ? "first" : whole ? "whole" : "part";
  }

  private build({ model, tier }: Picture): SurfaceStage {
    const { uniforms } = this;
    replace(uniforms.uSeats, table(model.seats.map((seat) => [...seat.position, seat.radius])));
    if (tier.detail) uniforms.uLeaves.value ??= leafTexture();
    this.stage = new SurfaceStage(model, tier, uniforms, this.near, this.far);
    return this.stage;
  }

  private describePoints({ model, pieces, tint, cleared }: Picture): void {
    const weights = new Map<number, number>();
    for (const { point, weight, height } of pieces) {
      if (weight > 0) weights.set(point, weight / (1 + 3 * height * height));
    }
    const rows = model.seats.map((_, point) => [
      clamp(tint?.[point] || 0, -1, 1),
      weights.get(point) ?? 0,
      cleared.has(point) ? -1 : Number(needsSpot(model, point)),
    ]);
    replace(this.uniforms.uPoints, table(rows));
  }

  /** The depth map's box lies round the board, square to the light. */
  private aimLight(light: Daylight): void {
    setLight(this.uniforms, light);
    const towards = light.direction.toArray();
    const [right, up] = tangents(towards);
    const row = (axis: Vec, scale: number) => [...axis.map((part) => part * scale), 0.5];
    const scale = 1 / this.uniforms.uShadowFrame.value.x;
    const rows = [...row(right, scale), ...row(up, scale), ...row(towards, -scale), 0, 0, 0, 1];
    this.uniforms.uToShadow.value = new Matrix4().fromArray(rows).transpose();
  }

  private arrange(into: ReturnType<typeof sprites>, { turn, eye }: Shot, picture: Picture): void {
    const { model } = picture;
    const sight = new Sight(model, [], eye);
    const inWorld = (vector: Vec) => new Vector3(...vector).applyQuaternion(turn);
    const stones = picture.pieces.map(({ point, colour, opacity, weight, height }) => {
      const { centre: resting, axis, radius } = sight.restAt(point);
      const centre = plus(resting, axis, height * radius);
      const seat = at(model.seats, point);
      const open = 0.7 + 0.3 * seat.openness[axis === seat.normal ? 0 : 1];
      // biome-ignore format: one vector a line
      const row = [
        ...inWorld(centre), radius / STONE_RADIUS,
        ...inWorld(axis), hash(point, 22),
        Number(colour === "white"), opacity, weight, open,
      ];
      return { row, away: distance(centre, eye) };
    });
    // Far to near, because a stone's edge is blended with what lies behind it.
    into.stones.set(stones.sort((a, b) => b.away - a.away).map(({ row }) => row));

    const buried = [...model.seats.keys()].filter((point) => sight.showsThrough(point));
    const tokens = [
      ...buried.map(pinOf),
      ...picture.pieces.filter(({ point }) => sight.showsThrough(point)).map(tokenOf),
    ];
    const marks = [...tokens, ...picture.marks].flatMap((mark) => {
      const { centre, axis, radius } = sight.restAt(mark.point);
      const size = radius / STONE_RADIUS;
      const place = mark.raised
        ? plus(centre, axis, 0.55 * STONE_HALF_HEIGHT * size)
        : at(model.seats, mark.point).position;
      const row = (normal: Vec, nearer: number) => [
        [...inWorld(place), mark.radius * size, ...inWorld(normal), nearer, ...paintRow(mark)],
      ];
      // A mark is drawn nearer than it is, and would show through thin wood.
      if (sight.reaches(place, 0.05 * radius)) {
        return tokens.includes(mark) ? [] : row(axis, 2 * radius);
      }
      return sight.showsThrough(mark.point) ? row(unit(eye), 2 * model.reach) : [];
    });
    into.marks.set(marks);
  }

  private paintFarSide(
    stage: SurfaceStage,
    view: NonNullable<Picture["farSide"]>,
    picture: Picture,
  ) {
    const { renderer } = this.output;
    const frame = this.uniforms.uShadowFrame.value;
    this.arrange(this.far, view.shot, picture);
    stage.turn("far", view.shot.turn);
    renderer.setViewport(view.area);
    renderer.setScissor(view.area);
    renderer.setScissorTest(true);
    renderer.autoClearColor = false;
    // The depth map is of the board as it is, and not as it is turned here.
    frame.setZ(0);
    renderer.render(stage.farSide, view.shot.lens);
    frame.setZ(1);
    renderer.autoClearColor = true;
    renderer.setViewport(new Vector4(0, 0, picture.size.x, picture.size.y));
  }
}
