/** The meshes, materials and light maps for one layout at one quality. */
import {
  AddEquation,
  type BlendingEquation,
  type BufferGeometry,
  CustomBlending,
  DoubleSide,
  LinearFilter,
  LinearMipmapLinearFilter,
  MaxEquation,
  Mesh,
  OneFactor,
  RGFormat,
  Scene,
  ShaderMaterial,
  type ShaderMaterialParameters,
  WebGLRenderTarget,
} from "three";
import { Backdrop } from "./backdrop";
import { type Finish, furnish } from "./furniture";
import type { Layout } from "./layout";
import type { TierSettings } from "./quality";
import { SCENERY_FRAGMENT, SCENERY_VERTEX, TATAMI_FRAGMENT, TATAMI_VERTEX } from "./shaders/ground";
import { MARK_FRAGMENT, MARK_VERTEX } from "./shaders/marks";
import * as stone from "./shaders/stones";
import * as wood from "./shaders/wood";
import type { Uniforms } from "./uniforms";

export interface MapPass {
  readonly scene: Scene;
  readonly target: WebGLRenderTarget;
}

function mapPass(size: number, mipmaps: boolean): MapPass {
  const target = new WebGLRenderTarget(size, size, {
    format: RGFormat,
    depthBuffer: false,
    generateMipmaps: mipmaps,
    minFilter: mipmaps ? LinearMipmapLinearFilter : LinearFilter,
  });
  return { scene: new Scene(), target };
}

function blended(blendEquation: BlendingEquation): ShaderMaterialParameters {
  return {
    blending: CustomBlending,
    blendEquation,
    blendSrc: OneFactor,
    blendDst: OneFactor,
    depthTest: false,
  };
}

/** Meshes are drawn in the order they are added. */
function append(scene: Scene, mesh: Mesh): Mesh {
  mesh.frustumCulled = false;
  mesh.renderOrder = scene.children.length;
  scene.add(mesh);
  return mesh;
}

export class Stage {
  readonly picture = new Scene();
  /** Stones on the board, cast on the board. */
  readonly boardShadows: MapPass;
  /** Everything else, cast on the ground. */
  readonly groundShadows: MapPass;
  readonly contacts: MapPass;
  readonly backdrop: Backdrop;
  private readonly owned = new Set<{ dispose(): void }>();

  constructor(
    readonly layout: Layout,
    readonly tier: TierSettings,
    private readonly uniforms: Uniforms,
    stones: BufferGeometry,
    marks: BufferGeometry,
  ) {
    this.boardShadows = mapPass(tier.shadowMapSize, tier.shadowTaps > 1);
    this.groundShadows = mapPass(tier.shadowMapSize, tier.shadowTaps > 1);
    this.contacts = mapPass(tier.shadowMapSize, false);
    uniforms.uBoardShadows.value = this.own(this.boardShadows.target).texture;
    uniforms.uGroundShadows.value = this.own(this.groundShadows.target).texture;
    uniforms.uContacts.value = this.own(this.contacts.target).texture;

    this.addFurniture();
    // After the furniture, so that the pixels it hides are never shaded.
    const tatami = this.material(TATAMI_VERTEX, TATAMI_FRAGMENT);
    const scenery = this.material(SCENERY_VERTEX, SCENERY_FRAGMENT, { depthWrite: false });
    this.backdrop = this.own(new Backdrop(layout, tatami, scenery));
    append(this.picture, this.backdrop.mats);
    append(this.picture, this.backdrop.scenery);
    this.addStones(stones);
    const paint = { transparent: true, premultipliedAlpha: true, depthWrite: false };
    this.add(this.picture, marks, this.material(MARK_VERTEX, MARK_FRAGMENT, paint));
  }

  dispose(): void {
    for (const resource of this.owned) resource.dispose();
  }

  private addFurniture(): void {
    const top = this.material(wood.SOLID_VERTEX, wood.BOARD_FRAGMENT, { defines: { TOP: true } });
    const side = this.material(wood.SOLID_VERTEX, wood.BOARD_FRAGMENT);
    const finishes: Record<Finish, ShaderMaterial | ShaderMaterial[]> = {
      board: [side, side, top, side, side, side],
      leg: this.material(wood.SOLID_VERTEX, wood.TURNED_FRAGMENT, { defines: { LEG: true } }),
      bowl: this.material(wood.SOLID_VERTEX, wood.TURNED_FRAGMENT),
      paper: this.material(wood.SOLID_VERTEX, wood.LANTERN_FRAGMENT),
    };
    // The map is a mirror image of the view from the light, so its front faces are the far sides.
    const { SOLID_SHADOW_VERTEX, SOLID_SHADOW_FRAGMENT } = wood;
    const caster = this.material(SOLID_SHADOW_VERTEX, SOLID_SHADOW_FRAGMENT, blended(MaxEquation));
    for (const { finish, geometry, position, turn } of furnish(this.layout, this.tier.segments)) {
      const seen = this.add(this.picture, this.own(geometry), finishes[finish]);
      for (const mesh of [seen, this.add(this.groundShadows.scene, geometry, caster)]) {
        mesh.position.copy(position);
        mesh.rotation.y = turn;
      }
    }
  }

  private addStones(stones: BufferGeometry): void {
    const lit = this.material(stone.STONE_VERTEX, stone.STONE_FRAGMENT, { transparent: true });
    this.add(this.picture, stones, lit);
    for (const [pass, uFrame, offBoard] of [
      [this.boardShadows, this.uniforms.uBoardFrame, "false"],
      [this.groundShadows, this.uniforms.uGroundFrame, "true"],
    ] as const) {
      const caster = this.material(stone.STONE_SHADOW_VERTEX, stone.STONE_SHADOW_FRAGMENT, {
        ...blended(MaxEquation),
        side: DoubleSide,
        defines: { OFF_BOARD: offBoard },
        uniforms: { ...this.uniforms, uFrame },
      });
      this.add(pass.scene, stones, caster);
    }
    const contact = this.material(
      stone.CONTACT_VERTEX,
      stone.CONTACT_FRAGMENT,
      blended(AddEquation),
    );
    this.add(this.contacts.scene, stones, contact);
  }

  private material(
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

  private add(scene: Scene, geometry: BufferGeometry, material: Mesh["material"]): Mesh {
    return append(scene, new Mesh(geometry, material));
  }

  private own<T extends { dispose(): void }>(resource: T): T {
    this.owned.add(resource);
    return resource;
  }
}
