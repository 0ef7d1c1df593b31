/**
 * A stone is two triangles, through which each pixel's ray is met with the exact lens: the overlap
 * of two flattened balls. Outlines are smooth at any zoom, and a full board is 722 triangles.
 */
import { STONE_HALF_HEIGHT, STONE_RADIUS } from "../layout";
import { float, LIGHTING, SHADOW_FRAME } from "./lighting";

/** How far each ball's centre is from the stone's, in radii: 0 would make a plain ellipsoid. */
const LENS_OFFSET = 0.25;

export const INSTANCE = /* glsl */ `
attribute vec4 aCentre; // w: 0 on or over the board, 1 in a lid, 2 in a bowl
attribute vec4 aAxis; // w: a seed for the stone's figure
attribute vec4 aLook; // whiteness, opacity, strength of its shadow, share of the sky it sees
flat varying vec4 vCentre, vAxis, vLook;
varying vec3 vThrough;

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

void passOnInstance() {
  vCentre = aCentre;
  vAxis = aAxis;
  vLook = aLook;
}

// This corner of a rectangle that faces along the view, and just covers a stone of this size.
vec3 cornerFacing(vec3 view, float size) {
  vec3 right = normalize(cross(aAxis.xyz, view) + vec3(1e-5, 2e-5, 3e-5));
  float tall = length(vec2(${float(STONE_RADIUS)} * dot(view, aAxis.xyz), ${float(STONE_HALF_HEIGHT)}));
  return aCentre.xyz + size * (right * position.x * ${float(STONE_RADIUS + 0.06)}
    + cross(view, right) * position.y * (tall + 0.06));
}
`;

export const LENS = /* glsl */ `
flat varying vec4 vCentre, vAxis, vLook;
varying vec3 vThrough;

const float OFFSET = ${float(LENS_OFFSET)};
const float ACROSS = ${float(Math.sqrt(1 - LENS_OFFSET ** 2) / STONE_RADIUS)};
const float ALONG = ${float((1 - LENS_OFFSET) / STONE_HALF_HEIGHT)};

#ifndef SIZE
#define SIZE 1.0
#endif

vec3 toBallSpace(vec3 v) { return (v * ACROSS + vAxis.xyz * (dot(v, vAxis.xyz) * (ALONG - ACROSS))) / SIZE; }

// For the ray through vThrough: how far along it enters and leaves, and the share of the pixel covered.
vec3 meetLens(vec3 direction) {
  vec3 origin = toBallSpace(vThrough - vCentre.xyz);
  vec3 ray = toBallSpace(direction);
  float scale = inversesqrt(dot(ray, ray));
  ray *= scale;
  float height = dot(origin, vAxis.xyz);
  float climb = dot(ray, vAxis.xyz);
  vec2 side = vec2(OFFSET, -OFFSET);
  vec2 closest = -dot(origin, ray) - side * climb;
  vec2 missSquared = dot(origin, origin) + side * (2.0 * height + side) - closest * closest;
  vec2 halfChord = sqrt(max(1.0 - missSquared, 0.0));

  float atRim = -height / (abs(climb) < 1e-5 ? 1e-5 : climb);
  float deepest = clamp(atRim, min(closest.x, closest.y), max(closest.x, closest.y));
  vec2 reach = missSquared + (deepest - closest) * (deepest - closest);
  float outside = sqrt(max(reach.x, reach.y)) - 1.0;
  float cover = clamp(0.5 - outside / (1.2 * length(vec2(dFdx(outside), dFdy(outside))) + 1e-5), 0.0, 1.0);
  vec2 enter = closest - halfChord, leave = closest + halfChord;
  return vec3(min(max(enter.x, enter.y), deepest) * scale, max(min(leave.x, leave.y), deepest) * scale, cover);
}
`;

export const STONE_VERTEX = /* glsl */ `
${INSTANCE}

void main() {
  passOnInstance();
  vThrough = cornerFacing(normalize(cameraPosition - aCentre.xyz), 1.0);
  gl_Position = projectionMatrix * viewMatrix * vec4(vThrough, 1.0);
}
`;

