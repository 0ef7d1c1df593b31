/** The WebAssembly, compiled once for all workers. */
import { ClientError } from "../api/errors";
import { t } from "../strings";

/** Given by the build. The file is gzipped already, since a plain host may not do that. */
declare const MODULE_PATH: string;

let compiled: Promise<WebAssembly.Module> | undefined;

async function download(): Promise<ArrayBuffer> {
  const { ok, body, status } = await fetch(MODULE_PATH);
  if (!ok || !body) throw new Error(`${status}`);
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function compile(): Promise<WebAssembly.Module> {
  const tooOld = () => new ClientError("internal", t.pocket.tooOld);
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw tooOld();
  const bytes = await download().catch(() => {
    throw new ClientError("unreachable", t.pocket.notDownloaded);
  });
  return WebAssembly.compile(bytes).catch(() => Promise.reject(tooOld()));
}

export function loadModule(): Promise<WebAssembly.Module> {
  compiled ??= compile().catch((error) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}
