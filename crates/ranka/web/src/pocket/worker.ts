/** Runs the WebAssembly, whose side of this is `crates/pocket/src/exports.rs`. */
import type { FromWorker, Parcel, ToWorker } from "./messages";

interface Exports {
  memory: WebAssembly.Memory;
  inbox(length: number): number;
  deliver(bytesLength: number): void;
}

let running: Promise<Exports>;
let panic: string | undefined;

function post(parcel: Parcel<FromWorker>) {
  postMessage(parcel, { transfer: parcel.bytes ? [parcel.bytes.buffer] : [] });
}

/** Addresses past 2 GiB arrive as negative numbers. */
const view = ({ memory }: Exports, at: number, length: number) =>
  new Uint8Array(memory.buffer, at >>> 0, length);

/** The zip library links bindings for its encryption, which is never used. */
function unusedImports(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const refuse = () => {
      throw new Error(`${name} is not provided`);
    };
    imports[from] = { ...imports[from], [name]: refuse };
  }
  return imports;
}

async function start(module: WebAssembly.Module): Promise<Exports> {
  const text = (at: number, length: number) => new TextDecoder().decode(view(own, at, length));
  const page = {
    now: Date.now,
    elapsed: () => performance.now(),
    random: () => crypto.getRandomValues(new BigUint64Array(1))[0],
    send(json: number, jsonLength: number, bytes: number, length: number) {
      post({
        message: JSON.parse(text(json, jsonLength)),
        bytes: view(own, bytes, length).slice(),
      });
    },
    panicked(at: number, length: number) {
      panic = text(at, length);
    },
  };
  const own = (await WebAssembly.instantiate(module, { ...unusedImports(module), page }))
    .exports as unknown as Exports;
  return own;
}

async function deliver({ message, bytes = new Uint8Array() }: Parcel<ToWorker>) {
  const [own, json] = [await running, new TextEncoder().encode(JSON.stringify(message))];
  const length = bytes.length + json.length;
  const inbox = view(own, own.inbox(length), length);
  inbox.set(bytes);
  inbox.set(json, bytes.length);
  own.deliver(bytes.length);
}

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Parcel<ToWorker>>) => {
  if (data instanceof WebAssembly.Module) running = start(data);
  else
    deliver(data).catch((error) =>
      post({ message: { type: "failed", cause: panic ?? `${error}` } }),
    );
};