/** Slate and shell. It follows LIGHTING and LENS. */
export const STONE_LOOK = /* glsl */ `
vec3 lensNormal(vec3 local) {
  vec3 onBall = toBallSpace(local);
  float rounding = smoothstep(-0.22, 0.22, dot(onBall, vAxis.xyz)) * 2.0 - 1.0;
  return normalize(toBallSpace(onBall + vAxis.xyz * (OFFSET * rounding)));
}

// Colour and roughness, at a place across a stone of the usual size.
vec4 finishAt(vec2 place, float pixel) {
  float white = vLook.x, seed = vAxis.w;
  vec3 slate = vec3(0.011, 0.0118, 0.0135) * (0.8 + 0.5 * fract(seed * 7.0));
  vec3 shell = mix(vec3(0.79, 0.78, 0.745), vec3(0.79, 0.76, 0.69), fract(seed * 13.0));
  float roughness = mix(0.43 + 0.07 * fract(seed * 5.0), 0.29, white);
#ifdef DETAIL
  // A clam's growth lines cross each white stone in shallow arcs; slate is finely speckled.
  float arc = length(place + 1.5 * vec2(cos(seed * 40.0), sin(seed * 40.0)));
  vec2 figurePlace = mix(place * 0.3, vec2(arc * 0.085, 0.0), white) + seed * 31.0;
  vec4 figure = textureLod(uNoise, figurePlace, log2(pixel * mix(50.0, 16.0, white)));
  shell *= mix(vec3(1.02), vec3(0.955, 0.935, 0.89), smoothstep(0.35, 0.85, figure.b));
  roughness += (figure.b - 0.5) * 0.07 * (1.0 - white);
#endif
  return vec4(mix(slate, shell, white), roughness);
}

vec3 polished(vec4 finish, vec3 light, vec3 key, vec3 bounce, float open, vec3 normal, vec3 view) {
  float white = vLook.x;
  // Towards its outline, more of the light glances off a stone than comes out of it.
  light *= 0.74 + 0.26 * smoothstep(0.0, 0.8, dot(normal, view));
  vec3 shine = key * highlight(normal, view, finish.a) * mix(0.66, 1.15, white)
    + surroundings(reflect(-view, normal), bounce, mix(0.22, 0.02, white))
      * min(fresnel(dot(normal, view)), 0.22) * open * mix(0.45, 1.25, white);
  return develop(finish.rgb * light + shine);
}
`;

export const STONE_FRAGMENT = /* glsl */ `
${LIGHTING}
${LENS}
${STONE_LOOK}
uniform mat4 projectionMatrix;

void main() {
  vec3 view = normalize(cameraPosition - vThrough);
  vec3 hit = meetLens(-view);
  float pixel = length(fwidth(vThrough));
  if (hit.z <= 0.0) discard;
  vec3 position = vThrough - view * hit.x;
  vec4 clip = projectionMatrix * viewMatrix * vec4(position + view * 0.02, 1.0);
  gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;

  vec3 local = position - vCentre.xyz;
  vec3 normal = lensNormal(local);
  vec4 finish = finishAt(local.xz, pixel);

  bool onBoard = vCentre.w < 0.5;
  float pool = lampPool(position);
  float lit = onBoard
    ? raisedLight(uBoardShadows, uBoardFrame, position, normal)
    : raisedLight(uGroundShadows, uGroundFrame, position, normal);
  float crowding = contactsAt(vCentre.xz + local.xz * 1.75).r * (1.0 - max(normal.y, 0.0));
  float open = vLook.w * (1.0 - 0.6 * crowding);
  if (!onBoard) open *= skyPastBoard(position) * (0.45 + 0.6 * max(normal.y, 0.0) * normal.y + 0.7 * local.y);
  // The wood under a stone is in its shadow, more so on the side away from the light.
  float floorLit = 0.62 + 0.3 * dot(normal.xz, uLight.xz) + 0.35 * min(normal.y, 0.0);
  vec3 bounce = bounceFrom(onBoard ? KAYA * 1.15 : vec3(0.22, 0.15, 0.09), pool) * floorLit;

  vec3 key = uKey * (lit * pool * vLook.w);
  float facing = dot(normal, uLight);
  // Shell is a little translucent: light wraps past the edge of the shade, and warms as it goes.
  float wrapped = max(0.0, (facing + 0.1) / 1.1);
  vec3 light = ambient(normal, bounce, pool) * open
    + key * min(wrapped, 0.75 * uLight.y + 0.4 * wrapped) * 0.9
    + bounceFrom(vec3(0.06, 0.048, 0.03), pool) * open
    + lanternLight(position, normal) * (onBoard ? 0.0 : vLook.w);
  gl_FragColor = vec4(polished(finish, light, key, bounce, open * pool, normal, view), hit.z * vLook.y);
}
`;

