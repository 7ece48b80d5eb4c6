// Every English text that a translation must cover. `node scripts/strings.mjs` prints a new language's file.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readLessons } from "./lessons.mjs";

/**
 * The first group of every match in the files under a folder.
 * @param {string} folder
 * @param {string} extension
 * @param {RegExp} pattern
 */
function matchesIn(folder, extension, pattern) {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(extension));
  const code = files.sort().map((file) => readFileSync(join(folder, file), "utf8").replace(/^\s*\/\/.*/gm, ""));
  return code.flatMap((text) => [...text.matchAll(pattern)].map((match) => match[1] ?? ""));
}

/** @param {string} literal In single or double quotes. */
const unquoted = (literal) => literal.slice(1, -1).replace(/\\(.)/g, "$1");

/** Needs a build, for the key table. */
export function englishStrings() {
  /** @type {import("../www/core/wasm").Catalogue} */
  const { keys, loops, toggles } = JSON.parse(readFileSync("build/catalogue.json", "utf8"));
  const strings = [
    ...[...readFileSync("index.html", "utf8").matchAll(/ data-t>([^<]+)</g)].map((match) => match[1]),
    ...matchesIn("src", ".rs", /\b(?:say|refuse|reject)!\(\s*("(?:[^"\\]|\\.)*")/g).map(unquoted),
    ...matchesIn("www", ".ts", /\bt\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')/g).map(unquoted),
    ...loops.flatMap(({ listing }) => [...listing.matchAll(/\/\/ (.*)/g)].map((match) => match[1])),
    ...keys.flatMap(({ name, label, group, help, choices }) => [
      label,
      group,
      help,
      ...(name === "loop" ? [] : choices),
    ]),
    ...loops.filter((loop) => !loop.engine).map((loop) => loop.title),
    ...Object.values(toggles)
      .flat()
      .flatMap(({ first, undo }) => [first.label, undo.label]),
    ...readLessons().flatMap(({ chapter, fields, paragraphs, hints }) => [
      chapter,
      fields.title,
      ...[...paragraphs.flat(), ...hints].map(({ text }) => text),
      fields.challenge,
    ]),
  ];
  return [...new Set(strings)].filter(/** @returns {text is string} */ (text) => /[a-z]/i.test(text ?? ""));
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) {
  console.log(
    JSON.stringify({ name: "", words: Object.fromEntries(englishStrings().map((text) => [text, ""])) }, null, 2),
  );
}
