/** Everything behind the furniture, in one pass: a tatami platform, a raked garden, hills and sky. */
import { LANTERN_RADIUS } from "../layout";
import { float, LIGHTING } from "./lighting";

export const GROUND_VERTEX = /* glsl */ `
uniform mat4 uUnproject;
varying vec3 vRay;

void main() {
  vec4 ahead = uUnproject * vec4(position.xy, 0.0, 1.0);
  vRay = ahead.xyz / ahead.w - cameraPosition;
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
`;

const FLOOR = /* glsl */ `
const vec2 MAT = vec2(80.0, 40.0);
const float RIDGE = 0.62;
const float BINDING = 1.05;
const float TAU = 6.28318;

struct Surface { vec3 colour; vec3 normal; };

// Detail of this period fades out before pixels are too coarse to hold it.
float resolved(float period, float pixel) { return 1.0 - smoothstep(0.2, 0.55, pixel / period); }

vec4 noiseAt(vec2 place, vec2 scale, vec2 pixel) {
  vec2 texels = pixel * scale * 256.0;
  return textureLod(uNoise, place * scale, log2(max(texels.x, texels.y)) - 0.4);
}

Surface tatami(vec2 place, vec2 pixel) {
  float row = floor(place.y / MAT.y);
  vec2 laid = place + vec2(MAT.x * (0.5 + 0.5 * row), 0.0);
  vec2 edge = (0.5 - abs(fract(laid / MAT) - 0.5)) * MAT;

  // Rushes run across the mat, rising over one warp thread and diving under the next.
  float ridges = place.y / RIDGE;
  float phase = fract(ridges) - 0.5;
  float weave = resolved(RIDGE, pixel.y);
  float stitch = noiseAt(vec2(place.x, floor(ridges) + 0.5), vec2(0.05, 1.0 / 256.0), vec2(pixel.x, 0.0)).b;
  vec4 rush = noiseAt(place, vec2(0.035, 0.0006), pixel);
  float wear = noiseAt(place + row * 37.0, vec2(0.006), pixel).g;
  float strands = cos(TAU * (place.x / 0.13 + 0.5 * floor(ridges))) * resolved(0.13, pixel.x);
  float groove = mix(0.3, smoothstep(0.22, 0.5, abs(phase)), weave);
  vec3 colour = TATAMI * mix(vec3(0.84, 0.92, 0.84), vec3(1.24, 1.14, 1.08), rush.b * 0.4 + rush.a * 0.2 + wear * 0.4);
  colour *= (1.12 - 0.42 * groove) * (1.0 + weave * (0.5 * (stitch - 0.5) + 0.1 * strands) + 0.3 * (rush.b - 0.5));
  vec3 normal = normalize(vec3(0.0, 1.0, 0.45 * sin(TAU * phase) * weave * uLight.y));

  float cloth = 1.0 - smoothstep(BINDING - pixel.y, BINDING + pixel.y, edge.y);
  colour *= 1.0 - 0.45 * exp(-6.0 * abs(edge.y - BINDING));
  if (cloth > 0.0) {
    vec2 diamond = abs(fract(vec2(place.x, edge.y) / BINDING) - 0.5);
    float motif = (1.0 - smoothstep(0.0, 0.09, abs(diamond.x + diamond.y - 0.3))) * resolved(0.4, pixel.y);
    vec3 indigo = vec3(0.016, 0.026, 0.042) * (0.7 + 0.6 * noiseAt(place, vec2(0.06), pixel).b);
    colour = mix(colour, indigo + vec3(0.03, 0.032, 0.022) * motif, cloth);
    normal = mix(normal, vec3(0.0, 1.0, 0.0), cloth);
  }
  vec2 seam = (1.0 - smoothstep(vec2(0.0), 0.1 + pixel, edge)) * 0.1 / (0.1 + pixel);
  return Surface(colour * (1.0 - 0.8 * max(seam.x, seam.y)), normal);
}

Surface planks(vec2 place, vec2 pixel, float away, bool alongX) {
  vec2 scale = alongX ? vec2(0.0008, 0.03) : vec2(0.03, 0.0008);
  vec4 figure = noiseAt(place + floor(away / 5.0) * 91.0, scale, pixel);
  float gap = smoothstep(0.46, 0.49, abs(fract(away / 5.0) - 0.5)) * resolved(1.5, alongX ? pixel.y : pixel.x);
  return Surface(vec3(0.1, 0.056, 0.032) * (0.5 + figure.g * 0.7 + figure.a * 0.4) * (1.0 - 0.8 * gap), vec3(0.0, 1.0, 0.0));
}

Surface garden(vec2 place, vec2 pixel, float away) {
  float island = textureLod(uNoise, place * 0.0007 + 0.3, 0.0).g + 0.25 * smoothstep(20.0, 220.0, away);
  vec4 grit = noiseAt(place, vec2(0.012), pixel);
  float furrow = sin(TAU * away / 4.0) * resolved(4.0, max(pixel.x, pixel.y));
  vec3 gravel = vec3(0.36, 0.35, 0.32) * (0.7 + 0.6 * grit.b) * (1.0 + 0.22 * furrow);
  vec3 moss = mix(vec3(0.025, 0.055, 0.014), vec3(0.1, 0.15, 0.03), grit.g);
  vec3 colour = mix(gravel, moss, smoothstep(0.6, 0.615, island + 0.03 * grit.g));
  return Surface(colour * (0.4 + 0.6 * smoothstep(0.0, 7.0, away)), vec3(0.0, 1.0, 0.0));
}

Surface floorAt(vec2 place, vec2 pixel) {
  // A mat's binding passes a little way behind the board, whatever its size.
  place.y += uBoard.y - uBoard.w * 1.55 + 1.0;
  vec2 platform = MAT * ceil(uBoard.xy / 18.0) * vec2(0.75, 1.5);
  vec2 beyond = abs(place - vec2(0.0, MAT.y * 0.5)) - platform;
  float away = max(beyond.x, beyond.y);
  if (away < 0.0) return tatami(place, pixel);
  if (away < 15.0) return planks(place, pixel, away, beyond.y > beyond.x);
  return garden(place, pixel, away - 15.0);
}
`;

