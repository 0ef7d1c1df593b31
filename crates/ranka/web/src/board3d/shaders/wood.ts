/** The board, the turned pieces and the lantern. Grain is solid: a function of place in the log. */
import { BOWL_HEIGHT, ROW_SPACING } from "../layout";
import { float, LIGHTING, SHADOW_FRAME } from "./lighting";

export const SOLID_VERTEX = /* glsl */ `
varying vec3 vPosition, vLocal, vNormal;
varying vec2 vOutward;

void main() {
  vLocal = position;
  vPosition = (modelMatrix * vec4(position, 1.0)).xyz;
  vNormal = mat3(modelMatrix) * normal;
  vOutward = vPosition.xz - modelMatrix[3].xz;
  gl_Position = projectionMatrix * viewMatrix * vec4(vPosition, 1.0);
}
`;

export const GRAIN = /* glsl */ `
uniform sampler2D uRings;
varying vec3 vPosition, vLocal, vNormal;
varying vec2 vOutward;

// Late wood, slow colour and fibre, at a place measured from the pith of a log that runs along z.
vec3 grainAt(vec3 place, float waviness, float endGrain) {
  float radius = length(place.xy);
#ifdef DETAIL
  vec2 wander = textureLod(uNoise, vec2(radius * 0.011 + place.y * 0.004, place.z * 0.006), 0.0).rg;
  radius += (wander.r + wander.g * 0.12) * waviness;
  vec2 fibrePlace = endGrain > 0.5 ? place.xy * 0.09 : vec2((place.x + place.y) * 0.16, place.z * 0.008);
  vec4 fibre = texture(uNoise, fibrePlace);
  return vec3(texture(uRings, vec2(radius / 30.0, 0.5)).rg, fibre.b * 0.65 + fibre.a * 0.35);
#else
  return vec3(texture(uRings, vec2(radius / 30.0, 0.5)).rg, 0.5);
#endif
}

vec3 kaya(vec3 grain, float endGrain) {
  vec3 colour = KAYA * mix(vec3(0.88, 0.81, 0.68), vec3(1.1, 1.17, 1.36), grain.y);
  colour *= mix(vec3(1.03), vec3(0.83, 0.73, 0.57), grain.x * (0.8 + 0.6 * endGrain));
  // Cut across, the fibres drink the oil and darken.
  return colour * (0.9 + 0.2 * grain.z) * mix(vec3(1.0), vec3(0.88, 0.78, 0.64), endGrain);
}
`;

export const PAINTWORK = /* glsl */ `
const vec3 INK = vec3(0.014, 0.009, 0.006);

// How much of a pixel of this width a band covers; exact, so lines keep their weight at any size.
vec2 bandCover(vec2 offset, vec2 halfWidth, vec2 pixel) {
  return clamp((min(offset + pixel * 0.5, halfWidth) - max(offset - pixel * 0.5, -halfWidth)) / pixel, 0.0, 1.0);
}

// The tint holds Black's strength and White's.
vec3 washed(vec3 colour, vec2 tint, float fade) {
  tint *= (2.0 - tint) * 0.86 * fade;
  return colour * (1.0 - tint.x - tint.y) + vec3(0.04, 0.22, 0.8) * tint.x + vec3(0.78, 0.06, 0.05) * tint.y;
}
`;

const GRID = /* glsl */ `
${PAINTWORK}
uniform sampler2D uPoints, uLabels;
uniform vec2 uGrid;

float inkAt(vec2 cell, vec2 pixel) {
  vec2 nearest = clamp(floor(cell + 0.5), vec2(0.0), uGrid - 1.0);
  vec2 offset = cell - nearest;
  vec2 middle = (uGrid - 1.0) * 0.5;
  vec2 outer = step(middle - 0.1, abs(nearest - middle));
  vec2 halfWidth = max(vec2(0.02), pixel * 0.4) * (1.0 + 0.55 * outer);
  vec2 lines = bandCover(offset, halfWidth, pixel * 1.15);
  vec2 within = bandCover(cell - middle, middle + halfWidth, pixel);
  float ink = max(lines.x * within.y, lines.y * within.x);
  float blur = 0.3 * (pixel.x + pixel.y);
  float size = max(0.095, blur * 2.6);
  float spot = 1.0 - smoothstep(size - blur, size + blur, length(offset * vec2(1.0, ${float(ROW_SPACING)})));
  vec4 point = texelFetch(uPoints, ivec2(nearest), 0);
  float cleared = point.a * (1.0 - smoothstep(0.4 - blur, 0.4 + blur, length(offset)));
  return max(ink, spot * point.r) * (1.0 - cleared);
}

vec3 tinted(vec3 colour, vec2 cell) {
  vec2 whole = floor(cell);
  vec2 eased = whole + smoothstep(0.2, 0.8, cell - whole);
  vec2 tint = textureLod(uPoints, (eased + 0.5) / uGrid, 0.0).gb;
  vec2 beyond = abs(cell - (uGrid - 1.0) * 0.5) - (uGrid - 1.0) * 0.5;
  return washed(colour, tint, 1.0 - smoothstep(0.35, 0.55, max(beyond.x, beyond.y)));
}
`;

