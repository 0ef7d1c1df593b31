/** Tells a picture from other files by its first bytes, whatever its name. */

const SIGNATURES = {
  jpeg: /^\xff\xd8\xff/,
  png: /^\x89PNG/,
  webp: /^RIFF.{4}WEBP/s,
  gif: /^GIF8[79]a/,
  bmp: /^BM.{4}\0{4}/s,
  avif: /^.{4}ftypavi[fs]/s,
  heic: /^.{4}ftyp(hei[cmsx]|hev[cmsx]|m[is]f1)/s,
};

export type PictureKind = keyof typeof SIGNATURES;

export async function pictureKind(file: Blob): Promise<PictureKind | null> {
  const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 12).arrayBuffer()));
  const kinds = Object.keys(SIGNATURES) as PictureKind[];
  return kinds.find((kind) => SIGNATURES[kind].test(start)) ?? null;
}
