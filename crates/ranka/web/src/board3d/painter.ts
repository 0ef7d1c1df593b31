import type { Box3 } from "three";
import type { BoardState } from "../board/view";
import type { BoardCamera } from "./camera";
import { Differences, markReach, stoneReach, tintReach } from "./damage";
import type { Daylight } from "./daylight";
import type { Frame } from "./easel";
import type { Layout } from "./layout";
import { type Mark, paintRow } from "./marks";
import { type Extent, Output, replace } from "./output";
import { Quads } from "./quads";
import { Stage } from "./stage";
import { PLACES, type Stone } from "./stones";
import { labelTexture, leafTexture, pointTexture } from "./textures";
import { createUniforms, setLayout, setLight } from "./uniforms";

/** Everything in one picture. An object that is the same as last time is taken to be unchanged. */
export interface Picture extends Frame {
  readonly layout: Layout;
  readonly camera: BoardCamera;
  readonly stones: readonly Stone[];
  readonly marks: readonly Mark[];
  readonly tint: BoardState["tint"];
  /** The lines stop short of these points. */
  readonly cleared: ReadonlySet<number>;
}

// biome-ignore format: one vector a line
const stoneRow = (stone: Stone) => [
  ...stone.centre, PLACES.indexOf(stone.place),
  ...stone.axis, stone.seed,
  stone.colour === "white" ? 1 : 0, stone.opacity, stone.weight, stone.exposure,
];
const markRow = (mark: Mark) => [...mark.centre, mark.radius, ...paintRow(mark)];

/** Keeps the canvas equal to the latest picture, drawing as little as it can. */
export class Painter {
  readonly output: Output;
  private readonly uniforms = createUniforms();
  private readonly stones = new Quads(["aCentre", "aAxis", "aLook"]);
  private readonly marks = new Quads(["aPlace", "aPaint"]);
  private readonly stoneChanges = new Differences(stoneRow);
  private readonly markChanges = new Differences(markRow);
  private stage: Stage | null = null;
  private light: Daylight | null = null;
  private tint: readonly number[] = [];
  private cleared: ReadonlySet<number> = new Set();

  constructor(context: WebGL2RenderingContext) {
    this.output = new Output(context, this.uniforms);
  }

  paint(picture: Picture): Extent {
    const { layout, light } = picture;
    const { lens } = picture.camera;
    const { output } = this;
    const previous = this.stage;
    const stage =
      previous?.layout === layout && previous.tier === picture.tier
        ? previous
        : this.build(picture);
    const rebuilt = stage !== previous;
    const relit = rebuilt || light !== this.light;
    const reframed = output.frame(lens, picture.size);
    const tinted = this.updatePoints(picture, rebuilt);
    const stones = this.stoneChanges.update(picture.stones);
    const marks = this.markChanges.update(picture.marks);
    const whole = relit || reframed;
    if (!whole && stones.length + marks.length + tinted.length === 0) return "nothing";

    this.light = light;
    setLight(this.uniforms, light);
    // Far to near, because a stone's edge is blended with what lies behind it.
    const distance = (stone: Stone) => stone.centre.distanceToSquared(lens.position);
    this.stones.set(picture.stones.toSorted((a, b) => distance(b) - distance(a)).map(stoneRow));
    this.marks.set(picture.marks.map(markRow));

    stage.backdrop.trimTo(lens);

    output.renderer.info.reset();
    const casters = stones.filter(({ weight }) => weight > 0);
    if (relit || casters.length > 0) output.drawMaps(lens, stage.boardShadows, stage.contacts);
    if (relit || casters.some(({ place }) => place !== "board")) {
      output.drawMaps(lens, stage.groundShadows);
    }
    const reach = stones.map((stone) => stoneReach(stone, light, layout));
    output.aimAt(whole ? null : [...reach, ...marks.map(markReach), ...tinted], lens);
    output.renderer.render(stage.picture, lens);
    // Only now, so that the shaders which the two stages share are not compiled again.
    if (rebuilt) previous?.dispose();
    return rebuilt ? "first" : whole ? "whole" : "part";
  }

  private build({ layout, tier }: Picture): Stage {
    const { uniforms } = this;
    setLayout(uniforms, layout, tier);
    replace(uniforms.uLabels, labelTexture(layout));
    if (tier.detail) uniforms.uLeaves.value ??= leafTexture();
    this.stage = new Stage(layout, tier, uniforms, this.stones.geometry, this.marks.geometry);
    return this.stage;
  }

  /** Takes up the tint and the cleared points, and says where they have changed. */
  private updatePoints({ layout: { grid }, tint, cleared }: Picture, rebuilt: boolean): Box3[] {
    const values = Array.from({ length: grid.width * grid.height }, (_, at) => tint?.[at] || 0);
    const changed = [...values.keys()].filter(
      (point) =>
        values[point] !== this.tint[point] || cleared.has(point) !== this.cleared.has(point),
    );
    this.cleared = cleared;
    this.tint = values;
    if (rebuilt || changed.length > 0) {
      replace(this.uniforms.uPoints, pointTexture({ grid, tint }, cleared));
    }
    return changed.map((point) => tintReach(grid, point));
  }
}
