/** The light at each time of day. Colours are linear, scaled so that 1 lights white paper white. */
import { MathUtils, Vector3 } from "three";

const { degToRad, euclideanModulo, smoothstep } = MathUtils;

export interface Daylight {
  /** Towards the one light that casts shadows: the sun, or at night the lamp. */
  readonly direction: Vector3;
  readonly key: Vector3;
  /** That light's angular radius, which sets how fast shadows soften. */
  readonly radius: number;
  readonly sky: Vector3;
  readonly horizon: Vector3;
  /** Lamplight that casts no shadow. */
  readonly fill: Vector3;
  /** From 0 by day to 1 when the lamp is fully lit. */
  readonly lamp: number;
  readonly sunshine: number;
}

type Rgb = readonly [number, number, number];
type Palette = readonly [hour: number, sun: Rgb, sky: Rgb, horizon: Rgb];

const NIGHT = [
  [1, 0.4, 0.2],
  [0.04, 0.07, 0.16],
  [0.02, 0.03, 0.065],
] as const;
const PALETTES: readonly Palette[] = [
  [0, ...NIGHT],
  [4.6, ...NIGHT],
  [5.4, [1, 0.5, 0.36], [0.14, 0.17, 0.32], [0.42, 0.3, 0.38]],
  [6, [1, 0.76, 0.62], [0.22, 0.26, 0.4], [0.92, 0.66, 0.58]],
  [7.5, [1, 0.87, 0.72], [0.24, 0.29, 0.41], [0.86, 0.8, 0.76]],
  [10, [1, 0.96, 0.89], [0.26, 0.31, 0.41], [0.76, 0.83, 0.9]],
  [14, [1, 0.96, 0.88], [0.26, 0.31, 0.41], [0.76, 0.83, 0.9]],
  [16.5, [1, 0.82, 0.6], [0.24, 0.27, 0.37], [0.92, 0.78, 0.62]],
  [18, [1, 0.65, 0.36], [0.19, 0.2, 0.34], [1, 0.52, 0.28]],
  [18.6, [1, 0.4, 0.2], [0.13, 0.14, 0.3], [0.46, 0.22, 0.24]],
  [19.4, ...NIGHT],
  [24, ...NIGHT],
];

const LAMP_COLOUR = new Vector3(1, 0.85, 0.62);
const LAMP_DIRECTION = new Vector3(0.46, 0.83, -0.32).normalize();
/** Hours from noon at which the sun's shadows give way to the lamp's. */
const HANDOVER = 6.6;
/** The sun clears the hills at the first, and stands at the second at noon. */
const ELEVATION = { lowest: degToRad(9), highest: degToRad(58) };
/** Turns the sun's path so that it rises over the player's left shoulder and sets ahead. */
const PATH_TURN = degToRad(-27);

export function sunDirection(hour: number): Vector3 {
  const angle = ((hour - 6) / 12) * Math.PI;
  const elevation =
    ELEVATION.lowest + (ELEVATION.highest - ELEVATION.lowest) * Math.max(0, Math.sin(angle));
  const level = Math.cos(elevation);
  const bearing = angle + PATH_TURN;
  return new Vector3(-Math.cos(bearing) * level, Math.sin(elevation), -Math.sin(bearing) * level);
}

function paletteAt(hour: number, part: 1 | 2 | 3): Vector3 {
  const next = PALETTES.findIndex(([start]) => start > hour);
  const [from, to] = [PALETTES[next - 1], PALETTES[next]];
  if (!from || !to) throw new RangeError(`${hour} is not a time of day`);
  const share = (hour - from[0]) / (to[0] - from[0]);
  return new Vector3(...from[part]).lerp(new Vector3(...to[part]), share);
}

export function daylightAt(time: number): Daylight {
  const hour = euclideanModulo(time, 24);
  const fromNoon = Math.abs(hour - 12);
  const sunshine = 1 - smoothstep(fromNoon, 6.05, HANDOVER);
  const lamp = smoothstep(fromNoon, 5.9, HANDOVER + 0.1);
  const lampKey = smoothstep(fromNoon, HANDOVER, HANDOVER + 0.5) * 0.8;
  const byDay = fromNoon < HANDOVER;
  const direction = byDay ? sunDirection(hour) : LAMP_DIRECTION.clone();
  // As an eye would, make up most of the light that a low sun loses on a level board.
  const strength = 0.85 / direction.y ** 0.86;
  return {
    direction,
    key: byDay
      ? paletteAt(hour, 1).multiplyScalar(strength * sunshine)
      : LAMP_COLOUR.clone().multiplyScalar(lampKey / direction.y),
    radius: byDay ? 0.012 + 0.065 * direction.y : 0.13,
    sky: paletteAt(hour, 2),
    horizon: paletteAt(hour, 3),
    fill: LAMP_COLOUR.clone().multiplyScalar(lamp * (0.62 - lampKey * 0.55)),
    lamp,
    sunshine,
  };
}
