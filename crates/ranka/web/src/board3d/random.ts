/** A number from 0 to 1 that depends only on its arguments, so the scene is the same every time. */
export function hash(index: number, salt: number): number {
  let bits = Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(salt + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** The same, from -1 to 1. */
export function jitter(index: number, salt: number): number {
  return hash(index, salt) * 2 - 1;
}

export function sequence(salt: number): () => number {
  let index = 0;
  return () => hash(index++, salt);
}
