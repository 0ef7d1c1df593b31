/** What every stage is built with: materials for one quality, light maps, and the ground. */
import {
  type BlendingEquation,
  type BufferGeometry,
  CustomBlending,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  OneFactor,
  RGFormat,
  Scene,
  ShaderMaterial,
  type ShaderMaterialParameters,
  WebGLRenderTarget,
} from "three";
import { Backdrop, type Floor } from "./backdrop";
import type { TierSettings } from "./quality";
import { SCENERY_FRAGMENT, SCENERY_VERTEX, TATAMI_FRAGMENT, TATAMI_VERTEX } from "./shaders/ground";
import type { Uniforms } from "./uniforms";

export interface MapPass {
  readonly scene: Scene;
  readonly target: WebGLRenderTarget;
}

export function blended(blendEquation: BlendingEquation): ShaderMaterialParameters {
  return {
    blending: CustomBlending,
    blendEquation,
    blendSrc: OneFactor,
    blendDst: OneFactor,
    depthTest: false,
  };
}

export const MARK_PAINT = { transparent: true, premultipliedAlpha: true, depthWrite: false };

/** Meshes are drawn in the order they are added. */
function append(scene: Scene, mesh: Mesh): Mesh {
  mesh.frustumCulled = false;
  mesh.renderOrder = scene.children.length;
  scene.add(mesh);
  return mesh;
}

export class Kit {
  private readonly owned = new Set<{ dispose(): void }>();

  constructor(
    readonly tier: TierSettings,
    protected readonly uniforms: Uniforms,
  ) {}

  dispose(): void {
    for (const resource of this.owned) resource.dispose();
  }

  protected mapPass(mipmaps: boolean): MapPass {
    const size = this.tier.shadowMapSize;
    const target = new WebGLRenderTarget(size, size, {
      format: RGFormat,
      depthBuffer: false,
      generateMipmaps: mipmaps,
      minFilter: mipmaps ? LinearMipmapLinearFilter : LinearFilter,
    });
    return { scene: new Scene(), target: this.own(target) };
  }

  /** Add it after the solid things, so that the pixels they hide are never shaded. */
  protected addBackdrop(scene: Scene, floor: Floor): Backdrop {
    const tatami = this.material(TATAMI_VERTEX, TATAMI_FRAGMENT);
    const scenery = this.material(SCENERY_VERTEX, SCENERY_FRAGMENT, { depthWrite: false });
    const backdrop = this.own(new Backdrop(floor, tatami, scenery));
    append(scene, backdrop.mats);
    append(scene, backdrop.scenery);
    return backdrop;
  }

  protected material(
    vertexShader: string,
    fragmentShader: string,
    settings: ShaderMaterialParameters = {},
  ): ShaderMaterial {
    const { uniforms, tier } = this;
    const defines = { TAPS: tier.shadowTaps, DETAIL: tier.detail, ...settings.defines };
    return this.own(
      new ShaderMaterial({ vertexShader, fragmentShader, uniforms, ...settings, defines }),
    );
  }

  protected add(scene: Scene, geometry: BufferGeometry, material: Mesh["material"]): Mesh {
    return append(scene, new Mesh(geometry, material));
  }

  protected own<T extends { dispose(): void }>(resource: T): T {
    this.owned.add(resource);
    return resource;
  }
}
