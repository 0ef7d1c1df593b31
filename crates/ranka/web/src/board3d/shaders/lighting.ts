/** The light that every surface shares: key, sky, bounce, shadows and the final tone curve. */
import { BOWL_HEIGHT, BOWL_RADIUS, LID_RADIUS } from "../layout";

/** A number as a GLSL float. */
export const float = (value: number): string => value.toFixed(5);

export const SHADOW_FRAME = /* glsl */ `
uniform vec3 uLight;

// A shadow map lies level, and things are slid along the light onto it. Its frame holds half its
// side, its level, the greatest height it can store, and the side of a texel.
vec2 slideToMap(vec3 position, vec4 frame) {
  return position.xz - uLight.xz / uLight.y * (position.y - frame.y);
}
`;

const SHADOWS = /* glsl */ `
uniform sampler2D uBoardShadows, uGroundShadows;
uniform vec4 uBoardFrame, uGroundFrame;
uniform float uLightRadius;
uniform vec2 uTaps[TAPS];

// A round light throws a penumbra that is longer along its bearing than across it.
float penumbraStretch() { return min(1.0 / uLight.y, 3.0); }

mat2 penumbraShape() {
  vec2 along = normalize(uLight.xz);
  return mat2(along * penumbraStretch(), vec2(-along.y, along.x));
}

float insideMap(vec2 uv) {
  vec2 edge = abs(uv - 0.5);
  return 1.0 - smoothstep(0.44, 0.5, max(edge.x, edge.y));
}

// Light reaching the level of the map itself, where anything stored is a blocker: no bias is
// needed. Red is cover and green is cover times height, so a coarse mipmap is a blocker search.
float levelLight(sampler2D map, vec4 frame, vec2 place) {
  vec2 uv = place / (2.0 * frame.x) + 0.5;
#if TAPS == 1
  return 1.0 - textureLod(map, uv, 0.0).r * insideMap(uv);
#else
  float widest = frame.z * uLightRadius / uLight.y / frame.w;
  float roundness = sqrt(penumbraStretch());
  vec2 far = textureLod(map, uv, log2(1.0 + 2.0 * widest * roundness)).rg;
  if (far.r == 0.0) return 1.0;
  float height = (far.g + 0.02) / (far.r + 0.04);
  vec2 near = textureLod(map, uv, log2(1.0 + 2.0 * widest * height * roundness)).rg;
  height = (near.g + 0.05 * height) / (near.r + 0.05);
  float radius = widest * height;
  float blur = log2(max(1.0, 1.9 * radius * roundness / sqrt(float(TAPS))));
  mat2 shape = penumbraShape() * (radius * frame.w / (2.0 * frame.x));
  float cover = 0.0;
  for (int tap = 0; tap < TAPS; tap++) cover += textureLod(map, uv + shape * uTaps[tap], blur).r;
  return 1.0 - cover / float(TAPS) * insideMap(uv);
#endif
}

// Light reaching a raised surface. The map stores where light leaves a body, which is below where
// it enters, so no body shades its own lit side.
float raisedLight(sampler2D map, vec4 frame, vec3 position, vec3 normal) {
  position += normal * frame.w * 1.5;
  vec2 uv = slideToMap(position, frame) / (2.0 * frame.x) + 0.5;
  float height = (position.y - frame.y) / frame.z;
  vec2 centre = textureLod(map, uv, 2.0).rg;
  float gap = max(0.0, centre.g / max(centre.r, 0.01) - height) * frame.z;
  float radius = frame.w + gap * uLightRadius / uLight.y;
  mat2 shape = penumbraShape() * (radius / (2.0 * frame.x));
  float cover = 0.0;
  for (int tap = 0; tap < TAPS; tap++) {
    vec2 blocker = textureLod(map, uv + shape * uTaps[tap], 0.0).rg;
    cover += blocker.r * smoothstep(0.005, 0.035, blocker.g / max(blocker.r, 0.01) - height);
  }
  return 1.0 - cover / float(TAPS) * insideMap(uv);
}
`;

