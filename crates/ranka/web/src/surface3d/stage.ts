/** The meshes, materials and light maps for one board at one quality. */
import {
  BufferGeometry,
  DepthTexture,
  DoubleSide,
  Float32BufferAttribute,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  MaxEquation,
  type Mesh,
  NearestFilter,
  PlaneGeometry,
  type Quaternion,
  RedFormat,
  Scene,
  type Texture,
  Uniform,
  Vector3,
  WebGLRenderTarget,
} from "three";
import type { Backdrop, Floor } from "../board3d/backdrop";
import { blended, Kit, MARK_PAINT, type MapPass } from "../board3d/kit";
import { MAT } from "../board3d/layout";
import type { TierSettings } from "../board3d/quality";
import { MARK_FRAGMENT } from "../board3d/shaders/marks";
import { SOLID_SHADOW_FRAGMENT, SOLID_SHADOW_VERTEX } from "../board3d/shaders/wood";
import { createUniforms, discSamples } from "../board3d/uniforms";
import type { Vertex } from "./carving";
import { RADIUS } from "./form";
import type { Model } from "./model";
import * as shaders from "./shaders";
import { at, dot } from "./vec";

export function createSurfaceUniforms() {
  return {
    ...createUniforms(),
    uToShadow: new Uniform(new Matrix4()),
    uShadowFrame: new Uniform(new Vector3()),
    uDepths: new Uniform<Texture | null>(null),
    uBlockers: new Uniform<Texture | null>(null),
    uSeats: new Uniform<Texture | null>(null),
  };
}

export type SurfaceUniforms = ReturnType<typeof createSurfaceUniforms>;

/** The instanced squares of one view. */
export interface Sprites {
  readonly stones: { readonly geometry: BufferGeometry };
  readonly marks: { readonly geometry: BufferGeometry };
}

/** Stone shadows smaller than this would be lost, even in a test. */
const SMALLEST_DEPTH_MAP = 512;
/** Where the bowls and the lantern of the flat board are put, to be of no effect. */
const FAR_AWAY = 3000;

function geometryOf({ carving: { vertices, indexes }, seats }: Model): BufferGeometry {
  const openness = ({ normal, points, shares }: Vertex) => {
    let [front, back, total] = [0, 0, 0];
    for (const [slot, point] of points.entries()) {
      const seat = at(seats, point);
      const share = at(shares, slot) + 1e-4;
      const isFront = dot(seat.normal, normal) >= 0;
      front += share * seat.openness[isFront ? 0 : 1];
      back += share * seat.openness[isFront ? 1 : 0];
      total += share;
    }
    return [front / total, back / total];
  };
  const attributes: Record<string, (vertex: Vertex) => readonly number[]> = {
    position: (vertex) => vertex.position,
    normal: (vertex) => vertex.normal,
    aAcross: (vertex) => vertex.across,
    aAlong: (vertex) => vertex.along,
    aShares: (vertex) => vertex.shares,
    aPoints: (vertex) => vertex.points,
    aOpen: openness,
  };
  const geometry = new BufferGeometry().setIndex(indexes);
  for (const [name, valuesOf] of Object.entries(attributes)) {
    const values = vertices.flatMap(valuesOf);
    geometry.setAttribute(
      name,
      new Float32BufferAttribute(values, values.length / vertices.length),
    );
  }
  return geometry;
}

export class SurfaceStage extends Kit {
  readonly picture = new Scene();
  readonly farSide = new Scene();
  /** The wood and the stones as the light sees them. */
  readonly depths: MapPass;
  readonly groundShadow: MapPass;
  readonly backdrop: Backdrop;
  private readonly turned = { near: [] as Mesh[], far: [] as Mesh[] };

