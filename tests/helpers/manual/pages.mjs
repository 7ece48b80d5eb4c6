// Reads the manual's pages, and says what each block of code in them is.
//
// A block's first word is its language, and the words after it say how it is run:
//   sh, js               run in a folder that the page's examples share, with the package installed;
//                        each line of `sh` starts with `looplab` or `node`
//   sh exit=2            the status that it must end with; for 1, its output is what it prints on stderr
//   js browser           run in the page that the last `html` block made
//   js file=NAME         saved in that folder, for a later example that names it
//   html, markdown       put in a page, where every figure must start without an error
//   scenario, link       given to the package
//   lesson               read as a lesson's file, whose claims and challenge must hold
//   text output          what the block before it prints; `…` stands for anything that is left out
//   text, mermaid        a formula or a diagram
//   ANY not-run="WHY"    an example that cannot be run here
import { readdirSync, readFileSync } from "node:fs";
import { lexer, walkTokens } from "marked";

export const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];

export const read = (path) => readFileSync(path, "utf8");

/** Every token of some types, in order, including those inside lists and tables. */
export function tokensOf(markdown, ...types) {
  const found = [];
  walkTokens(lexer(markdown), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** Each block as `{ language, options, text }`, with `output` if the page shows what it prints. */
export function blocksOf(markdown) {
  const blocks = [];
  for (const { lang = "", text } of tokensOf(markdown, "code")) {
    const [language = "", ...words] = lang.match(/(?:[^\s"]|"[^"]*")+/g) ?? [];
    const options = Object.fromEntries(words.map((word) => word.replaceAll('"', "").split(/=(.*)/, 2)));
    if (!("output" in options)) blocks.push({ language, options, text });
    else if (blocks.length > 0 && blocks.at(-1).output === undefined) blocks.at(-1).output = text;
    else throw new Error(`This output follows no example:\n${text}`);
  }
  return blocks;
}
