import { type Box3, type Camera, type Texture, type Uniform, Vector2, WebGLRenderer } from "three";
import { screenBounds } from "./damage";
import type { MapPass } from "./kit";
import { noiseTexture, ringTexture } from "./textures";
import type { Uniforms } from "./uniforms";

/** How much had to be drawn. `first` also compiled shaders, so its time says little. */
export type Extent = "nothing" | "part" | "whole" | "first";

export function replace(uniform: Uniform<Texture | null>, texture: Texture | null): void {
  uniform.value?.dispose();
  uniform.value = texture;
}

/** The renderer, with the steps that every painter takes. */
export class Output {
  readonly renderer: WebGLRenderer;

  constructor(
    context: WebGL2RenderingContext,
    private readonly uniforms: Uniforms,
  ) {
    this.renderer = new WebGLRenderer({ canvas: context.canvas, context });
    this.renderer.info.autoReset = false;
    this.renderer.debug.onShaderError = (gl, program, ...shaders) => {
      const logs = shaders.map((shader) => gl.getShaderInfoLog(shader)).join("");
      throw new Error(`A shader failed: ${gl.getProgramInfoLog(program)}${logs}`);
    };
    uniforms.uNoise.value = noiseTexture();
    uniforms.uRings.value = ringTexture();
  }

  /** In the last frame. */
  get drawCalls(): number {
    return this.renderer.info.render.calls;
  }

  /** Takes up the lens and the size, and says whether either has changed. */
  frame(lens: Camera, size: Vector2): boolean {
    const { uResolution, uUnproject } = this.uniforms;
    const unproject = lens.matrixWorld.clone().multiply(lens.projectionMatrixInverse);
    const resized = !size.equals(uResolution.value);
    const moved = !unproject.equals(uUnproject.value);
    if (resized) this.renderer.setSize(size.x, size.y, false);
    uResolution.value.copy(size);
    uUnproject.value = unproject;
    return resized || moved;
  }

  drawMaps(lens: Camera, ...passes: MapPass[]): void {
    for (const { scene, target } of passes) {
      this.renderer.setRenderTarget(target);
      this.renderer.render(scene, lens);
    }
  }

  /** Turns to the canvas, and to just the part of it that shows these boxes if there are any. */
  aimAt(boxes: readonly Box3[] | null, lens: Camera): void {
    this.renderer.setRenderTarget(null);
    this.renderer.setScissorTest(boxes !== null);
    if (!boxes) return;
    const size = this.uniforms.uResolution.value;
    const { min, max } = screenBounds(boxes, lens);
    const toPixels = (place: Vector2, margin: number) =>
      place.addScalar(1).multiply(size).divideScalar(2).addScalar(margin).round();
    const low = toPixels(min, -3).clamp(new Vector2(), size);
    const high = toPixels(max, 3).clamp(low, size);
    this.renderer.setScissor(low.x, low.y, high.x - low.x, high.y - low.y);
  }

  /** Frees everything on the graphics card at once, by giving up the context. */
  dispose(): void {
    this.renderer.dispose();
    if (!this.renderer.getContext().isContextLost()) this.renderer.forceContextLoss();
  }
}
