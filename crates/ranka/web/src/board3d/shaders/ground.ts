/**
 * What lies behind the furniture: a tatami platform, and beyond it a veranda, a raked garden, hills
 * and sky. They are two shaders because a software renderer pays for both arms of a branch.
 */
import { LANTERN_RADIUS, MAT } from "../layout";
import { float, LIGHTING } from "./lighting";

export const TATAMI_VERTEX = /* glsl */ `
varying vec3 vPosition;

void main() {
  vPosition = position;
  gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
}
`;

export const SCENERY_VERTEX = /* glsl */ `
uniform mat4 uUnproject;
varying vec3 vRay;

void main() {
  vec4 ahead = uUnproject * vec4(position.xy, 0.0, 1.0);
  vRay = ahead.xyz / ahead.w - cameraPosition;
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
`;

const FLOOR = /* glsl */ `
uniform vec3 uPlatform; // half width, half depth, and the z of its middle
uniform float uSunshine;
uniform sampler2D uLeaves;
const float TAU = 6.28318;

vec2 pixelSize(vec2 place) {
  vec2 dx = dFdx(place), dy = dFdy(place);
  return sqrt(dx * dx + dy * dy);
}

// Detail of this period fades out before pixels are too coarse to hold it.
float resolved(float period, float pixel) { return 1.0 - smoothstep(0.2, 0.55, pixel / period); }

vec4 noiseAt(vec2 place, vec2 scale, vec2 pixel) {
  vec2 texels = pixel * scale * 256.0;
  return textureLod(uNoise, place * scale, log2(max(texels.x, texels.y)) - 0.4);
}

vec3 haze(vec3 ray) {
  float sunward = max(0.0, dot(ray, uLight));
  sunward *= sunward * sunward;
  return uHorizon * 0.8 + uKey * (uSunshine * 0.14 * sunward * sunward * sunward);
}

vec3 throughMist(vec3 light, vec3 position, vec3 ray) {
  float far = max(0.0, length(position.xz) / uPlatform.x - 1.2);
  return mix(haze(ray), light, 1.0 / (1.0 + 0.03 * far * far));
}
`;

const WEAVE = /* glsl */ `
const vec2 MAT = vec2(${float(MAT.length)}, ${float(MAT.width)});
const float RIDGE = 0.62, RUSH = 0.11, BINDING = 1.05;

vec3 tatami(vec2 place, vec2 pixel) {
  float row = floor(place.y / MAT.y);
  vec2 laid = place + vec2(MAT.x * (0.25 + 0.5 * row), 0.0);
  vec2 edge = (0.5 - abs(fract(laid / MAT) - 0.5)) * MAT;

  // Rushes run across the mat, rising over one warp thread and diving under the next.
  float ridges = place.y / RIDGE;
  float phase = fract(ridges) - 0.5;
  float weave = resolved(RIDGE, pixel.y);
  float shift = 0.5 * RUSH * mod(floor(ridges), 2.0);
  vec4 rush = noiseAt(place + vec2(shift, 0.0), vec2(0.06, 0.0016), pixel);
  float wear = textureLod(uNoise, place * vec2(0.012, 0.002) + row * 0.37, 0.0).g;
  float strands = (abs(fract((place.x + shift) / RUSH) - 0.5) * 4.0 - 1.0) * resolved(RUSH * 1.3, pixel.x);
  float groove = mix(0.2, smoothstep(0.3, 0.52, abs(phase)), weave);
  float tilt = phase * (1.0 - 4.0 * phase * phase) * weave;
  vec3 colour = TATAMI * mix(vec3(0.76, 0.85, 0.76), vec3(1.28, 1.17, 1.2), rush.b * 0.45 + wear * 0.55);
  colour *= (1.08 - 0.4 * groove) * (1.0 + 0.09 * strands + 0.36 * (rush.b - 0.5) + tilt * (uLight.z - 0.25));

  vec2 diamond = abs(fract(vec2(place.x, edge.y) / BINDING) - 0.5);
  float motif = (1.0 - smoothstep(0.0, 0.09, abs(diamond.x + diamond.y - 0.3))) * resolved(0.4, pixel.y);
  vec3 indigo = vec3(0.014, 0.021, 0.03) * (0.7 + 0.6 * rush.b) + vec3(0.016, 0.018, 0.012) * motif;
  colour *= 0.6 + 0.4 * smoothstep(0.0, 0.35, edge.y - BINDING);
  colour = mix(indigo, colour, smoothstep(BINDING - pixel.y, BINDING + pixel.y, edge.y));
  vec2 seam = (1.0 - smoothstep(vec2(0.0), 0.1 + pixel, edge)) * 0.1 / (0.1 + pixel);
  return colour * (1.0 - 0.8 * max(seam.x, seam.y));
}

// The bamboo leans away as the sun crosses, and leaves the board in the clear.
float lightThroughLeaves(vec2 place) {
  float clearing = max(uPool, 11.0);
  vec2 uv = (place + uLight.xz * 3.0 + vec2(0.0, 3.0)) / (clearing * 5.0);
  uv -= uLight.xz * (dot(uv, uLight.xz) * 0.25);
  vec2 leaves = vec2(textureLod(uLeaves, uv + 0.5, 1.0).r, textureLod(uLeaves, uv + 0.5, 3.0).g);
  return 1.0 - uSunshine * (1.0 - (1.0 - 0.88 * leaves.x) * (1.0 - 0.6 * leaves.y));
}
`;

