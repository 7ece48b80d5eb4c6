// Bundles www/ into dist/.
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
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

/**
 * Leaves the tools and each translation in a file of its own, which is fetched when it is first needed.
 * @type {esbuild.Plugin}
 */
const lazyParts = {
  name: "lazy-parts",
  setup(build) {
    build.onResolve({ filter: /^\.\/tools$|\/lang\/.+\.json$/ }, ({ path }) => ({
      path: `./looplab-${basename(path, ".json")}.js`,
      external: true,
    }));
  },
};

/**
 * What an embedded figure downloads.
 * @type {esbuild.BuildOptions}
 */
const lean = {
  ...common,
  define: { ...common.define, WASM_FILE: '"looplab.wasm"' },
  plugins: [shadowStyles, lazyParts, swap(/build\/tools\/looplab\.js$/, "build/figure/looplab.js")],
};

/**
 * A classic script with the wasm inside, because `file://` can fetch neither wasm nor modules.
 * @type {esbuild.BuildOptions}
 */
const standalone = {
  ...common,
  format: "iife",
  globalName: "looplab",
  // It may be read with any page's encoding.
  charset: "ascii",
  loader: { ".wasm": "binary" },
  plugins: [
    shadowStyles,
    swap(/\/wasm-source$/, "www/core/wasm-inside.ts"),
    swap(/^wasm-bytes$/, "build/tools/looplab_bg.wasm"),
  ],
};

/** @param {string[]} languages */
export async function bundle(languages) {
  const translations = languages.map((tag) => ({ in: `www/lang/${tag}.json`, out: `looplab-${tag}` }));
  const pages = { page: "www/page/main.ts", embed: "www/page/iframe.ts" };
  await Promise.all([
    esbuild.build({ ...lean, entryPoints: { looplab: "www/index.ts" } }),
    esbuild.build({ ...common, entryPoints: { "looplab-tools": "www/tools.ts" } }),
    esbuild.build({ ...common, entryPoints: translations }),
    esbuild.build({ ...standalone, entryPoints: { "looplab-standalone": "www/index.ts" } }),
    esbuild.build({ ...common, entryPoints: pages, splitting: true, chunkNames: "page-[hash]" }),
    esbuild.build({ ...common, entryPoints: ["www/page/page.css"] }),
    esbuild.build({ ...common, entryPoints: { cli: "www/cli/main.ts" }, platform: "node", minify: false }),
  ]);
}