/** The playing face when TOP is defined, else the sides. */
export const BOARD_FRAGMENT = /* glsl */ `
${LIGHTING}
${GRAIN}
${GRID}

void main() {
  vec3 normal = normalize(vNormal);
  vec3 view = normalize(cameraPosition - vPosition);
  float endGrain = smoothstep(0.4, 0.8, abs(normal.z));
  // The pith lies off to one side, so the rings stand upright and the top shows straight grain.
  vec3 grain = grainAt(vPosition + vec3(uBoard.x + 3.5, uBoard.z + 1.5, 0.0), 0.45, endGrain);
  vec3 colour = kaya(grain, endGrain);
  float pool = lampPool(vPosition);
  vec3 light = ambient(normal, bounceFrom(TATAMI * 1.5, pool), pool);
#ifdef TOP
  vec2 cell = vPosition.xz / vec2(1.0, ${float(ROW_SPACING)}) + (uGrid - 1.0) * 0.5;
  vec2 dx = dFdx(cell), dy = dFdy(cell);
  float ink = inkAt(cell, max(sqrt(dx * dx + dy * dy), 1e-4));
  if (distanceFromBoard(vPosition.xz) > -0.8) {
    vec2 size = 2.0 * uBoard.xy;
    float letter = textureGrad(uLabels, vPosition.xz / size + 0.5, 0.6 * dx / size, 0.6 * dy / size).r;
    ink = max(ink, 0.94 * letter * (2.0 - letter));
  }
  colour = mix(tinted(colour, cell), INK, ink * 0.98);
  vec2 contacts = contactsAt(vPosition.xz);
  float lit = levelLight(uBoardShadows, uBoardFrame, vPosition.xz) * (1.0 - 0.4 * contacts.r);
  // What light does get in under a stone has been off the wood already, and is warm.
  light *= max(vec3(0.03), 1.0 - vec3(0.97, 1.04, 1.1) * contacts.r) * vec3(1.1, 1.0, 0.95);
  light += bounceFrom(vec3(0.3), pool) * contacts.g;
  // Light that strays inside the wood comes out redder, most visibly at a shadow's edge.
  light += uKey * vec3(0.2, 0.06, 0.0) * (uLight.y * lit * (1.0 - lit) * pool);
#else
  float lit = raisedLight(uGroundShadows, uGroundFrame, vPosition, normal);
  light = light * (1.0 + 0.42 * vPosition.y / uBoard.z) + lanternLight(vPosition, normal);
#endif
  vec3 key = uKey * (lit * pool);
  // An upright face takes a low sun full on, and would burn out.
  float facing = max(0.0, dot(normal, uLight));
  light += key * min(facing, uLight.y + 0.3 * facing);
  vec3 sheen = key * highlight(normal, view, 0.56 + 0.14 * grain.z) * 0.26
    + (uHorizon + uFill) * fresnel(dot(normal, view)) * (0.05 + 0.13 * lit) * (1.0 - 0.6 * endGrain);
  gl_FragColor = vec4(develop(colour * light + sheen), 1.0);
}
`;