/** Draws the stones of the board, or with OFF_BOARD the others, into a shadow map. */
export const STONE_SHADOW_VERTEX = /* glsl */ `
${SHADOW_FRAME}
${INSTANCE}
uniform vec4 uFrame;

void main() {
  passOnInstance();
  vec2 along = normalize(uLight.xz);
  float tall = ${float(STONE_HALF_HEIGHT)} + ${float(STONE_RADIUS)} * length(aAxis.xz);
  float reach = length(vec2(${float(STONE_RADIUS)}, tall * length(uLight.xz) / uLight.y));
  vec2 corner = position.xy * (vec2(reach, ${float(STONE_RADIUS)}) + 2.0 * uFrame.w);
  vec2 offset = along * corner.x + vec2(-along.y, along.x) * corner.y;
  vThrough = aCentre.xyz + vec3(offset.x, 0.0, offset.y);
  bool belongs = (aCentre.w > 0.5) == OFF_BOARD;
  gl_Position = belongs ? vec4(slideToMap(vThrough, uFrame) / uFrame.x, 0.0, 1.0) : NOWHERE;
}
`;

export const STONE_SHADOW_FRAGMENT = /* glsl */ `
${LENS}
uniform vec3 uLight;
uniform vec4 uFrame;

void main() {
  vec3 hit = meetLens(-uLight);
  float height = clamp((vThrough.y - uLight.y * hit.y - uFrame.y) / uFrame.z, 0.0, 1.0);
  gl_FragColor = vec4(1.0, height, 0.0, 1.0) * hit.z * vLook.z;
}
`;

/** How far from a stone's centre it darkens or brightens the wood. */
export const CONTACT_RADIUS = 1.15;

export const CONTACT_VERTEX = /* glsl */ `
${INSTANCE}
uniform float uContactReach;

void main() {
  passOnInstance();
  vThrough = vec3(position.xy * ${float(CONTACT_RADIUS)}, 0.0);
  vec2 place = (aCentre.xz + vThrough.xy) / uContactReach;
  gl_Position = aCentre.w < 1.5 ? vec4(place, 0.0, 1.0) : NOWHERE;
}
`;

export const CONTACT_FRAGMENT = /* glsl */ `
flat varying vec4 vCentre, vAxis, vLook;
varying vec3 vThrough;
uniform vec3 uLight;

void main() {
  float away = length(vThrough.xy);
  float lift = max(0.0, vCentre.y - ${float(STONE_HALF_HEIGHT)});
  float presence = vLook.z * (1.0 - smoothstep(0.7, ${float(CONTACT_RADIUS)}, away)) / (1.0 + 12.0 * lift * lift);
  float hidden = 1.0 / (1.0 + pow(away / 0.49, 4.5));
  float sunward = max(0.0, 0.45 + 0.75 * dot(vThrough.xy, uLight.xz) / max(away, 0.01));
  float thrownBack = vLook.x * 3.0 * hidden * (1.0 - hidden) * sunward;
  gl_FragColor = vec4(hidden, thrownBack, 0.0, 0.0) * presence;
}
`;