const OCCLUSION = /* glsl */ `
uniform sampler2D uContacts;
uniform float uContactReach;
uniform vec4 uBoard; // half width, half depth, thickness, ground level
uniform vec4 uBowls, uLids;
uniform float uBowlScale;

// Red is the sky hidden by nearby stones, green the light that white ones throw back.
vec2 contactsAt(vec2 place) {
  return textureLod(uContacts, place / (2.0 * uContactReach) + 0.5, 0.0).rg;
}

float distanceFromBoard(vec2 place) {
  vec2 beyond = abs(place) - uBoard.xy;
  return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

// The share of the sky that the board leaves to a place below its top.
float skyPastBoard(vec3 position) {
  float away = distanceFromBoard(position.xz);
  float rise = max(0.01, -position.y) * 0.62;
  return 0.54 + 0.46 * away / sqrt(away * away + rise * rise);
}

float skyPastRound(vec2 offset, float radius, float height) {
  float beyond = max(0.0, length(offset) - radius * 0.62) / height;
  return 1.0 - 0.92 / (1.0 + beyond * beyond * (2.5 + 5.0 * beyond));
}

float skyOnGround(vec3 position) {
  vec4 fromBowls = (position.xzxz - uBowls) / uBowlScale;
  vec4 fromLids = (position.xzxz - uLids) / uBowlScale;
  return skyPastBoard(position)
    * skyPastRound(fromBowls.xy, ${float(BOWL_RADIUS)}, ${float(BOWL_HEIGHT)})
    * skyPastRound(fromBowls.zw, ${float(BOWL_RADIUS)}, ${float(BOWL_HEIGHT)})
    * skyPastRound(fromLids.xy, ${float(LID_RADIUS * 1.25)}, 1.2)
    * skyPastRound(fromLids.zw, ${float(LID_RADIUS * 1.25)}, 1.2);
}
`;

export const LIGHTING = /* glsl */ `
${SHADOW_FRAME}
${SHADOWS}
${OCCLUSION}
uniform vec3 uKey, uSky, uHorizon, uFill, uLantern;
uniform float uLamp;
uniform float uPool; // how far the lamp's light reaches
uniform vec2 uResolution;
uniform sampler2D uNoise;

const vec3 KAYA = vec3(0.72, 0.425, 0.135);
const vec3 TATAMI = vec3(0.3, 0.275, 0.14);
const vec3 FLAME = vec3(1.0, 0.56, 0.22);

// The lamp hangs over the board, and its light dies away beyond it.
float lampPool(vec3 position) {
  float away = length(position * vec3(1.0, 1.75, 1.0)) / uPool;
  float squared = away * away;
  return mix(1.0, 1.0 / (1.0 + 0.25 * squared + 0.8 * squared * squared * squared), uLamp);
}

vec3 lanternLight(vec3 position, vec3 normal) {
  vec3 towards = uLantern - position;
  float squared = dot(towards, towards);
  float facing = max(0.0, dot(normal, towards) * inversesqrt(squared) * 0.85 + 0.15);
  return FLAME * (uLamp * 26.0 * facing / (squared + 6.0));
}

// What a level floor of this colour sends back up.
vec3 bounceFrom(vec3 floorColour, float pool) {
  return floorColour * (uSky + (uKey * uLight.y + uFill) * pool);
}

vec3 ambient(vec3 normal, vec3 bounce, float pool) {
  return mix(bounce, uSky + uFill * pool, normal.y * 0.5 + 0.5);
}

float fresnel(float facing) {
  float grazing = 1.0 - clamp(facing, 0.0, 1.0);
  float squared = grazing * grazing;
  return 0.04 + 0.96 * squared * squared * grazing;
}

// The key light's highlight (GGX), already weighted by the angle at which the light falls.
float highlight(vec3 normal, vec3 view, float roughness) {
  vec3 halfway = normalize(uLight + view);
  float alpha = roughness * roughness;
  float aligned = dot(normal, halfway);
  float spread = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
  float lit = max(0.0, dot(normal, uLight));
  float seen = max(0.02, dot(normal, view));
  float visible = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
  return spread * spread * visible * fresnel(dot(view, halfway)) * lit;
}

// What a glossy surface mirrors: the floor, dark trees, and open sky that is bright round the light.
vec3 surroundings(vec3 direction, vec3 bounce, float blur) {
  float glow = smoothstep(0.72 - blur, 0.92 + blur * 0.3, dot(direction, uLight));
  float open = smoothstep(0.45 - blur, 0.6 + blur, direction.y);
  vec3 above = (uSky + uFill) * (0.55 + 1.5 * open) + uKey * (0.5 + uLight.y) * glow;
  return mix(bounce * 0.7, above, smoothstep(-0.1 - blur, 0.1 + blur, direction.y));
}

// From light to screen: a lens's dark corners, film's toe and shoulder, sRGB, and dither against banding.
vec3 develop(vec3 light) {
  vec2 fromCentre = gl_FragCoord.xy / uResolution - 0.5;
  float corner = dot(fromCentre, fromCentre);
  light *= 1.0 - 0.22 * corner - 1.3 * corner * corner;
  light *= (light + 0.03) / (light + 0.05) * 1.03;
  vec3 over = max(light - 0.62, 0.0);
  light = max(min(light, 0.62) + over / (1.0 + over / 0.4), 0.0);
  vec3 screen = max(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 0.0);
  return screen + (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0;
}
`;
