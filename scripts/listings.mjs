// Reads www/element/listings/, and ties each line of a loop's Rust to a line of each listing. See docs/listings.md.
import { existsSync, readFileSync } from "node:fs";
import { TaskError } from "./shell.mjs";

/** @typedef {import("../www/element/listings/template").Line} Line */

/**
 * A line of Rust, and the lines of a listing that stand for it. The first row that fits the Rust is used.
 * `$1` is what the Rust's pattern caught. Of the lines that fit and are shown, the last is marked.
 * @type {[RegExp, string][]}
 */
const COUNTERPARTS = [
  [/m\.running\(/, "^function frame|running\\("],
  [/m\.input\(/, "readInput\\("],
  [/m\.update\(/, "update\\("],
  [/m\.render/, "render\\("],
  // A browser presents when the callback returns.
  [/m\.present\(/, "render\\(|present\\(|^  requestAnimationFrame"],
  [/m\.sleep\(/, "sleep|^  setTimeout"],
  [/m\.next_refresh\(/, "waitForRefresh|^    requestAnimationFrame"],
  // With no step limit there is nothing to discard, and the mark stays on the loop's test.
  [/m\.discard\(/, "while \\(lag|lag %=|fmod"],
  [/while m\.now\(/, "(if|while) \\((now|seconds)"],
  [/while (\w+) /, "while \\($1 "],
  [/for _ in/, "for \\("],
  [/let \(?(?:mut )?(\w+)/, "(const|let|double|bool) $1\\b"],
  [/(\w+)\.set\(/, "^ *$1 = "],
  [/(\w+) ([-+])=/, "^ *$1 [$2]="],
];

/**
 * @param {string} text
 * @returns {Line[]}
 */
export function parseListing(text) {
  /** @type {string | undefined} */
  let paragraphNeeds;
  return text
    .trimEnd()
    .split(/\r?\n/)
    .flatMap((written) => {
      const [shown = "", needs = paragraphNeeds] = written.split(/ *\/\/\? /);
      if (!shown) paragraphNeeds = written ? needs : undefined;
      if (!shown && written) return [];
      const [code = "", comment] = shown.split("// ");
      return { code: code.trim() ? code.trimEnd() : code, comment, needs };
    });
}

/**
 * Notes in `lines` which lines of `rust` each stands for.
 * @param {Line[]} lines
 * @param {string} rust
 * @param {string} file
 */
export function markStops(lines, rust, file) {
  for (const [stop, statement] of rust.split("\n").entries()) {
    if (stop === 0 || statement.trim() === "}") continue;
    const [pattern, wanted = ""] = COUNTERPARTS.find(([pattern]) => pattern.test(statement)) ?? [];
    const caught = pattern?.exec(statement) ?? [];
    const counterpart = new RegExp(
      wanted.replace(/\$(\d)/g, (_, i) => caught[i]?.replaceAll("_", "") ?? ""),
      "i",
    );
    const found = pattern ? lines.filter(({ code }) => counterpart.test(code)) : [];
    if (found.every(({ needs }) => needs))
      throw new TaskError(`${file} has no line for the Rust's "${statement.trim()}". See docs/listings.md.`);
    for (const line of found) line.stops = [...(line.stops ?? []), stop];
  }
  return lines;
}

/**
 * What build/listings.json holds.
 * @param {import("../www/core/wasm").Catalogue["loops"]} loops
 * @param {typeof loops} netcodes They come in Rust alone, as the engines do.
 */
export function readListings(loops, netcodes = []) {
  const textbook = loops.filter(({ engine, listing }) => listing && !engine);
  /** @param {string} file */
  const read = (file) => {
    if (!existsSync(file)) throw new TaskError(`${file} is missing. See docs/listings.md.`);
    return parseListing(readFileSync(file, "utf8"));
  };
  /** @param {string} language */
  const filesOf = (language) => {
    /** @param {string} name */
    const file = (name) => `www/element/listings/${language}/${name}.${language}`;
    const marked = textbook.map(({ name, listing }) => [name, markStops(read(file(name)), listing, file(name))]);
    const rules = { race: read(file("race")), wall: read(file("wall")) };
    return {
      game: read(file("game")),
      rules,
      loops: /** @type {Record<string, Line[]>} */ (Object.fromEntries(marked)),
    };
  };
  const rust = Object.fromEntries([...loops, ...netcodes].map(({ name, listing }) => [name, listing]));
  return { js: filesOf("js"), cs: filesOf("cs"), cpp: filesOf("cpp"), rust };
}

/**
 * The comments of every listing but the Rust.
 * @param {import("../www/core/wasm").Catalogue["loops"]} loops
 */
export function listingComments(loops) {
  const { js, cs, cpp } = readListings(loops);
  return [js, cs, cpp].flatMap(({ game, rules, loops }) =>
    [game, rules.race, rules.wall, ...Object.values(loops)].flat().map((line) => line.comment),
  );
}
