/** The flat board's wood, stones and marks, on a body that may face any way. */

import { LIGHTING } from "../board3d/shaders/lighting";
import { INSTANCE, LENS, STONE_LOOK } from "../board3d/shaders/stones";
import { GRAIN, PAINTWORK } from "../board3d/shaders/wood";

/** Texels in each row of the textures that hold one for each point. */
export const POINTS_PER_ROW = 64;

const BODY_LIGHT = /* glsl */ `
uniform sampler2DShadow uDepths;
uniform sampler2D uBlockers;
uniform mat4 uToShadow;
uniform vec3 uShadowFrame; // the side of the map's box and of a texel, and the strength of shadows

vec3 inShadowMap(vec3 position) { return (uToShadow * vec4(position, 1.0)).xyz; }

// Taps lie in the surface's own plane, so that it never shades itself however low the light.
float sunlit(vec3 position, vec3 normal) {
  float facing = dot(normal, uLight), texel = uShadowFrame.y;
  if (uShadowFrame.z == 0.0 || facing < -0.1) return 1.0;
  position += normal * texel * (1.7 - 0.9 * facing) + uLight * texel * 0.5;
#if TAPS == 1
  return textureLod(uDepths, inShadowMap(position), 0.0);
#else
  vec3 right = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
  float spin = 6.28318 * fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
  right = right * cos(spin) + cross(normal, right) * sin(spin);
  mat2x3 plane = mat3(uToShadow) * mat2x3(right, cross(normal, right));
  vec3 centre = inShadowMap(position);
  float widest = 0.065 * sqrt(float(TAPS)), gap = 0.0;
  for (int tap = 0; tap < 3; tap++) {
    vec3 place = centre + plane * (widest * vec2(cos(2.094 * float(tap)), sin(2.094 * float(tap))));
    gap = max(gap, place.z - textureLod(uBlockers, place.xy, 0.0).r);
  }
  float radius = min(widest, 0.6 * texel + gap * uShadowFrame.x * uLightRadius * 0.8);
  centre += mat3(uToShadow) * normal * (0.2 * radius);
  float light = 0.0;
  for (int tap = 0; tap < TAPS; tap++) light += textureLod(uDepths, centre + plane * (uTaps[tap] * radius), 0.0);
  return light / float(TAPS);
#endif
}

// A body always has a side turned to the light, so it needs no making up for a low sun.
vec3 keyLight() { return uKey * (0.82 * pow(uLight.y, 0.86)); }

// The sky and the floor, and a soft light from the player's seat so that no side is too dark to play on.
vec3 softLight(vec3 normal, vec3 view) {
  vec3 fromSeat = mix(vec3(0.29, 0.28, 0.26), vec3(0.44, 0.37, 0.26), uLamp);
  return ambient(normal, bounceFrom(TATAMI, 0.8), 1.0) * 0.85 + fromSeat * (0.4 + 0.6 * max(0.0, dot(normal, view)));
}
`;

const NEARBY = /* glsl */ `
varying vec4 vAcross, vAlong, vShares;
varying vec2 vOpen;
flat varying vec4 vSeat0, vSeat1, vSeat2, vSeat3, vTints, vWeights, vSpots;
`;

export const WOOD_VERTEX = /* glsl */ `
attribute vec4 aAcross, aAlong, aShares, aPoints;
attribute vec2 aOpen;
uniform sampler2D uSeats; // place, and a stone's radius
uniform sampler2D uPoints; // tint, the weight of a stone, and 1 for a spot or -1 for no lines
varying vec3 vPosition, vLocal, vNormal;
${NEARBY}

vec4 fetch(sampler2D table, float point) {
  return texelFetch(table, ivec2(int(point) % ${POINTS_PER_ROW}, int(point) / ${POINTS_PER_ROW}), 0);
}

void main() {
  vAcross = aAcross;
  vAlong = aAlong;
  vShares = aShares;
  vOpen = aOpen;
  vSeat0 = fetch(uSeats, aPoints.x);
  vSeat1 = fetch(uSeats, aPoints.y);
  vSeat2 = fetch(uSeats, aPoints.z);
  vSeat3 = fetch(uSeats, aPoints.w);
  mat4 held = transpose(mat4(fetch(uPoints, aPoints.x), fetch(uPoints, aPoints.y), fetch(uPoints, aPoints.z), fetch(uPoints, aPoints.w)));
  vTints = held[0];
  vWeights = held[1] * vec4(1.0, 1.0, 1.0, aPoints.w != aPoints.x);
  vSpots = held[2];
  vLocal = position;
  vPosition = mat3(modelMatrix) * position;
  vNormal = mat3(modelMatrix) * normal;
  gl_Position = projectionMatrix * viewMatrix * vec4(vPosition, 1.0);
}
`;

