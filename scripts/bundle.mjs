// Bundles www/ into dist/.
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import * as esbuild from "esbuild";
import { minify } from "terser";

const { version, dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** The folders of the packages whose code has gone into a bundle. Pagefind writes its own. */
const bundledPackages = new Set(["node_modules/pagefind"]);

/**
 * @param {esbuild.BuildOptions} options
 * @returns {Promise<esbuild.BuildResult<{ metafile: true }>>}
 */
async function buildNoting(options) {
  const result = await esbuild.build({ ...options, metafile: true });
  for (const file of Object.keys(result.metafile.inputs))
    for (const folder of file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/g) ?? []) bundledPackages.add(folder);
  return result;
}

/** Their licences ask to be passed on with them. */
function writeLicences() {
  const notices = [...bundledPackages].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder, { recursive: true, encoding: "utf8" }).find(
      (each) => /^licen[cs]e/i.test(each) && statSync(`${folder}/${each}`).isFile(),
    );
    return `${name} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
  });
  writeFileSync("dist/looplab-licences.txt", notices.join("\n\n"));
}

/**
 * The element adopts its style sheet as text, which a strict Content Security Policy allows. A game's report carries its own.
 * @type {esbuild.Plugin}
 */
const shadowStyles = {
  name: "shadow-styles",
  setup(build) {
    build.onLoad({ filter: /www[\\/](element|game)[\\/].*\.css$/ }, async ({ path }) => {
      const { code } = await esbuild.transform(readFileSync(path), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    });
  },
};

/** @param {string} build */
const wasmBytes = (build) => String(statSync(`build/${build}/looplab_bg.wasm`).size);

/**
 * Scripts that run in another page or file, and so are imported as text.
 * @type {Record<string, string>}
 */
const INLINED_SCRIPTS = {
  "probe-source": "www/game/probe/main.ts",
  "preparer-source": "www/game/frame/preparer.ts",
  "frame-source": "www/game/frame/inside/main.ts",
  "frame-worker-source": "www/game/frame/inside/worker-main.ts",
  "report-source": "www/game/report/main.ts",
};

/**
 * The frame passes a game's own `import()` on to the browser, options and all.
 * @type {esbuild.BuildOptions}
 */
const PASSING_IMPORTS_ON = {
  supported: { "import-attributes": true },
  logOverride: { "unsupported-dynamic-import": "silent" },
};

/** Those that share their globals with a game's scripts. */
const BESIDE_A_GAME = ["probe-source", "frame-source", "frame-worker-source"];

/**
 * A game may have a `Map` or a `Text` of its own, so the script takes the browser's classes before the game runs.
 * A word that is no class only costs a name.
 * @param {string} code
 */
const keepingClasses = (code) =>
  `"use strict";{const{${[...new Set(code.match(/\b[A-Z]\w\w+/g))]}}=globalThis;${code}}`;

/** @type {esbuild.Plugin} */
const inlinedScripts = {
  name: "inlined-scripts",
  setup(build) {
    build.onResolve({ filter: /-source$/ }, ({ path }) =>
      path in INLINED_SCRIPTS ? { path, namespace: "inlined" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "inlined" }, async ({ path }) => {
      const entryPoints = [INLINED_SCRIPTS[path] ?? ""];
      // It may be read with any page's encoding.
      const options = { ...common, entryPoints, write: false, charset: /** @type {const} */ ("ascii") };
      const { outputFiles } = await buildNoting({ ...options, ...PASSING_IMPORTS_ON, format: "iife" });
      const code = outputFiles?.[0]?.text ?? "";
      return { contents: BESIDE_A_GAME.includes(path) ? keepingClasses(code) : code, loader: "text" };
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
  define: {
    VERSION: JSON.stringify(version),
    WASM_FILE: '"looplab-tools.wasm"',
    WASM_BYTES: wasmBytes("tools"),
    IS_FIGURE_CORE: "false",
  },
  plugins: [shadowStyles, inlinedScripts],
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

/** Each is a whole script. Split off as chunks, they would cut the pages' shared code into many small requests. */
const STANDING_ALONE = {
  panel: "www/element/code/panel.ts",
  "code-runner": "www/element/code-runner.ts",
  direction: "www/element/direction/index.ts",
  fullscreen: "www/element/fullscreen.ts",
  gif: "www/api/pictures/gif.ts",
};

/**
 * Leaves those, the tools, the full core and each translation in a file of its own, which is fetched when first needed.
 * @type {esbuild.Plugin}
 */
const lazyParts = {
  name: "lazy-parts",
  setup(build) {
    build.onResolve(
      { filter: /\/(tools|full|panel|code-runner|direction|fullscreen|gif|lang\/.+\.json)$/ },
      ({ path, kind }) =>
        kind === "dynamic-import" ? { path: `./looplab-${basename(path, ".json")}.js`, external: true } : undefined,
    );
  },
};

/**
 * What an embedded figure downloads.
 * @type {esbuild.BuildOptions}
 */
const figure = {
  ...common,
  define: { ...common.define, WASM_FILE: '"looplab.wasm"', WASM_BYTES: wasmBytes("figure"), IS_FIGURE_CORE: "true" },
  plugins: [
    shadowStyles,
    lazyParts,
    swap(/build\/tools\/looplab\.js$/, "build/figure/looplab.js"),
    swap(/build\/tables\.json$/, "build/plain-tables.json"),
  ],
};

/**
 * Every scene and tool, built for size.
 * @type {esbuild.BuildOptions}
 */
const full = {
  ...common,
  define: { ...common.define, WASM_FILE: '"looplab-full.wasm"', WASM_BYTES: wasmBytes("full") },
  plugins: [shadowStyles, lazyParts, swap(/build\/tools\/looplab\.js$/, "build/full/looplab.js")],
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
  define: { ...common.define, "import.meta.url": "scriptUrl" },
  inject: ["www/core/script-url.ts"],
  plugins: [
    shadowStyles,
    swap(/\/wasm-source$/, "www/core/wasm-inside.ts"),
    swap(/^wasm-bytes$/, "build/tools/looplab_bg.wasm"),
  ],
};

/**
 * Bundles pages that share a wasm, and returns the files that each needs, its own script first.
 * @param {esbuild.BuildOptions} options
 * @param {string[]} names
 * @returns {Promise<Record<string, string[]>>}
 */
async function bundlePages(options, names) {
  const entryPoints = names.map((name) => ({ in: `www/site/pages/${name}.ts`, out: `page-${name}` }));
  const split = { splitting: true, chunkNames: "page-[hash]" };
  const { outputs } = (await buildNoting({ ...options, ...split, entryPoints })).metafile;
  /** @type {(file: string) => string[]} */
  const needs = (file) => [
    basename(file),
    ...(outputs[file]?.imports ?? []).filter(({ external }) => !external).flatMap(({ path }) => needs(path)),
  ];
  const wasm = JSON.parse(options.define?.WASM_FILE ?? "");
  return Object.fromEntries(names.map((name) => [name, [...new Set(needs(`dist/page-${name}.js`)), wasm]]));
}

/** The start of the library's call from QuickJS to the host, up to where it would await the host's answer. */
const AWAITING_CALL =
  /withScopeMaybeAsync\(this,function\*\(awaited,scope\)(\{let thisHandle=.+?)yield\*awaited(?=\(fn\.apply)/;

/**
 * The library makes two generator functions for each call to the host, in case the host is async. Ours never is,
 * and making them took half the time of a check.
 * @type {esbuild.Plugin}
 */
const plainHostCalls = {
  name: "plain-host-calls",
  setup(build) {
    let isPatched = false;
    build.onLoad({ filter: /quickjs-emscripten-core.+\.mjs$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      isPatched ||= AWAITING_CALL.test(source);
      return { contents: source.replace(AWAITING_CALL, "withScope((scope)=>$1") };
    });
    build.onEnd(() => ({
      errors: isPatched ? [] : [{ text: "quickjs-emscripten-core has changed. Update or remove plainHostCalls." }],
    }));
  },
};

/** The worker is one classic script, so that any page, on any origin, and Node can all start it. */
async function bundleEngine() {
  const script = { ...common, format: /** @type {const} */ ("iife") };
  const entryPoints = ["www/your-loop/worker/guest/install.ts"];
  const { outputFiles } = await buildNoting({ ...script, entryPoints, globalName: "guest", write: false });
  writeFileSync("build/guest.txt", outputFiles?.[0]?.text ?? "");
  await buildNoting({
    ...script,
    entryPoints: { "looplab-worker": "www/your-loop/worker/main.ts" },
    // QuickJS's glue would look for its wasm there, but it is handed one.
    define: { "import.meta.url": '"file:///"' },
    plugins: [plainHostCalls, swap(/^guest-source$/, "build/guest.txt")],
  });
  cpSync("node_modules/@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm", "dist/looplab-quickjs.wasm");
}

/** A second minifier takes 4% off the script that the download's budget counts. */
async function bundleFigure() {
  await buildNoting({ ...figure, entryPoints: { looplab: "www/index.ts" } });
  const { code = "" } = await minify(readFileSync("dist/looplab.js", "utf8"), {
    module: true,
    compress: { passes: 3 },
  });
  writeFileSync("dist/looplab.js", code);
}

/**
 * Returns what the site's pages must say of their scripts.
 * @param {string[]} languages
 */
export async function bundle(languages) {
  const translations = languages.map((tag) => ({ in: `build/lang/${tag}.json`, out: `looplab-${tag}` }));
  const tools = { ...common, plugins: [shadowStyles, inlinedScripts, lazyParts] };
  const [forReading, forWork, redirect] = await Promise.all([
    bundlePages(full, ["front", "lesson", "contents", "play", "embedding", "wall", "symptom", "search", "keys"]),
    bundlePages(tools, ["sandbox", "frames", "your-loop", "your-game", "atlas-lesson"]),
    buildNoting({ ...tools, write: false, entryPoints: ["www/site/shell/redirect.ts"] }),
    bundleFigure(),
    bundleEngine(),
    buildNoting({ ...full, entryPoints: { "looplab-full": "www/core/full.ts" } }),
    buildNoting({ ...common, entryPoints: { "looplab-tools": "www/api/tools.ts" } }),
    buildNoting({ ...common, entryPoints: STANDING_ALONE, entryNames: "looplab-[name]" }),
    buildNoting({ ...common, entryPoints: translations }),
    buildNoting({ ...standalone, entryPoints: { "looplab-standalone": "www/index.ts" } }),
    buildNoting({ ...tools, entryPoints: { embed: "www/site/pages/iframe.ts" } }),
    buildNoting({ ...common, entryPoints: ["www/site/shell/page.css"] }),
    buildNoting({
      ...common,
      entryPoints: { cli: "www/command/main.ts" },
      platform: "node",
      external: Object.keys(dependencies),
      minify: false,
    }),
  ]);
  writeLicences();
  return { entries: { ...forReading, ...forWork }, redirect: `(()=>{${redirect.outputFiles?.[0]?.text.trim()}})()` };
}

/** Returns the path of a module that Node can run. */
export async function bundleSiteWriter() {
  await buildNoting({
    ...common,
    define: { ...common.define, WASM_FILE: '"tools/looplab_bg.wasm"' },
    entryPoints: { site: "www/site/writer/main.ts" },
    outdir: "build",
    platform: "node",
    packages: "external",
    plugins: [shadowStyles, lazyParts],
    minify: false,
  });
  return "build/site.js";
}
