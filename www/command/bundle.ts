// Joins a visitor's file and all that it imports into one module, as a bundler for browsers does.
import { existsSync, realpathSync } from "node:fs";
import { SourceMap } from "node:module";
import { extname, resolve } from "node:path";
import querystring from "node:querystring";
import type { BuildFailure, Loader, Message, Plugin } from "esbuild";
import { grouped } from "../core/dom";
import { LIMITS, type Program, type SourceLocation } from "../your-loop/program";
import { CodeFailure } from "../your-loop/protocol";
import { readSource, textOf, utf16Of } from "./source-file";

export const LOADERS: Record<string, Loader> = {
  ".json": "json",
  ".ts": "ts",
  ".mts": "ts",
  ".cts": "ts",
  ".tsx": "tsx",
  ".jsx": "jsx",
};
const JAVASCRIPT = /\.[cm]?js$/;
/** Styles, pictures, sounds, fonts, shaders and models. A loop does not need what is in them. */
const ASSET =
  /\.(s?css|png|jpe?g|gif|webp|avif|svg|mp3|ogg|wav|m4a|mp4|webm|ttf|otf|woff2?|glsl|wgsl|vert|frag|gltf|glb)$/i;

/** A `require` may be in a branch that a browser never takes, so one that finds nothing fails only if it is run. */
const REQUIRE = 'const require = (name) => { throw new Error("Cannot find module " + name); };';

export async function bundle(path: string, file: string): Promise<Program> {
  const files: string[] = [];
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: [resolve(path)],
    bundle: true,
    format: "esm",
    // Without an export the bundle would run as a script, and so not in strict mode.
    banner: { js: `export {}; ${REQUIRE}` },
    // Packages from the days of Browserify use the first, and games built with Vite the second.
    define: { global: "globalThis", "import.meta.env": "{}" },
    plugins: [packages, visitorsFiles(files)],
    sourcemap: "external",
    sourcesContent: false,
    // Nothing is written, but the map names its sources from here.
    outdir: realpathSync("."),
    write: false,
    logLevel: "silent",
  }).catch((failure: Error & Partial<BuildFailure>) => {
    throw failure.errors?.[0] ? errorOf(failure.errors[0]) : failure;
  });
  const output = (extension: string) => outputFiles.find((each) => extname(each.path) === extension)?.text ?? "";
  const code = output(".js");
  return { code, file, files, sourceOf: sourceFinder(code, output(".map")) };
}

/** Leaves nothing to be imported later. */
const packages: Plugin = {
  name: "packages",
  setup(build) {
    const AGAIN = Symbol("esbuild's own search");
    build.onResolve({ filter: /^[^.]/ }, async ({ path, kind, importer, resolveDir, pluginData }) => {
      if (pluginData === AGAIN || kind === "entry-point") return undefined;
      const { errors, external } = await build.resolve(path, { kind, importer, resolveDir, pluginData: AGAIN });
      if (errors.length === 0 && !external) return undefined;
      if (kind === "require-call") return { external: true };
      return { errors: [{ text: `"${path}" was not found, as a file or as a package for browsers.` }] };
    });
  },
};

/** Holds the files to the limit, and adds their paths to `files`. */
const visitorsFiles = (files: string[]): Plugin => ({
  name: "visitors-files",
  setup(build) {
    let total = 0;
    build.onLoad({ filter: /^/, namespace: "file" }, ({ path }) => {
      // A package's `browser` field can switch a module off. esbuild then makes it empty, unless it is given the contents.
      if (!existsSync(path)) return undefined;
      files.push(path);
      if (ASSET.test(path)) return { contents: 'export default "";', loader: "js" };
      const [bytes, loader] = [readSource(path), LOADERS[extname(path)]];
      total += bytes.length;
      if (total > LIMITS.sourceBytes) throw new CodeFailure({ cause: "size", detail: grouped(total) });
      const isReadable = !utf16Of(bytes) && (loader || JAVASCRIPT.test(path));
      return isReadable ? undefined : { contents: textOf(bytes), loader: loader ?? "js" };
    });
  },
});

/** `detail` is what a plugin threw, if one did. */
function errorOf({ text, location, detail }: Message): Error {
  if (detail instanceof Error) return detail;
  return new Error(location ? `${location.file}:${location.line}: ${text}` : text);
}

/** The map of a large bundle is slow to read, and is needed only after an error. */
function sourceFinder(code: string, mapText: string): (line: number) => SourceLocation | undefined {
  let read: { map: SourceMap; lines: string[] } | undefined;
  return (line) => {
    read ??= { map: new SourceMap(JSON.parse(mapText)), lines: code.split("\n") };
    const entry = read.map.findEntry(line - 1, read.lines[line - 1]?.search(/\S/) ?? 0);
    // For a line of esbuild's own, the nearest entry is that of an earlier line.
    if (!("originalLine" in entry) || entry.generatedLine !== line - 1) return undefined;
    return { file: querystring.unescape(entry.originalSource), line: entry.originalLine + 1 };
  };
}