const DISTANCE = /* glsl */ `
uniform float uSunshine;

vec3 haze(vec3 ray) {
  float sunward = max(0.0, dot(ray, uLight));
  return uHorizon * 0.8 + uKey * (uSunshine * 0.14 * pow(sunward, 12.0));
}

vec3 skyAt(vec3 ray) {
  vec3 mist = haze(ray);
  vec3 colour = mix(mist * 1.15, uSky * vec3(0.8, 1.1, 1.5), smoothstep(0.0, 0.4, ray.y));
  colour += uKey * uSunshine * 3.0 * smoothstep(0.9996, 0.9998, dot(ray, uLight));
#ifdef DETAIL
  vec2 bearing = normalize(ray.xz);
  for (float range = 3.0; range > 0.5; range--) {
    float outline = textureLod(uNoise, bearing * (0.42 - 0.07 * range) + range * 0.37, 0.0).g;
    float crest = (outline - 0.22) * (0.03 + 0.05 * range);
    vec3 hill = mix(uSky * vec3(0.2, 0.3, 0.3), mist, 0.1 + 0.22 * range);
    hill = mix(mist, hill, smoothstep(0.0, 0.02 + 0.02 * range, ray.y));
    colour = mix(hill, colour, smoothstep(-0.0007, 0.0007, ray.y - crest));
  }
#endif
  return colour;
}

uniform sampler2D uLeaves;

// The bamboo leans away as the sun crosses, and leaves the board in the clear.
float lightThroughLeaves(vec2 place) {
  float clearing = max(length(uBoard.xy), 11.0);
  vec2 uv = (place + uLight.xz * 4.0 + vec2(0.0, 3.0)) / (clearing * 6.0);
  vec2 along = normalize(uLight.xz);
  uv -= along * dot(uv, along) * 0.3 * (1.0 - uLight.y);
  float near = textureLod(uLeaves, uv + 0.5, 1.7).r;
  float far = textureLod(uLeaves, uv + 0.5, 3.0).g;
  return 1.0 - uSunshine * (1.0 - (1.0 - 0.85 * near) * (1.0 - 0.6 * far));
}
`;

export const GROUND_FRAGMENT = /* glsl */ `
${LIGHTING}
${FLOOR}
${DISTANCE}
varying vec3 vRay;

void main() {
  vec3 ray = normalize(vRay);
  float range = (uBoard.w - cameraPosition.y) / min(ray.y, -1e-4);
  vec3 position = cameraPosition + ray * range;
  vec2 dx = dFdx(position.xz), dy = dFdy(position.xz);
  if (ray.y > -1e-4) {
    gl_FragColor = vec4(develop(skyAt(ray)), 1.0);
    return;
  }
  float lit = levelLight(uGroundShadows, uGroundFrame, position.xz);
#ifdef DETAIL
  Surface surface = floorAt(position.xz, sqrt(dx * dx + dy * dy));
  lit *= lightThroughLeaves(position.xz);
#else
  Surface surface = Surface(TATAMI, vec3(0.0, 1.0, 0.0));
#endif
  float pool = lampPool(position);
  float underLantern = skyPastRound(position.xz - uLantern.xz, ${float(LANTERN_RADIUS * 0.8)}, 1.8);
  float open = skyOnGround(position) * underLantern;
  vec3 light = (uSky + uFill * pool) * open
    + uKey * (lit * pool * max(0.0, dot(surface.normal, uLight)) * (0.6 + 0.4 * open))
    + lanternLight(position, surface.normal) * open
    + bounceFrom(KAYA, pool) * (0.5 * open * (1.0 - skyPastBoard(position)));
  float far = max(0.0, length(position.xz) / max(length(uBoard.xy), 15.0) - 4.0);
  gl_FragColor = vec4(develop(mix(haze(ray), surface.colour * light, exp(-0.0016 * far * far))), 1.0);
}
`;
