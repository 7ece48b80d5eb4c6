// Reads a visitor's file from disk as a program for the sandbox, with all that it imports bundled in by esbuild.
import { readFileSync, realpathSync, statSync } from "node:fs";
import { SourceMap } from "node:module";
import { extname, relative, resolve } from "node:path";
import querystring from "node:querystring";
import type { BuildFailure, Loader, Message, Plugin } from "esbuild";
import { grouped } from "../core/dom";
import { LoopError, locate } from "../your-loop/failures";
import { LIMITS, type Program, type SourceLocation, sizeFailure } from "../your-loop/program";
import { CodeFailure } from "../your-loop/protocol";
import { hasImports } from "../your-loop/worker/instrument";

/** Any other file is taken to be JavaScript. */
const LOADERS: Record<string, Loader> = { ".json": "json", ".ts": "ts", ".mts": "ts", ".cts": "ts", ".tsx": "tsx" };

/** A `require` may be in a branch that a browser never takes, so one that finds nothing fails only if it is run. */
const REQUIRE = 'const require = (name) => { throw new Error("Cannot find module " + name); };';

export async function readProgram(path: string): Promise<Program> {
  const program = { code: readText(path), file: relative(".", path) };
  try {
    // Bundling moves declarations about. A script that needs none runs as written, just as it does on the page.
    return extname(path) in LOADERS || hasImports(program.code) ? await bundle(path, program.file) : program;
  } catch (error) {
    throw error instanceof CodeFailure ? new LoopError(error.failure, locate(error.failure, program)) : error;
  }
}

function readText(path: string): string {
  const [status, file] = [statSync(path, { throwIfNoEntry: false }), relative(".", path)];
  if (!status || status.isDirectory()) throw new Error(`There is no file "${file}".`);
  if (status.size > LIMITS.sourceBytes) throw new LoopError({ cause: "size", detail: grouped(status.size) }, { file });
  const bytes = readFileSync(path);
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes).replace(/^#!.*/, "");
}

async function bundle(path: string, file: string): Promise<Program> {
  const [texts, files]: [string[], string[]] = [[], []];
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: [resolve(path)],
    bundle: true,
    format: "esm",
    // Without an export the bundle would run as a script, and so not in strict mode.
    banner: { js: `export {}; ${REQUIRE}` },
    plugins: [visitorsFiles(texts, files)],
    sourcemap: "external",
    sourcesContent: false,
    // Nothing is written, but the map names its sources from here.
    outdir: realpathSync("."),
    write: false,
    logLevel: "silent",
  }).catch((failure: Error & Partial<BuildFailure>) => {
    throw failure.errors?.[0] ? errorOf(failure.errors[0]) : failure;
  });
  const tooLarge = sizeFailure(texts);
  if (tooLarge) throw new CodeFailure(tooLarge);
  const output = (extension: string) => outputFiles.find((each) => extname(each.path) === extension)?.text ?? "";
  const code = output(".js");
  return { code, file, files, sourceOf: (line) => sourceOf(line, code, new SourceMap(JSON.parse(output(".map")))) };
}

/** Reads each file within the limits and adds its text to `texts` and its path to `files`, the first file first. Nothing is left to import later. */
const visitorsFiles = (texts: string[], files: string[]): Plugin => ({
  name: "visitors-files",
  setup(build) {
    const AGAIN = Symbol("esbuild's own search");
    build.onResolve({ filter: /^/ }, async ({ path, kind, importer, resolveDir, pluginData }) => {
      if (pluginData === AGAIN || kind === "entry-point") return undefined;
      const { errors, external } = await build.resolve(path, { kind, importer, resolveDir, pluginData: AGAIN });
      if (errors.length === 0 && !external) return undefined;
      if (kind === "require-call") return { external: true };
      return { errors: [{ text: `"${path}" was not found, as a file or as a package for browsers.` }] };
    });
    build.onLoad({ filter: /^/, namespace: "file" }, ({ path }) => {
      const contents = readText(path);
      texts.push(contents);
      files.push(path);
      return { contents, loader: LOADERS[extname(path)] ?? "js" };
    });
  },
});

/** `detail` is what the plugin threw, if it did. */
function errorOf({ text, location, detail }: Message): Error {
  if (detail instanceof Error) return detail;
  return new Error(location ? `${location.file}:${location.line}: ${text}` : text);
}

function sourceOf(line: number, code: string, map: SourceMap): SourceLocation | undefined {
  const column = code.split("\n")[line - 1]?.search(/\S/) ?? 0;
  const entry = map.findEntry(line - 1, column);
  // For a line of esbuild's own, the nearest entry is that of an earlier line.
  if (!("originalLine" in entry) || entry.generatedLine !== line - 1) return undefined;
  return { file: querystring.unescape(entry.originalSource), line: entry.originalLine + 1 };
}
