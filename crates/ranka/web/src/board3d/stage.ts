/** The meshes, materials and light maps for one layout at one quality. */
import {
  AddEquation,
  type BufferGeometry,
  DoubleSide,
  MaxEquation,
  Scene,
  type ShaderMaterial,
} from "three";
import type { Backdrop } from "./backdrop";
import { type Finish, furnish } from "./furniture";
import { blended, Kit, MARK_PAINT, type MapPass } from "./kit";
import type { Layout } from "./layout";
import type { TierSettings } from "./quality";
import { MARK_FRAGMENT, MARK_VERTEX } from "./shaders/marks";
import * as stone from "./shaders/stones";
import * as wood from "./shaders/wood";
import type { Uniforms } from "./uniforms";

export class Stage extends Kit {
  readonly picture = new Scene();
  /** Stones on the board, cast on the board. */
  readonly boardShadows: MapPass;
  /** Everything else, cast on the ground. */
  readonly groundShadows: MapPass;
  readonly contacts: MapPass;
  readonly backdrop: Backdrop;

  constructor(
    readonly layout: Layout,
    tier: TierSettings,
    uniforms: Uniforms,
    stones: BufferGeometry,
    marks: BufferGeometry,
  ) {
    super(tier, uniforms);
    this.boardShadows = this.mapPass(tier.shadowTaps > 1);
    this.groundShadows = this.mapPass(tier.shadowTaps > 1);
    this.contacts = this.mapPass(false);
    uniforms.uBoardShadows.value = this.boardShadows.target.texture;
    uniforms.uGroundShadows.value = this.groundShadows.target.texture;
    uniforms.uContacts.value = this.contacts.target.texture;

    this.addFurniture();
    this.backdrop = this.addBackdrop(this.picture, layout);
    this.addStones(stones);
    this.add(this.picture, marks, this.material(MARK_VERTEX, MARK_FRAGMENT, MARK_PAINT));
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
}
