/** The eye stays put under the sky, and the board turns before it like a ball in the hand. */
import { Euler, MathUtils, Quaternion, Vector2, Vector3 } from "three";
import { Lens } from "../board3d/lens";
import { RADIUS } from "./form";
import type { Model } from "./model";
import type { Vec } from "./vec";

const { degToRad, smootherstep } = MathUtils;
const ZOOM = { widest: 0.5, closest: 16 };
/** The eye is on the sun's side, so that the day's light comes over the player's shoulders. */
const EYE = new Vector3().setFromSphericalCoords(4.6 * RADIUS, degToRad(60), degToRad(187));
const TOWARDS_EYE = new Vector3(0, 0, 1);
const HALF_TURN = new Quaternion(0, 1, 0, 0);
/** Milliseconds: for the least turn, and more for each radian. */
const FLIGHT_TIME = { least: 280, perRadian: 150 };

/** One way of showing the board. */
export interface Shot {
  readonly lens: Lens;
  /** From the board's space to the world's. */
  readonly turn: Quaternion;
  /** In the board's space. */
  readonly eye: Vec;
}

export interface Pose {
  /** From the board's space to the eye's, in which x is right, y up and z towards the eye. */
  readonly attitude: Quaternion;
  readonly pan: Vector2;
}

function fixedLens(): Lens {
  const lens = new Lens(ZOOM);
  lens.position.copy(EYE);
  lens.lookAt(0, 0, 0);
  lens.updateMatrixWorld();
  return lens;
}

export class SurfaceCamera {
  readonly lens = fixedLens();
  private readonly farLens = fixedLens();
  readonly attitude = new Quaternion();
  private readonly size = new Vector2(1, 1);
  private flight: { from: Pose; to: Pose; start: number; time: number } | null = null;
  /** Of the ball that holds the board, on a picture plane one unit from the eye. */
  private readonly outline: number;

  constructor(private readonly model: Model) {
    this.outline = Math.tan(Math.asin(model.reach / EYE.length()));
    this.farLens.fit(new Vector2(), new Vector2().setScalar(this.outline * 1.03));
    this.reset();
  }

  get flying(): boolean {
    return this.flight !== null;
  }

  /** Of the ball that holds the board, in CSS pixels at zoom 1. */
  get radiusShown(): number {
    return 0.495 * Math.min(this.size.x, this.size.y);
  }

  frame(width: number, height: number): void {
    this.size.set(Math.max(1, width), Math.max(1, height));
    this.refit();
  }

  reset(): void {
    const { bearing, elevation } = this.model.outlook;
    this.attitude.setFromEuler(new Euler(elevation, -bearing, 0));
    this.flight = null;
    this.lens.reset();
    this.refit();
  }

  turn(right: number, up: number, roll: number): void {
    const axis = new Vector3(-up, right, -roll);
    const angle = axis.length();
    if (!(angle > 0)) return;
    this.flight = null;
    this.attitude
      .premultiply(new Quaternion().setFromAxisAngle(axis.normalize(), angle))
      .normalize();
  }

  zoomAndPan(factor: number, from: Vector2, to: Vector2): void {
    this.lens.zoomAndPan(factor, from, to);
    this.refit();
  }

  shot(): Shot {
    return this.shotOf(this.lens, this.attitude);
  }

  /** The board as it would be if turned round, whole. */
  farShot(): Shot {
    return this.shotOf(this.farLens, this.turnedRound().attitude);
  }

  turnedRound(): Pose {
    const { attitude } = this.flight?.to ?? this;
    return { attitude: attitude.clone().premultiply(HALF_TURN), pan: new Vector2() };
  }

  /** Brings the eye to a direction by the shortest turn; zoomed in, also a place to the middle. */
  facing(direction: Vec, place: Vec): Pose {
    const seen = new Vector3(...direction).applyQuaternion(this.attitude);
    const attitude = new Quaternion().setFromUnitVectors(seen, TOWARDS_EYE).multiply(this.attitude);
    const { turn } = this.shotOf(this.lens, attitude);
    const shown = this.lens.placeOf(new Vector3(...place).applyQuaternion(turn));
    const slack = Math.max(0, this.lens.zoom - 1) * 1.15;
    return { attitude, pan: this.lens.pan.clone().sub(shown).clampScalar(-slack, slack) };
  }

  /** Returns the milliseconds that it will take. */
  flyTo(to: Pose, now: number): number {
    const from = { attitude: this.attitude.clone(), pan: this.lens.pan.clone() };
    const time = FLIGHT_TIME.least + FLIGHT_TIME.perRadian * from.attitude.angleTo(to.attitude);
    this.flight = { from, to, start: now, time };
    return time;
  }

  /** Carries a flight on to a moment. */
  advance(now: number): void {
    if (!this.flight) return;
    const { from, to, start, time } = this.flight;
    const progress = smootherstep(now, start, start + time);
    this.attitude.slerpQuaternions(from.attitude, to.attitude, progress);
    this.lens.pan.lerpVectors(from.pan, to.pan, progress);
    if (progress === 1) this.flight = null;
    this.refit();
  }

  /** Ends a flight where it has got to. */
  halt(): void {
    this.flight = null;
  }

  private refit(): void {
    const halfSize = this.size.clone().multiplyScalar(this.outline / (2 * this.radiusShown));
    this.lens.fit(new Vector2(), halfSize);
  }

  private shotOf(lens: Lens, attitude: Quaternion): Shot {
    const turn = lens.quaternion.clone().multiply(attitude);
    return { lens, turn, eye: EYE.clone().applyQuaternion(turn.clone().invert()).toArray() };
  }
}