export const WOOD_FRAGMENT = /* glsl */ `
${LIGHTING}
${BODY_LIGHT}
${GRAIN}
${PAINTWORK}
${NEARBY}
uniform mat4 modelMatrix;

float greatest(vec4 v) { return max(max(v.x, v.y), max(v.z, v.w)); }

float inkAt(float radius) {
  vec4 dx = dFdx(vAcross), dy = dFdy(vAcross);
  vec4 pixel = max(sqrt(dx * dx + dy * dy), 1e-5);
  // A line is never fainter than a pixel can show, nor so wide that it fills a cell seen edge on.
  vec4 halfWidth = clamp(pixel * 0.45, min(0.046 * radius, 0.07), 0.14 * radius);
  pixel *= 1.15;
  vec4 lines = vec4(bandCover(vAcross.xy, halfWidth.xy, pixel.xy), bandCover(vAcross.zw, halfWidth.zw, pixel.zw));
  return greatest(lines * step(abs(vAlong), vec4(1.0)));
}

void main() {
  vec3 normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
  vec3 view = normalize(cameraPosition - vPosition);
  float endGrain = smoothstep(0.6, 1.0, abs(dot(normal, modelMatrix[2].xyz)));
  vec3 inLog = 0.7 * vLocal + vec3(12.0, 8.0, 0.0);
  vec3 grain = mix(grainAt(inLog, 0.45, 0.0), grainAt(inLog, 0.45, 1.0), endGrain);
  vec3 colour = kaya(grain, 0.6 * endGrain);

  // Each point's wash fills the part of the face that is nearest to it.
  float spare = 1.0 - dot(vShares, vec4(1.0));
  vec4 eased = vShares * vShares;
  eased /= dot(eased, vec4(1.0)) + 0.3 * spare * spare;
  colour = washed(colour, vec2(dot(eased, max(vTints, 0.0)), dot(eased, max(-vTints, 0.0))), 1.0);

  vec4 radii = vec4(vSeat0.w, vSeat1.w, vSeat2.w, vSeat3.w);
  vec4 away = vec4(distance(vLocal, vSeat0.xyz), distance(vLocal, vSeat1.xyz), distance(vLocal, vSeat2.xyz), distance(vLocal, vSeat3.xyz)) / radii;
  vec4 shares = max(vShares, 1e-4);
  float spot = greatest(vSpots * clamp(0.5 + (0.18 - away) * radii / length(fwidth(vLocal)), 0.0, 1.0));
  float ink = max(inkAt(dot(shares, radii) / dot(shares, vec4(1.0))), spot);
  ink *= 1.0 - greatest(max(-vSpots, 0.0) * (1.0 - smoothstep(0.78, 0.86, away)));
  colour = mix(colour, INK, ink * 0.97);

  vec4 hidden = vWeights * (1.0 - smoothstep(0.65, 1.45, away));
  float contact = min(1.0, dot(hidden, vec4(1.0)));
  float open = 0.62 + 0.38 * (gl_FrontFacing ? vOpen.x : vOpen.y);
  float lit = sunlit(vPosition, normal) * (1.0 - 0.35 * contact);
  float facing = max(0.0, dot(normal, uLight));
  vec3 key = keyLight() * lit;
  vec3 light = softLight(normal, view) * open * (1.0 - vec3(0.8, 0.85, 0.9) * contact)
    + key * facing * (1.0 + vec3(0.24, 0.07, 0.0) * (1.0 - lit));
  vec3 sheen = key * highlight(normal, view, 0.42 + 0.14 * grain.z) * 0.42
    + (uHorizon + uFill) * fresnel(dot(normal, view)) * 0.13 * open * (1.0 - contact);
  gl_FragColor = vec4(develop(colour * light + sheen), 1.0);
}
`;

/** Here a stone's `aCentre.w` is its size, as a multiple of one on the flat board. */
const SIZED_LENS = /* glsl */ `
#define SIZE vCentre.w
${LENS}
`;

export const STONE_VERTEX = /* glsl */ `
${INSTANCE}

void main() {
  passOnInstance();
  vThrough = cornerFacing(normalize(cameraPosition - aCentre.xyz), aCentre.w * 1.05);
  gl_Position = projectionMatrix * viewMatrix * vec4(vThrough, 1.0);
}
`;

