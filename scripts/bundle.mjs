// Bundles www/ into dist/.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import * as esbuild from "esbuild";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));

/**
 * The element adopts its style sheet as text, which a strict Content Security Policy allows.
 * @type {esbuild.Plugin}
 */
const shadowStyles = {
  name: "shadow-styles",
  setup(build) {
    build.onLoad({ filter: /element[\\/].*\.css$/ }, async ({ path }) => {
      const { code } = await esbuild.transform(readFileSync(path), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    });
  },
};

/** @type {esbuild.BuildOptions} */
const common = {
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "safari16.4"],
  charset: "utf8",
  outdir: "dist",
  logLevel: "warning",
  define: { VERSION: JSON.stringify(version), WASM_FILE: '"looplab-tools.wasm"' },
  plugins: [shadowStyles],
};

/**
 * Bundles `path` wherever something that matches `filter` is imported.
 * @param {RegExp} filter
 * @param {string} path
 * @returns {esbuild.Plugin}
 */
const swap = (filter, path) => ({
  name: "swap",
  setup: (build) => build.onResolve({ filter }, () => ({ path: resolve(path) })),
});

/** @type {esbuild.BuildOptions} */
const lean = {
  ...common,
  define: { ...common.define, WASM_FILE: '"looplab.wasm"' },
  plugins: [shadowStyles, swap(/build\/tools\/looplab\.js$/, "build/figure/looplab.js")],
};

export async function bundle() {
  await Promise.all([
    esbuild.build({ ...lean, entryPoints: { looplab: "www/index.ts" } }),
    esbuild.build({ ...common, entryPoints: { page: "www/page/main.ts" }, splitting: true, chunkNames: "page-[hash]" }),
    esbuild.build({ ...common, entryPoints: ["www/page/page.css"] }),
    esbuild.build({ ...common, entryPoints: { cli: "www/cli/main.ts" }, platform: "node", minify: false }),
  ]);
}