  constructor(
    readonly model: Model,
    tier: TierSettings,
    uniforms: SurfaceUniforms,
    near: Sprites,
    far: Sprites,
  ) {
    super(tier, uniforms);
    this.depths = this.depthPass(uniforms);
    this.groundShadow = this.mapPass(tier.shadowTaps > 1);
    const floor = this.layFloor();

    const body = this.own(geometryOf(model));
    const twoSided = { side: DoubleSide };
    const wood = this.material(shaders.WOOD_VERTEX, shaders.WOOD_FRAGMENT, twoSided);
    const woodDepth = this.material(
      shaders.WOOD_DEPTH_VERTEX,
      shaders.WOOD_DEPTH_FRAGMENT,
      twoSided,
    );
    const shade = { ...blended(MaxEquation), ...twoSided };
    const woodShadow = this.material(SOLID_SHADOW_VERTEX, SOLID_SHADOW_FRAGMENT, shade);
    this.turned.near.push(
      this.add(this.picture, body, wood),
      this.add(this.depths.scene, body, woodDepth),
      this.add(this.groundShadow.scene, body, woodShadow),
    );
    this.backdrop = this.addBackdrop(this.picture, floor);
    const disc = this.material(shaders.DISC_VERTEX, shaders.DISC_FRAGMENT, { depthTest: false });
    this.add(this.farSide, this.own(new PlaneGeometry(2, 2)), disc);
    this.turned.far.push(this.add(this.farSide, body, wood));

    const { STONE_DEPTH_VERTEX, STONE_DEPTH_FRAGMENT } = shaders;
    const stoneDepth = this.material(STONE_DEPTH_VERTEX, STONE_DEPTH_FRAGMENT, twoSided);
    this.add(this.depths.scene, near.stones.geometry, stoneDepth);
    const stone = this.material(shaders.STONE_VERTEX, shaders.STONE_FRAGMENT, {
      transparent: true,
    });
    const mark = this.material(shaders.MARK_VERTEX, MARK_FRAGMENT, MARK_PAINT);
    for (const [scene, sprites, turned] of [
      [this.picture, near, this.turned.near],
      [this.farSide, far, this.turned.far],
    ] as const) {
      turned.push(this.add(scene, sprites.stones.geometry, stone));
      this.add(scene, sprites.marks.geometry, mark);
    }
  }

  turn(view: "near" | "far", turn: Quaternion): void {
    for (const mesh of this.turned[view]) mesh.quaternion.copy(turn);
  }

  private depthPass(uniforms: SurfaceUniforms): MapPass {
    const size = Math.max(SMALLEST_DEPTH_MAP, this.tier.shadowMapSize);
    const depthTexture = this.own(new DepthTexture(size, size));
    depthTexture.compareFunction = LessEqualCompare;
    depthTexture.minFilter = LinearFilter;
    depthTexture.magFilter = LinearFilter;
    const nearest = { minFilter: NearestFilter, magFilter: NearestFilter };
    const target = new WebGLRenderTarget(size, size, {
      format: RedFormat,
      depthTexture,
      ...nearest,
    });
    uniforms.uDepths.value = depthTexture;
    uniforms.uBlockers.value = target.texture;
    const side = 2.1 * this.model.reach;
    uniforms.uShadowFrame.value.set(side, side / size, 1);
    return { scene: new Scene(), target: this.own(target) };
  }

  private layFloor(): Floor {
    const { uniforms, tier } = this;
    const groundY = -this.model.reach - 0.04 * RADIUS;
    const platform = {
      halfWidth: 0.75 * MAT.length,
      halfDepth: 1.5 * MAT.width,
      z: 0.2 * MAT.width,
    };
    uniforms.uPlatform.value.set(platform.halfWidth, platform.halfDepth, platform.z);
    // The floor's shader dims the sky round a box, and a small one does for a ball.
    uniforms.uBoard.value.set(0.15 * RADIUS, 0.15 * RADIUS, 1, groundY);
    uniforms.uPool.value = 2.2 * RADIUS;
    for (const place of [uniforms.uBowls, uniforms.uLids, uniforms.uLantern]) {
      place.value.setScalar(FAR_AWAY);
    }
    uniforms.uTaps.value = discSamples(tier.shadowTaps);
    const reach = 6 * RADIUS;
    uniforms.uGroundFrame.value.set(reach, groundY, -2 * groundY, (2 * reach) / tier.shadowMapSize);
    uniforms.uGroundShadows.value = this.groundShadow.target.texture;
    return { platform, groundY, halfWidth: 0, halfDepth: 0 };
  }
}
