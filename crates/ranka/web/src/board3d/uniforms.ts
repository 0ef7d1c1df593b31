import { Matrix4, type Texture, Uniform, Vector2, Vector3, Vector4 } from "three";
import type { Daylight } from "./daylight";
import { LANTERN_HEIGHT } from "./furniture";
import { type Layout, LID_RADIUS } from "./layout";
import type { TierSettings } from "./quality";

const texture = () => new Uniform<Texture | null>(null);

/** One set of values that every material shares. The shaders say what each means. */
export function createUniforms() {
  return {
    uLight: new Uniform(new Vector3()),
    uLightRadius: new Uniform(0),
    uKey: new Uniform(new Vector3()),
    uSky: new Uniform(new Vector3()),
    uHorizon: new Uniform(new Vector3()),
    uFill: new Uniform(new Vector3()),
    uLamp: new Uniform(0),
    uPool: new Uniform(1),
    uSunshine: new Uniform(0),
    uGrid: new Uniform(new Vector2()),
    uBoard: new Uniform(new Vector4()),
    uPlatform: new Uniform(new Vector3()),
    uBowls: new Uniform(new Vector4()),
    uBowlScale: new Uniform(1),
    uLids: new Uniform(new Vector4()),
    uLantern: new Uniform(new Vector3()),
    uBoardFrame: new Uniform(new Vector4()),
    uGroundFrame: new Uniform(new Vector4()),
    uContactReach: new Uniform(0),
    uTaps: new Uniform<Vector2[]>([]),
    uResolution: new Uniform(new Vector2()),
    uUnproject: new Uniform(new Matrix4()),
    uBoardShadows: texture(),
    uGroundShadows: texture(),
    uContacts: texture(),
    uNoise: texture(),
    uRings: texture(),
    uLeaves: texture(),
    uLabels: texture(),
    uPoints: texture(),
  };
}

export type Uniforms = ReturnType<typeof createUniforms>;

export function setLight(uniforms: Uniforms, light: Daylight): void {
  uniforms.uLight.value = light.direction;
  uniforms.uLightRadius.value = light.radius;
  uniforms.uKey.value = light.key;
  uniforms.uSky.value = light.sky;
  uniforms.uHorizon.value = light.horizon;
  uniforms.uFill.value = light.fill;
  uniforms.uLamp.value = light.lamp;
  uniforms.uSunshine.value = light.sunshine;
}

/** Places spread evenly over the unit disc, like the seeds of a sunflower. */
export function discSamples(count: number): Vector2[] {
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  return Array.from({ length: count }, (_, index) => {
    const radius = count === 1 ? 0 : Math.sqrt((index + 0.5) / count);
    const angle = index * goldenAngle;
    return new Vector2(Math.cos(angle), Math.sin(angle)).multiplyScalar(radius);
  });
}

export function setLayout(uniforms: Uniforms, layout: Layout, tier: TierSettings): void {
  const { grid, halfWidth, halfDepth, groundY, bowls, lids, platform } = layout;
  uniforms.uGrid.value.set(grid.width, grid.height);
  uniforms.uBoard.value.set(halfWidth, halfDepth, layout.thickness, groundY);
  uniforms.uPool.value = Math.max(10, Math.hypot(halfWidth, halfDepth));
  uniforms.uPlatform.value.set(platform.halfWidth, platform.halfDepth, platform.z);
  uniforms.uBowls.value.set(bowls.black.x, bowls.black.z, bowls.white.x, bowls.white.z);
  uniforms.uBowlScale.value = layout.bowlScale;
  uniforms.uLids.value.set(lids.black.x, lids.black.z, lids.white.x, lids.white.z);
  uniforms.uLantern.value.copy(layout.lantern).setY(groundY + LANTERN_HEIGHT / 2);
  uniforms.uTaps.value = discSamples(tier.shadowTaps);

  const half = Math.max(halfWidth, halfDepth);
  const texels = tier.shadowMapSize / 2;
  const boardReach = half * 1.14 + 1;
  const groundReach = half * 1.6 + 24;
  uniforms.uBoardFrame.value.set(boardReach, 0, 1, boardReach / texels);
  uniforms.uGroundFrame.value.set(groundReach, groundY, 0.5 - groundY, groundReach / texels);
  const lidOffsets = uniforms.uLids.value.toArray().map(Math.abs);
  uniforms.uContactReach.value = Math.max(half, ...lidOffsets) + LID_RADIUS + 1;
}
