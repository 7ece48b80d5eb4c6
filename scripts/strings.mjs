// Every English text that a translation must cover. `node scripts/strings.mjs` prints a new language's file.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "acorn";
import { simple } from "acorn-walk";
import { transformSync } from "esbuild";
import { readLessons, readSymptoms } from "./lessons.mjs";
import { listingComments } from "./listings.mjs";

/** The text of every `t("…")` in the scripts. The site's writer reports its own. */
function scriptSentences() {
  const files = readdirSync("www", { recursive: true, encoding: "utf8" }).filter(
    (file) => file.endsWith(".ts") && !file.startsWith(join("site", "writer")),
  );
  /** @type {string[]} */
  const sentences = [];
  for (const file of files.sort()) {
    // Otherwise esbuild writes a text with both kinds of quote as a template.
    const supported = { "template-literal": false };
    const { code } = transformSync(readFileSync(join("www", file)), { loader: "ts", supported });
    simple(parse(code, { ecmaVersion: "latest", sourceType: "module" }), {
      CallExpression({ callee, arguments: [text] }) {
        const called = callee.type === "MemberExpression" ? callee.property : callee;
        if (called.type === "Identifier" && called.name === "t" && text?.type === "Literal")
          sentences.push(String(text.value));
      },
    });
  }
  return sentences;
}

/** @param {(string | undefined)[]} strings */
const distinctWords = (strings) =>
  [...new Set(strings)].filter(/** @returns {text is string} */ (text) => /[a-z]/i.test(text ?? ""));

/** What the scripts and the core say. It needs the built key table. */
export function scriptStrings() {
  /** @type {import("../www/core/wasm").Catalogue} */
  const { keys, loops, netcodes, toggles, gamepads, press_labels, nicknames, sentences } = JSON.parse(
    readFileSync("build/catalogue.json", "utf8"),
  );
  const strings = [
    ...sentences,
    ...scriptSentences(),
    ...[...loops, ...netcodes].flatMap(({ listing }) => [...listing.matchAll(/\/\/ (.*)/g)].map((match) => match[1])),
    ...listingComments(loops),
    ...keys.flatMap(({ name, label, group, help, choices, titles }) => [
      label,
      group,
      help,
      ...(["loop", "netcode"].includes(name) || titles.length > 0 ? [] : choices),
    ]),
    ...[...loops, ...netcodes].filter((loop) => !loop.engine).map((loop) => loop.title),
    ...Object.values(press_labels),
    ...nicknames.map(({ title }) => title),
    ...Object.values(gamepads).flatMap(({ directions }) => directions.map(({ label }) => label)),
    ...Object.values(toggles)
      .flat()
      .flatMap(({ first, undo }) => [first.label, undo.label]),
    ...[...readLessons(), ...readSymptoms()].map(({ fields }) => fields.title),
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
