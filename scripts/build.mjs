// Writes dist/: a static site that is also the package.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { bundle } from "./bundle.mjs";
import { courseModule, readLessons } from "./lessons.mjs";
import { run } from "./shell.mjs";
import { figureTables, loadBuiltCore } from "./tables.mjs";

export async function build() {
  buildWasm("figure", "--no-default-features");
  buildWasm("tools");
  const core = await loadBuiltCore();
  const lessons = readLessons();
  writeFileSync("build/course.js", courseModule(lessons));
  const languages = readdirSync("www/lang").map((file) => basename(file, ".json"));
  writeFileSync("build/languages.js", languagesModule(languages));
  writeFileSync("build/catalogue.json", core.catalogue());
  writeFileSync("build/tables.json", JSON.stringify(figureTables(core, lessons)));

  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist");
  await bundle(languages);
  cpSync("build/figure/looplab_bg.wasm", "dist/looplab.wasm");
  cpSync("build/tools/looplab_bg.wasm", "dist/looplab-tools.wasm");
  cpSync("index.html", "dist/index.html");
  cpSync("www/embed.html", "dist/embed.html");
  cpSync("www/examples", "dist/examples", { recursive: true });
  writeTypes();
}

/** @param {string[]} tags */
function languagesModule(tags) {
  const entries = tags.map((tag) => {
    const { name } = JSON.parse(readFileSync(`www/lang/${tag}.json`, "utf8"));
    return `${JSON.stringify(tag)}: { name: ${JSON.stringify(name)}, load: () => import("../www/lang/${tag}.json") }`;
  });
  return `export const translations = { ${entries.join(", ")} };\n`;
}

/** The public types as one file, which resolves the same under every `moduleResolution`. */
function writeTypes() {
  run(
    "tsc",
    "--noEmit",
    "false",
    "--noCheck",
    "--declaration",
    "--emitDeclarationOnly",
    "--rootDir",
    ".",
    "--outDir",
    "build/types",
  );
  const parts = ["api", "element/interface"].map((name) => readFileSync(`build/types/www/${name}.d.ts`, "utf8"));
  writeFileSync("dist/looplab.d.ts", parts.join("").replace(/^import .*\n/gm, ""));
}

/**
 * wasm-pack runs its optimiser even when nothing changed, so a hash of the source decides whether to call it.
 * @param {string} name
 * @param {string[]} cargoFlags
 */
function buildWasm(name, ...cargoFlags) {
  const sources = readdirSync("src", { recursive: true, encoding: "utf8" }).map((file) => join("src", file));
  const hash = createHash("sha256");
  for (const file of ["Cargo.toml", "Cargo.lock", "build.rs", ...sources.sort()]) {
    if (!statSync(file).isFile()) continue;
    const text = readFileSync(file, "utf8");
    hash.update(file + (file.endsWith(".md") ? /^scenario: .*/m.exec(text) : text));
  }
  const [stamp, digest] = [`build/${name}/source.sha256`, hash.digest("hex")];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  const options = ["--target", "web", "--mode", "no-install", "--no-pack", "--out-dir", `build/${name}`];
  run("wasm-pack", "--log-level", "warn", "build", ...options, "--", "--locked", ...cargoFlags);
  writeFileSync(stamp, digest);
}
