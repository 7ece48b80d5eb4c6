// Writes dist/: a static site that is also the package.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { readCures } from "./cures.mjs";
import { checksOf, lessonsModule, readLessons, readStory, readSymptoms } from "./lessons.mjs";
import { parseListing, readListings } from "./listings.mjs";
import { TARGET } from "./setup.mjs";
import { outputOf, run, TaskError } from "./shell.mjs";
import { nameByLikeness, numberImports } from "./squeeze.mjs";
import { digestOf, filesUnder, unlessUpToDate } from "./stamps.mjs";
import { scriptStrings } from "./strings.mjs";
import { figureTables, loadBuiltCore, plainTables } from "./tables.mjs";

/** Even when it is asked for size, the compiler copies code about in these ways. They are 2 KB of the gzip. */
const NO_COPYING = ["-enable-pre=false", "-disable-lsr", "-disable-licm-promotion", "-inline-threshold=0"];

/** wasm-opt's passes. */
const FOR_SIZE = [
  ...["--flatten", "--rereloop", "-Oz", "--gufa", "-Oz", "--flatten", "--rereloop", "-Oz"],
  // The lowest addresses are the far end of a stack that is never that deep.
  ...["--low-memory-unused", "--zero-filled-memory"],
  // Inlining makes the file shorter but the gzip 5 KB longer.
  ...["--always-inline-max-function-size=2", "--one-caller-inline-max-function-size=10"],
  "--reorder-functions-by-name",
];
// The compiler keeps rare paths out of line on purpose; putting them back costs a fifth of the speed.
const FOR_SPEED = ["-O3", "--one-caller-inline-max-function-size=10"];
const RUST_SETTINGS = ["Cargo.toml", "Cargo.lock", "build.rs"];
const SITE_SETTINGS = ["index.html", "package.json", "package-lock.json", "tsconfig.json"];
const DIST_STAMP = "build/dist.sha256";
const FEATURES = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int"];

/** @param {{ isQuick: boolean }} options A quick build's wasm is neither small nor fast. */
export async function build({ isQuick }) {
  const address = siteAddress();
  const inputs = [...["src", "www", "scripts"].flatMap(filesUnder), ...RUST_SETTINGS, ...SITE_SETTINGS];
  if (!existsSync("dist/cli.js")) rmSync(DIST_STAMP, { force: true });
  await unlessUpToDate(DIST_STAMP, digestOf(inputs, { address, isQuick }), () => buildAll(address, isQuick));
}

/**
 * @param {string | undefined} address
 * @param {boolean} isQuick
 */
async function buildAll(address, isQuick) {
  const small = ["--", ...NO_COPYING.map((flag) => `-Cllvm-args=${flag}`)];
  await buildWasm("figure", isQuick ? undefined : { flags: small, passes: FOR_SIZE });
  await buildWasm("full", isQuick ? undefined : { flags: small, passes: FOR_SIZE });
  await buildWasm(
    "tools",
    isQuick ? undefined : { flags: ["--config", "profile.release.opt-level=3"], passes: FOR_SPEED },
  );
  const core = await loadBuiltCore();
  const lessons = readLessons();
  writeTexts(lessons.filter((lesson) => lesson.chapter));
  const catalogue = core.catalogue();
  writeFileSync("build/catalogue.json", JSON.stringify(catalogue));
  writeFileSync("build/listings.json", JSON.stringify(readListings(catalogue.loops, catalogue.netcodes)));
  const tables = figureTables(core, await loadBuiltCore("figure"), lessons);
  writeFileSync("build/tables.json", JSON.stringify(tables));
  writeFileSync("build/plain-tables.json", JSON.stringify(plainTables(tables)));
  const translations = readTranslations();
  writeTranslations(translations);

  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist");
  // Imported late: it reads the wasm's sizes.
  const { bundle, bundleSiteWriter } = await import("./bundle.mjs");
  const bundled = await bundle(Object.keys(translations));
  cpSync("build/figure/looplab_bg.wasm", "dist/looplab.wasm");
  cpSync("build/full/looplab_bg.wasm", "dist/looplab-full.wasm");
  cpSync("build/tools/looplab_bg.wasm", "dist/looplab-tools.wasm");
  cpSync("www/site/writer/html/embed.html", "dist/embed.html");
  const { writeSite } = await import(pathToFileURL(await bundleSiteWriter()).href);
  writeFileSync("build/site-strings.json", JSON.stringify(await writeSite({ address, ...bundled }, translations)));
  writeTypes();
  writeArchive();
}

/**
 * What the site says, for its writer, and the rules that keep it true, for its pages.
 * @param {import("./lessons.mjs").LessonSource[]} course
 */