export const TATAMI_FRAGMENT = /* glsl */ `
${LIGHTING}
${FLOOR}
${WEAVE}
varying vec3 vPosition;

void main() {
  vec2 place = vPosition.xz;
  float lit = levelLight(uGroundShadows, uGroundFrame, place);
  float pool = lampPool(vPosition);
#ifdef DETAIL
  vec3 colour = tatami(place + vec2(0.0, uPlatform.y - uPlatform.z), pixelSize(place));
  float open = skyOnGround(vPosition) * skyPastRound(place - uLantern.xz, ${float(LANTERN_RADIUS * 0.8)}, 1.8);
  lit *= lightThroughLeaves(place);
#else
  vec3 colour = TATAMI;
  float open = 0.8;
#endif
  vec3 light = (uSky + uFill * pool + lanternLight(vPosition, vec3(0.0, 1.0, 0.0))) * open
    + uKey * (lit * pool * uLight.y * (0.5 + 0.5 * open))
    + bounceFrom(KAYA, pool) * (0.5 * open * (1.0 - skyPastBoard(vPosition)));
  vec3 ray = normalize(vPosition - cameraPosition);
  gl_FragColor = vec4(develop(throughMist(colour * light, vPosition, ray)), 1.0);
}
`;

export const SCENERY_FRAGMENT = /* glsl */ `
${LIGHTING}
${FLOOR}
varying vec3 vRay;
const float PLANK = 5.0, VERANDA = 3.0 * PLANK;

vec3 planks(vec2 place, vec2 pixel, float away, bool alongX) {
  vec2 scale = alongX ? vec2(0.0008, 0.03) : vec2(0.03, 0.0008);
  vec4 figure = noiseAt(place + floor(away / PLANK) * 91.0, scale, pixel);
  float gap = smoothstep(0.46, 0.49, abs(fract(away / PLANK) - 0.5)) * resolved(1.5, alongX ? pixel.y : pixel.x);
  return vec3(0.1, 0.056, 0.032) * (0.5 + figure.g * 0.7 + figure.a * 0.4) * (1.0 - 0.8 * gap);
}

vec3 garden(vec2 place, vec2 pixel, float away) {
  float island = textureLod(uNoise, place * 0.0007 + 0.3, 0.0).g + 0.25 * smoothstep(20.0, 220.0, away);
  vec4 grit = noiseAt(place, vec2(0.012), pixel);
  float furrow = sin(TAU * away / 4.0) * resolved(4.0, max(pixel.x, pixel.y));
  vec3 gravel = vec3(0.36, 0.35, 0.32) * (0.7 + 0.6 * grit.b) * (1.0 + 0.22 * furrow);
  vec3 moss = mix(vec3(0.02, 0.04, 0.014), vec3(0.095, 0.125, 0.035), grit.g);
  vec3 colour = mix(gravel, moss, smoothstep(0.6, 0.615, island + 0.06 * grit.g));
  return colour * (0.4 + 0.6 * smoothstep(0.0, 7.0, away));
}

vec3 skyAt(vec3 ray) {
  vec3 mist = haze(ray);
  vec3 colour = mix(mist * 1.15, uSky * vec3(1.0, 1.4, 1.9), smoothstep(0.0, 0.4, ray.y));
  colour += uKey * uSunshine * 3.0 * smoothstep(0.9996, 0.9998, dot(ray, uLight));
  vec2 bearing = normalize(ray.xz);
  for (float range = 3.0; range > 0.5; range--) {
    vec2 place = bearing * (0.42 - 0.07 * range) + range * 0.37;
    float outline = textureLod(uNoise, place, 0.0).g + 0.07 * textureLod(uNoise, place * 6.0, 0.0).g;
    float crest = (outline - 0.26) * (0.03 + 0.05 * range);
    vec3 hill = mix(uSky * vec3(0.2, 0.3, 0.3), mist, 0.1 + 0.22 * range);
    hill = mix(mist, hill, smoothstep(0.0, 0.02 + 0.02 * range, ray.y));
    colour = mix(hill, colour, smoothstep(-0.0007, 0.0007, ray.y - crest));
  }
  return colour;
}

void main() {
  vec3 ray = normalize(vRay);
#ifdef DETAIL
  vec3 position = cameraPosition + ray * ((uBoard.w - cameraPosition.y) / min(ray.y, -1e-4));
  vec2 pixel = pixelSize(position.xz);
  vec2 beyond = abs(position.xz - vec2(0.0, uPlatform.z)) - uPlatform.xy;
  float away = max(beyond.x, beyond.y);
  vec3 colour = away < VERANDA
    ? planks(position.xz, pixel, away, beyond.y > beyond.x)
    : garden(position.xz, pixel, away - VERANDA);
  vec3 light = ray.y < 0.0 ? throughMist(bounceFrom(colour, lampPool(position)), position, ray) : skyAt(ray);
#else
  vec3 light = haze(ray);
#endif
  gl_FragColor = vec4(develop(light), 1.0);
}
`;
