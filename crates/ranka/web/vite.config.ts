import { defineConfig } from "vite";

// Only `dependencies` may be imported here: the binary's build installs nothing else.
export default defineConfig({
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  build: {
    target: "es2022",
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    // three.js is one large chunk, loaded on demand.
    chunkSizeWarningLimit: 800,
  },
});
