import { type Box3, type Texture, type Uniform, Vector2, WebGLRenderer } from "three";
import type { BoardState } from "../board/view";
import type { BoardCamera } from "./camera";
import { Differences, markReach, screenBounds, stoneReach, tintReach } from "./damage";
import type { Daylight } from "./daylight";
import type { Layout } from "./layout";
import type { Mark } from "./marks";
import { Quads } from "./quads";
import type { TierSettings } from "./quality";
import { MARK_SHAPES } from "./shaders/marks";
import { type MapPass, Stage } from "./stage";
import { PLACES, type Stone } from "./stones";
import { labelTexture, leafTexture, noiseTexture, pointTexture, ringTexture } from "./textures";
import { createUniforms, setLayout, setLight } from "./uniforms";

/** Everything in one picture. An object that is the same as last time is taken to be unchanged. */
export interface Picture {
  readonly layout: Layout;
  readonly tier: TierSettings;
  readonly light: Daylight;
  readonly camera: BoardCamera;
  /** In pixels of the drawing buffer. */
  readonly size: Vector2;
  readonly stones: readonly Stone[];
  readonly marks: readonly Mark[];
  readonly tint: BoardState["tint"];
}

/** How much had to be drawn. `first` also compiled shaders, so its time says little. */
export type Extent = "nothing" | "part" | "whole" | "first";

// biome-ignore format: one vector a line
const stoneRow = (stone: Stone) => [
  ...stone.centre, PLACES.indexOf(stone.place),
  ...stone.axis, stone.seed,
  stone.colour === "white" ? 1 : 0, stone.opacity, stone.weight, stone.exposure,
];
// biome-ignore format: one vector a line
const markRow = ({ centre, radius, paint, shape }: Mark) => [
  ...centre, radius,
  ...[16, 8, 0].map((shift) => ((paint >> shift) & 255) / 255), MARK_SHAPES.indexOf(shape),
];

function replace(uniform: Uniform<Texture | null>, texture: Texture | null): void {
  uniform.value?.dispose();
  uniform.value = texture;
}

/** Keeps the canvas equal to the latest picture, drawing as little as it can. */
export class Painter {
  private readonly renderer: WebGLRenderer;
  private readonly uniforms = createUniforms();
  private readonly stones = new Quads(["aCentre", "aAxis", "aLook"]);
  private readonly marks = new Quads(["aPlace", "aPaint"]);
  private readonly stoneChanges = new Differences(stoneRow);
  private readonly markChanges = new Differences(markRow);
  private stage: Stage | null = null;
  private light: Daylight | null = null;
  private tint: readonly number[] = [];

  constructor(context: WebGL2RenderingContext) {
    this.renderer = new WebGLRenderer({ canvas: context.canvas, context });
    this.renderer.info.autoReset = false;
    this.renderer.debug.onShaderError = (gl, program, ...shaders) => {
      const logs = shaders.map((shader) => gl.getShaderInfoLog(shader)).join("");
      throw new Error(`A shader failed: ${gl.getProgramInfoLog(program)}${logs}`);
    };
    this.uniforms.uNoise.value = noiseTexture();
    this.uniforms.uRings.value = ringTexture();
  }

  /** In the last frame. */
  get drawCalls(): number {
    return this.renderer.info.render.calls;
  }

  paint(picture: Picture): Extent {
    const { layout, light, camera } = picture;
    const previous = this.stage;
    const stage =
      previous?.layout === layout && previous.tier === picture.tier
        ? previous
        : this.build(picture);
    const rebuilt = stage !== previous;
    const relit = rebuilt || light !== this.light;
    const reframed = this.frame(picture);
    const tinted = this.updateTint(picture, rebuilt);
    const stones = this.stoneChanges.update(picture.stones);
    const marks = this.markChanges.update(picture.marks);
    const whole = relit || reframed;
    if (!whole && stones.length + marks.length + tinted.length === 0) return "nothing";

    this.light = light;
    setLight(this.uniforms, light);
    // Far to near, because a stone's edge is blended with what lies behind it.
    const distance = (stone: Stone) => stone.centre.distanceToSquared(camera.lens.position);
    this.stones.set(picture.stones.toSorted((a, b) => distance(b) - distance(a)).map(stoneRow));
    this.marks.set(picture.marks.map(markRow));

    stage.backdrop.trimTo(camera);

    this.renderer.info.reset();
    const casters = stones.filter(({ weight }) => weight > 0);
    if (relit || casters.length > 0) this.drawMaps(camera, stage.boardShadows, stage.contacts);
    if (relit || casters.some(({ place }) => place !== "board")) {
      this.drawMaps(camera, stage.groundShadows);
    }
    this.renderer.setRenderTarget(null);
    this.renderer.setScissorTest(!whole);
    if (!whole) {
      const reach = stones.map((stone) => stoneReach(stone, light, layout));
      this.confineTo([...reach, ...marks.map(markReach), ...tinted], picture);
    }
    this.renderer.render(stage.picture, camera.lens);
    // Only now, so that the shaders which the two stages share are not compiled again.
    if (rebuilt) previous?.dispose();
    return rebuilt ? "first" : whole ? "whole" : "part";
  }

  /** Frees everything on the graphics card at once, by giving up the context. */
  dispose(): void {
    this.renderer.dispose();
    if (!this.renderer.getContext().isContextLost()) this.renderer.forceContextLoss();
  }

  private build({ layout, tier }: Picture): Stage {
    const { uniforms } = this;
    setLayout(uniforms, layout, tier);
    replace(uniforms.uLabels, labelTexture(layout));
    if (tier.detail) uniforms.uLeaves.value ??= leafTexture();
    this.stage = new Stage(layout, tier, uniforms, this.stones.geometry, this.marks.geometry);
    return this.stage;
  }

  /** Takes up the camera and the size, and says whether either has changed. */
  private frame({ camera: { lens }, size }: Picture): boolean {
    const { uResolution, uUnproject } = this.uniforms;
    const unproject = lens.matrixWorld.clone().multiply(lens.projectionMatrixInverse);
    const resized = !size.equals(uResolution.value);
    const moved = !unproject.equals(uUnproject.value);
    if (resized) this.renderer.setSize(size.x, size.y, false);
    uResolution.value.copy(size);
    uUnproject.value = unproject;
    return resized || moved;
  }

  /** Takes up the tint, and says where it has changed. */
  private updateTint({ layout: { grid }, tint }: Picture, rebuilt: boolean): Box3[] {
    const values = Array.from({ length: grid.width * grid.height }, (_, at) => tint?.[at] || 0);
    const changed = [...values.keys()].filter((point) => values[point] !== this.tint[point]);
    this.tint = values;
    if (rebuilt || changed.length > 0) replace(this.uniforms.uPoints, pointTexture({ grid, tint }));
    return changed.map((point) => tintReach(grid, point));
  }

  private drawMaps(camera: BoardCamera, ...passes: MapPass[]): void {
    for (const { scene, target } of passes) {
      this.renderer.setRenderTarget(target);
      this.renderer.render(scene, camera.lens);
    }
  }

  private confineTo(boxes: readonly Box3[], { camera, size }: Picture): void {
    const { min, max } = screenBounds(boxes, camera);
    const toPixels = (place: Vector2, margin: number) =>
      place.addScalar(1).multiply(size).divideScalar(2).addScalar(margin).round();
    const low = toPixels(min, -3).clamp(new Vector2(), size);
    const high = toPixels(max, 3).clamp(low, size);
    this.renderer.setScissor(low.x, low.y, high.x - low.x, high.y - low.y);
  }
}
