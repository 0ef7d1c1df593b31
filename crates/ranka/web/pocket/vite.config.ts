/** Builds the offline app. `scripts/site` runs it, with POCKET_MODULE naming the WebAssembly. */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { defaultClientConditions, defineConfig, mergeConfig, type Plugin } from "vite";
import page from "../vite.config.ts";

/** The server sends much the same as a header. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob:; " +
  "connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'";

const hash = (content: string | Buffer) => createHash("sha256").update(content);

const module = gzipSync(readFileSync(process.env.POCKET_MODULE ?? ""), { level: 9 });
const modulePath = `assets/ranka-${hash(module).digest("hex").slice(0, 12)}.bin`;

/** Tells the service worker every other file of the release. */
function listRelease(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path !== "sw.js" && statSync(join(folder, path)).isFile())
    .sort();
  const integrity = (path: string) =>
    `sha256-${hash(readFileSync(join(folder, path))).digest("base64")}`;
  const files = Object.fromEntries(
    paths.map((path) => [path.replaceAll(sep, "/"), integrity(path)]),
  );
  const release = { version: hash(JSON.stringify(files)).digest("hex").slice(0, 12), files };
  const worker = join(folder, "sw.js");
  writeFileSync(worker, `const RELEASE = ${JSON.stringify(release)};\n${readFileSync(worker)}`);
}

const HEAD = [
  `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
  '<meta name="theme-color" content="#f8f3e9" media="(prefers-color-scheme: light)" />',
  '<meta name="theme-color" content="#201c18" media="(prefers-color-scheme: dark)" />',
  '<link rel="manifest" href="manifest.json" />',
  '<link rel="apple-touch-icon" href="icon-192.png" />',
];

const installable: Plugin = {
  name: "installable",
  transformIndexHtml: (html) => html.replace("<title>", `${HEAD.join("\n    ")}\n    $&`),
  generateBundle() {
    this.emitFile({ type: "asset", fileName: modulePath, source: module });
  },
  writeBundle: ({ dir }) => listRelease(dir ?? ""),
};

export default mergeConfig(
  page,
  defineConfig({
    base: "./",
    mode: "pocket",
    publicDir: "pocket/public",
    define: { MODULE_PATH: JSON.stringify(modulePath) },
    resolve: { conditions: ["pocket", ...defaultClientConditions] },
    plugins: [installable],
    build: {
      rolldownOptions: {
        input: { index: "index.html", sw: "src/pocket/service/sw.ts" },
        output: {
          entryFileNames: ({ name }) => (name === "sw" ? "sw.js" : "assets/[name]-[hash].js"),
        },
      },
    },
  }),
);
