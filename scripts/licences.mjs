// Prints the licences of the libraries in a build: `node scripts/licences.mjs PACKAGE TARGET`.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = join(dirname(fileURLToPath(import.meta.url)), "..");
const WEB = join(ROOT, "crates/ranka/web");
/** Those whose code is in the page. Vite's is only its loader of chunks. */
const IN_THE_PAGE = ["preact", "@preact/signals", "@preact/signals-core", "three", "vite"];
const NOTICE = /^(licen[cs]e|copying|copyright|notice|unlicense)/i;

const [own, target] = process.argv.slice(2);
if (!target) throw new Error("usage: node scripts/licences.mjs PACKAGE TARGET");

const cargo = (...words) =>
  execFileSync("cargo", [...words, "--locked"], { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 28 });

function notices(folder) {
  return readdirSync(folder)
    .filter((name) => NOTICE.test(name))
    .sort()
    .map((name) => join(folder, name))
    .flatMap((path) =>
      statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : [path],
    )
    .map((path) => readFileSync(path, "utf8").replaceAll("\r", "").trim());
}

function crates() {
  const edges = ["--edges", "normal,no-proc-macro", "--prefix", "none", "--format", "{p}"];
  const tree = cargo("tree", "--package", own, "--target", target, ...edges);
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ").trim()));
  const all = JSON.parse(cargo("metadata", "--format-version=1", "--filter-platform", target));
  return all.packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, texts: notices(dirname(crate.manifest_path)) }));
}

function packages() {
  if (!existsSync(join(WEB, "node_modules/vite"))) execSync("npm ci --no-audit --no-fund", { cwd: WEB });
  return IN_THE_PAGE.map((name) => {
    const folder = join(WEB, "node_modules", name);
    const { version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    // Vite's file goes on to the libraries of its own tools, which are not in the page.
    const texts = notices(folder).map((text) => text.split("\n# Licenses of bundled")[0].trim());
    return { name, version, license, texts };
  });
}

const libraries = [...crates(), ...packages()];
const usersOf = new Map();
console.log("Ranka holds Rust's standard library (MIT OR Apache-2.0) and these. Their texts follow.\n");
for (const { name, version, license, texts, authors = [] } of libraries) {
  if (!license && texts.length === 0) throw new Error(`${name} ${version} states no licence`);
  const credit = texts.length > 0 ? "" : `; it comes with no text. ${authors.join(", ")}`;
  console.log(`${name} ${version}: ${license ?? "see its text"}${credit}`.trim());
  for (const text of texts) usersOf.set(text, [...(usersOf.get(text) ?? []), `${name} ${version}`]);
}
for (const [text, users] of usersOf) console.log(`\n${"=".repeat(80)}\n${users.join(", ")}\n\n${text}`);
