// Every English text that a translation must cover. `node scripts/strings.mjs` prints a new language's file.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readLessons } from "./lessons.mjs";
import { listingComments } from "./listings.mjs";

/**
 * The first group of every match in the files under a folder.
 * @param {string} folder
 * @param {string} extension
 * @param {RegExp} pattern
 */
function matchesIn(folder, extension, pattern) {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    // The site's writer reports its own.
    (file) => file.endsWith(extension) && !file.startsWith(join("site", "writer")),
  );
  const code = files.sort().map((file) => readFileSync(join(folder, file), "utf8").replace(/^\s*\/\/.*/gm, ""));
  return code.flatMap((text) => [...text.matchAll(pattern)].map((match) => match[1] ?? ""));
}

/** @param {string} literal In single or double quotes. */
const unquoted = (literal) => literal.slice(1, -1).replace(/\\(.)/g, "$1");

/** @param {(string | undefined)[]} strings */
const distinctWords = (strings) =>
  [...new Set(strings)].filter(/** @returns {text is string} */ (text) => /[a-z]/i.test(text ?? ""));

/** What the scripts and the core say. It needs the built key table. */
export function scriptStrings() {
  /** @type {import("../www/core/wasm").Catalogue} */
  const { keys, loops, toggles, press_labels, nicknames } = JSON.parse(readFileSync("build/catalogue.json", "utf8"));
  const strings = [
    ...matchesIn("src", ".rs", /\b(?:say|refuse|reject)!\(\s*("(?:[^"\\]|\\.)*")/g).map(unquoted),
    ...matchesIn("www", ".ts", /\bt\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')/g).map(unquoted),
    ...loops.flatMap(({ listing }) => [...listing.matchAll(/\/\/ (.*)/g)].map((match) => match[1])),
    ...listingComments(loops),
    ...keys.flatMap(({ name, label, group, help, choices }) => [
      label,
      group,
      help,
      ...(name === "loop" ? [] : choices),
    ]),
    ...loops.filter((loop) => !loop.engine).map((loop) => loop.title),
    ...Object.values(press_labels),
    ...nicknames.map(({ title }) => title),
    ...Object.values(toggles)
      .flat()
      .flatMap(({ first, undo }) => [first.label, undo.label]),
    ...readLessons().map(({ fields }) => fields.title),
  ];
  return distinctWords(strings);
}

/** Those, and what the pages say. It needs a whole build. */
export const englishStrings = () =>
  distinctWords([...scriptStrings(), ...JSON.parse(readFileSync("build/site-strings.json", "utf8"))]);

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) {
  console.log(
    JSON.stringify({ name: "", words: Object.fromEntries(englishStrings().map((text) => [text, ""])) }, null, 2),
  );
}