export const STONE_FRAGMENT = /* glsl */ `
${LIGHTING}
${BODY_LIGHT}
${SIZED_LENS}
${STONE_LOOK}
uniform mat4 projectionMatrix, modelMatrix;

void main() {
  vec3 view = normalize(cameraPosition - vThrough);
  vec3 hit = meetLens(-view);
  float pixel = length(fwidth(vThrough)) / SIZE;
  if (hit.z <= 0.0) discard;
  vec3 position = vThrough - view * hit.x;
  vec4 clip = projectionMatrix * viewMatrix * vec4(position + view * 0.01 * SIZE, 1.0);
  gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;

  vec3 local = position - vCentre.xyz;
  vec3 normal = lensNormal(local);
  // The figure is fixed in the board's space, so that it turns with the stone.
  vec3 axis = vAxis.xyz * mat3(modelMatrix), place = local * mat3(modelMatrix) / SIZE;
  vec3 right = normalize(cross(axis, vec3(0.31, 0.83, 0.47)));
  vec4 finish = finishAt(vec2(dot(place, right), dot(place, cross(axis, right))), pixel);

  vec3 key = keyLight() * sunlit(position, normal);
  float upward = dot(normal, vAxis.xyz);
  vec3 soft = softLight(normal, view) * vLook.w;
  vec3 fromWood = KAYA * (soft + keyLight() * 0.5 * max(0.0, dot(vAxis.xyz, uLight)));
  vec3 light = mix(fromWood * 0.7, soft, smoothstep(-0.7, 0.7, upward))
    + key * max(0.0, (dot(normal, uLight) + 0.1) / 1.1) * 0.9;
  vec3 shown = polished(finish, light, key, fromWood, 0.65 + 0.35 * upward, normal, view);
  gl_FragColor = vec4(shown, hit.z * vLook.y);
}
`;

export const WOOD_DEPTH_VERTEX = /* glsl */ `
uniform mat4 uToShadow;

void main() {
  gl_Position = vec4((uToShadow * modelMatrix * vec4(position, 1.0)).xyz * 2.0 - 1.0, 1.0);
}
`;

export const WOOD_DEPTH_FRAGMENT = /* glsl */ `
void main() {
  gl_FragColor = vec4(gl_FragCoord.z);
}
`;

export const STONE_DEPTH_VERTEX = /* glsl */ `
${INSTANCE}
uniform mat4 uToShadow;
uniform vec3 uLight;

void main() {
  passOnInstance();
  vThrough = cornerFacing(uLight, aCentre.w);
  gl_Position = aLook.z > 0.5 ? vec4((uToShadow * vec4(vThrough, 1.0)).xy * 2.0 - 1.0, 0.0, 1.0) : NOWHERE;
}
`;

/** It stores the middle of the stone, which shades the wood and not the stone's own lit side. */
export const STONE_DEPTH_FRAGMENT = /* glsl */ `
${SIZED_LENS}
uniform mat4 uToShadow;
uniform vec3 uLight;

void main() {
  vec3 hit = meetLens(-uLight);
  if (hit.z < 0.5) discard;
  float depth = (uToShadow * vec4(vThrough - uLight * 0.5 * (hit.x + hit.y), 1.0)).z;
  gl_FragDepth = depth;
  gl_FragColor = vec4(depth);
}
`;

export const MARK_VERTEX = /* glsl */ `
attribute vec4 aPlace; // w: the radius
attribute vec4 aNormal; // w: how much nearer than its place it is drawn
attribute vec4 aPaint;
varying vec2 vOffset;
flat varying vec4 vPaint;

void main() {
  vPaint = aPaint;
  vOffset = position.xy * 1.5;
  // A mark leans part of the way to the eye, and stands upright on the screen.
  vec3 view = normalize(cameraPosition - aPlace.xyz);
  vec3 normal = normalize(aNormal.xyz + view * (0.6 + max(0.0, -dot(aNormal.xyz, view))));
  vec3 right = normalize(cross(transpose(viewMatrix)[1].xyz, normal) + 1e-5);
  vec3 world = aPlace.xyz + (right * vOffset.x + cross(normal, right) * vOffset.y) * aPlace.w;
  // Brought nearer along the line of sight, it clears the curve of the wood and stays in place.
  world += normalize(cameraPosition - world) * aNormal.w;
  gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
}
`;

export const DISC_VERTEX = /* glsl */ `
varying vec2 vPlace;

void main() {
  vPlace = position.xy;
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
`;

/** The plain ground of the view of the far side. */
export const DISC_FRAGMENT = /* glsl */ `
varying vec2 vPlace;

void main() {
  if (length(vPlace) > 0.99) discard;
  gl_FragColor = vec4(mix(vec3(0.36, 0.35, 0.29), vec3(0.19, 0.18, 0.15), 0.7 * length(vPlace - vec2(-0.2, 0.3))), 1.0);
}
`;