/** Legs are kaya (LEG is defined); bowls and lids are polished mulberry. */
export const TURNED_FRAGMENT = /* glsl */ `
${LIGHTING}
${GRAIN}

void main() {
  vec3 normal = normalize(vNormal);
  vec3 view = normalize(cameraPosition - vPosition);
  float height = vPosition.y - uBoard.w;
  float pool = lampPool(vPosition);
  vec3 bounce = bounceFrom(TATAMI, pool) * smoothstep(-0.6, 2.2, height);
#ifdef LEG
  vec3 colour = kaya(grainAt(vLocal.xzy + vec3(4.0, 2.0, 0.0), 0.5, 0.0), 0.6);
  float open = 0.8 * smoothstep(-0.9, 1.6, -uBoard.z - vPosition.y);
  float gloss = 0.3;
#else
  vec3 grain = grainAt(vLocal * vec3(1.0, 0.55, 2.5) + vec3(4.2, 0.6, 0.0), 2.2, 0.0);
  vec3 colour = mix(vec3(0.11, 0.03, 0.009), vec3(0.27, 0.095, 0.024), grain.y);
  colour *= mix(vec3(1.08), vec3(0.5, 0.42, 0.38), grain.x) * (0.8 + 0.4 * grain.z);
  float inward = smoothstep(0.1, 0.6, -dot(normal.xz, vOutward) / max(length(vOutward), 0.01));
  float depth = step(1.2, height) * (1.0 - smoothstep(-0.9, 0.2, height - ${float(BOWL_HEIGHT)} * uBowlScale));
  float open = skyPastBoard(vPosition) * (1.0 - 0.8 * inward * depth);
  float uncovered = 1.0 - 0.9 * contactsAt(vPosition.xz).r;
  open *= uncovered;
  colour *= 0.45 + 0.55 * uncovered;
  // The flat inside of a lid is left unpolished, or at noon it would be a mirror.
  float gloss = 1.0 - 0.93 * smoothstep(0.9, 0.99, normal.y) * step(height, 0.6);
#endif
  vec3 key = uKey * (pool * raisedLight(uGroundShadows, uGroundFrame, vPosition, normal));
  float facing = max(0.0, dot(normal, uLight));
  vec3 light = ambient(normal, bounce, pool) * open + lanternLight(vPosition, normal)
    + key * min(facing, uLight.y + 0.4 * facing);
  // On a tight curve a sharp highlight would fall between pixels, and sparkle.
  float roughness = min(0.7, 0.3 + 1.2 * length(fwidth(normal)));
  vec3 shine = key * highlight(normal, view, roughness) * 0.8
    + surroundings(reflect(-view, normal), bounce, 0.1) * fresnel(dot(normal, view)) * open * pool * 0.75;
  gl_FragColor = vec4(develop(colour * light + shine * gloss), 1.0);
}
`;

export const LANTERN_FRAGMENT = /* glsl */ `
${LIGHTING}
varying vec3 vPosition, vLocal, vNormal;
varying vec2 vOutward;

void main() {
  vec3 normal = normalize(vNormal);
  vec3 view = normalize(cameraPosition - vPosition);
  float turns = vLocal.y * 4.2;
  float rib = smoothstep(0.3, 0.5, abs(fract(turns) - 0.5)) * (1.0 - smoothstep(0.25, 0.6, fwidth(turns)));
  float fibres = texture(uNoise, vLocal.xz * 0.12 + vLocal.y * 0.09).g;
  // Dark hoops at the top and the foot; through the top one, the lit inside.
  float radius = length(vLocal.xz);
  float paper = smoothstep(1.17, 1.21, radius) + 1.0 - smoothstep(0.86, 0.9, radius);
  float inside = step(radius, 1.0);
  vec3 colour = mix(vec3(0.025, 0.015, 0.01), vec3(0.76, 0.7, 0.58) * (0.9 + 0.2 * fibres) * (1.0 - 0.22 * rib), paper);
  float pool = lampPool(vPosition);
  float lit = raisedLight(uGroundShadows, uGroundFrame, vPosition, normal);
  // Paper lets the sun through to its far side.
  vec3 light = ambient(normal, bounceFrom(TATAMI, pool), pool)
    + uKey * pool * sqrt(uLight.y) * (0.62 * lit * max(0.0, dot(normal, uLight)) + vec3(0.3, 0.25, 0.16));
  light *= 1.0 - inside * (0.85 - 0.5 * radius * radius);
  float facing = max(0.0, dot(normal, view));
  light += uLamp * (FLAME * (0.5 + 1.8 * facing * facing) + vec3(0.9, 0.8, 0.6) * pow(facing, 7.0));
  gl_FragColor = vec4(develop(colour * light), 1.0);
}
`;

export const SOLID_SHADOW_VERTEX = /* glsl */ `
${SHADOW_FRAME}
uniform vec4 uGroundFrame;
varying float vHeight;

void main() {
  vec3 world = (modelMatrix * vec4(position, 1.0)).xyz;
  vHeight = (world.y - uGroundFrame.y) / uGroundFrame.z;
  gl_Position = vec4(slideToMap(world, uGroundFrame) / uGroundFrame.x, 0.0, 1.0);
}
`;

export const SOLID_SHADOW_FRAGMENT = /* glsl */ `
varying float vHeight;

void main() {
  gl_FragColor = vec4(1.0, vHeight, 0.0, 1.0);
}
`;