function writeTexts(course) {
  const [story, symptoms] = [readStory(), readSymptoms()];
  writeFileSync("build/course.js", lessonsModule({ course, story, symptoms }, true));
  writeFileSync("build/rules.js", lessonsModule({ course, story }, false));
  writeFileSync("build/symptom-rules.js", lessonsModule({ symptoms }, false));
  const outlines = symptoms.map((each) => ({ id: each.id, title: each.fields.title, checks: checksOf(each) }));
  writeFileSync("build/symptoms.json", JSON.stringify(outlines));
  writeFileSync("build/cures.json", JSON.stringify(readCures()));
  const answer = parseListing(readFileSync("www/site/parts/story/answer.html", "utf8"));
  writeFileSync("build/answer.json", JSON.stringify(answer));
}

/** All that a tag or an iframe may fetch, for authors to put on their own site. */
function writeArchive() {
  const files = readdirSync("dist").filter((file) => /^(looplab(?!-standalone|\.d\.ts)|embed\.|page\.css)/.test(file));
  const folder = Object.fromEntries(files.map((file) => [file, readFileSync(`dist/${file}`)]));
  writeFileSync("dist/embed-files.zip", zipSync({ looplab: folder }));
}

/** Where the site will be published. Previews of links need it, because they take no relative address. */
function siteAddress() {
  const given = process.env.LOOPLAB_SITE;
  if (!given) return undefined;
  if (!/^https?:\/\/[^?#]+$/.test(given) || !URL.canParse(given))
    throw new TaskError(`LOOPLAB_SITE: "${given}" is not a site's address. Use one like https://example.org/looplab/.`);
  return new URL(given).href.replace(/\/?$/, "/");
}

/** @typedef {Record<string, { name: string, words: Record<string, string> }>} Translations */

/** @returns {Translations} */
const readTranslations = () =>
  Object.fromEntries(
    readdirSync("www/lang").map((file) => [
      basename(file, ".json"),
      JSON.parse(readFileSync(`www/lang/${file}`, "utf8")),
    ]),
  );

/**
 * Scripts download only the words that they say themselves. The rest are in the pages.
 * @param {Translations} translations
 */
function writeTranslations(translations) {
  const wanted = scriptStrings();
  mkdirSync("build/lang", { recursive: true });
  const entries = Object.entries(translations).map(([tag, { name, words }]) => {
    const own = Object.fromEntries(wanted.map((text) => [text, words[text]]));
    writeFileSync(`build/lang/${tag}.json`, JSON.stringify({ words: own }));
    return `${JSON.stringify(tag)}: { name: ${JSON.stringify(name)}, load: () => import("./lang/${tag}.json") }`;
  });
  writeFileSync("build/languages.js", `export const translations = { ${entries.join(", ")} };\n`);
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
  const parts = ["types", "api/index", "element/interface"].map((name) =>
    readFileSync(`build/types/www/${name}.d.ts`, "utf8"),
  );
  writeFileSync("dist/looplab.d.ts", parts.join("").replace(/^import .*\n/gm, ""));
}

/** @typedef {{ flags: string[], passes: string[] }} Tuning For Cargo and for wasm-opt. */

/**
 * @param {string} name
 * @param {Tuning} [tuning]
 */
function buildWasm(name, tuning) {
  // Of a lesson, the wasm has only the scenario and the topic of its verdicts.
  const scenarios = readLessons().map(({ id, fields }) => [id, fields.scenario, fields.verdict]);
  const sources = [...RUST_SETTINGS, ...filesUnder("src").filter((path) => path.endsWith(".rs"))];
  return unlessUpToDate(`build/${name}/source.sha256`, digestOf(sources, { tuning, scenarios }), () =>
    compileWasm(name, tuning),
  );
}

/**
 * @param {string} name
 * @param {Tuning} [tuning]
 */
function compileWasm(name, tuning) {
  // Not wasm-pack: it also builds the rlib, and Cargo then skips link-time optimisation.
  const target = ["--lib", "--crate-type", "cdylib", "--target", TARGET];
  const [profile, features] = [tuning ? "release" : "quick", ["--no-default-features", `--features=${name}`]];
  run("cargo", "rustc", "--profile", profile, "--locked", ...target, ...features, ...(tuning?.flags ?? []));
  const { target_directory: folder } = JSON.parse(outputOf("cargo", "metadata", "--no-deps", "--format-version=1"));
  // The loader finds the wasm itself; a second guess in the glue would make bundlers look for another file.
  const glue = ["--target", "web", "--omit-default-module-path", "--out-dir", `build/${name}`];
  run("wasm-bindgen", join(folder, TARGET, profile, "looplab.wasm"), ...glue);
  if (tuning) optimise(name, tuning.passes);
}

/**
 * @param {string} name
 * @param {string[]} passes
 */
function optimise(name, passes) {
  const wasm = `build/${name}/looplab_bg.wasm`;
  run("wasm-opt", wasm, "-o", wasm, ...passes, ...FEATURES);
  nameByLikeness(wasm);
  run("wasm-opt", wasm, "-o", wasm, "--reorder-functions-by-name", "--strip-producers", "--strip-target-features");
  numberImports(wasm, `build/${name}/looplab.js`);
}
