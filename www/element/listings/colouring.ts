// Source text as a row of elements for each line.

import { h } from "../../core/dom";

const KEYWORDS =
  "abstract|async|await|bool|class|const|double|else|fn|for|function|if|in|int|let|mut|protected|public|return|using|void|while";
/** A comment, a string, a keyword or a number. Strings are matched only so that nothing in them is coloured. */
const TOKEN = new RegExp(`(//.*|"[^"]*"?|'[^']*'?|\`[^\`]*\`?|\\b(?:${KEYWORDS})\\b|\\b\\d[\\d.]*)`);
/** Longer code, which only a visitor writes, is left plain: colouring it would hold the page. */
const MOST_COLOURED = 20_000;
const DEEPEST = 8;

function coloured(code: string): (HTMLElement | string)[] {
  return code.split(TOKEN).map((piece, i) => {
    if (i % 2 === 0 || /^["'`]/.test(piece)) return piece;
    return piece.startsWith("//") ? h("i", {}, piece) : h("span", { class: /^\d/.test(piece) ? "num" : "word" }, piece);
  });
}

/** The style sheet indents each row by its `--_depth`, so that a line which wraps goes on further in. */
export function sourceRows(text: string): DocumentFragment {
  const spacesToLevel = /^ {2}\S/m.test(text) ? 2 : 4;
  const rows = document.createDocumentFragment();
  for (const line of text.split(/\r?\n/)) {
    const code = line.trimStart();
    const indent = line.slice(0, line.length - code.length);
    const depth = indent.replaceAll("\t", " ".repeat(spacesToLevel)).length / spacesToLevel;
    const row = h("div", {}, indent !== "" && h("span", { class: "indent" }, indent));
    row.append(...(text.length > MOST_COLOURED ? [code] : coloured(code)));
    if (depth > 0) row.style.setProperty("--_depth", String(Math.min(depth, DEEPEST)));
    rows.append(row);
  }
  return rows;
}
