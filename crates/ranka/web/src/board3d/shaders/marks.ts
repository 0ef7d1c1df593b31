/** Flat marks on the wood and on stones, each a distance function on a small square. */

export const MARK_SHAPES = [
  "ring",
  "dot",
  "triangle",
  "square",
  "cross",
  "tile",
  "cursor",
] as const;

export const MARK_VERTEX = /* glsl */ `
attribute vec4 aPlace; // w: the radius
attribute vec4 aPaint; // sRGB, and the shape's index
varying vec2 vOffset;
flat varying vec4 vPaint;

void main() {
  vPaint = aPaint;
  vOffset = position.xy * 1.5;
  vec3 world = aPlace.xyz + vec3(vOffset.x, 0.0, -vOffset.y) * aPlace.w;
  // A mark on a stone is drawn as if part way into it, so that it looks centred from a seat.
  if (aPlace.y > 0.1) world += normalize(cameraPosition - world) * 0.45;
  gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
}
`;

export const MARK_FRAGMENT = /* glsl */ `
varying vec2 vOffset;
flat varying vec4 vPaint;

${MARK_SHAPES.map((shape, index) => `const int ${shape.toUpperCase()} = ${index};`).join("\n")}
const float STROKE = 0.15;

float distanceToShape(int shape, vec2 place) {
  vec2 folded = abs(place);
  float box = max(folded.x, folded.y);
  if (shape == RING) return abs(length(place) - 0.85) - STROKE;
  if (shape == DOT) return length(place) - 0.62;
  if (shape == TRIANGLE) return abs(max(folded.x * 0.866 + place.y * 0.5, -place.y) - 0.5) - STROKE;
  if (shape == SQUARE) return abs(box - 0.72) - STROKE;
  if (shape == CROSS) return max(abs(folded.x - folded.y) * 0.707 - STROKE, (folded.x + folded.y) * 0.707 - 1.1);
  if (shape == TILE) return length(max(folded - 0.55, 0.0)) - 0.15;
  return max(abs(box - 0.92) - 0.08, 0.42 - min(folded.x, folded.y));
}

void main() {
  float away = distanceToShape(int(vPaint.w + 0.5), vOffset);
  float pixel = 0.75 * length(vec2(length(dFdx(vOffset)), length(dFdy(vOffset))));
  float cover = clamp(0.5 - away / pixel, 0.0, 1.0);
  // A faint dark rim keeps pale marks clear of the wood.
  float rim = 0.3 * clamp(1.3 - away / pixel, 0.0, 1.0);
  gl_FragColor = vec4(vPaint.rgb * cover, max(cover, rim));
}
`;
