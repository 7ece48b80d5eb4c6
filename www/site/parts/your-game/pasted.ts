// Makes a game of pasted text. A script gets a page with the canvas and the elements that it looks for.
import { urlOf } from "../../../game/frame/addresses";
import type { GameFiles } from "../../../game/frame/messages";
import { parseSource } from "../../../your-loop/worker/parse";
import { isHtml } from "./recognise";

const LOOKUP =
  /(?:([\w$]+)\s*(?::\s*[\w |]+)?=\s*\(?\s*)?document\s*\.\s*(getElementById|querySelector|getElementsByTagName|getElementsByClassName)(?:All)?\s*(?:<\w+>)?\(\s*["'`]([\w#.-]+)["'`]\s*\)(\S{0,4}\s*\.getContext)?/g;
const PREFIXES: Record<string, string> = { getElementById: "#", getElementsByClassName: "." };
const ALREADY_THERE = /^(html|head|body|script|style)$/;
const STYLE = `body{margin:0;min-height:100vh;display:grid;place-content:center;gap:8px;font-family:sans-serif}
canvas{max-width:100vw;max-height:100vh;outline:1px solid #ccc}`;

/** The markup of each element that the script expects to find. */
export function elementsFor(script: string): string[] {
  const has = (pattern: string) => new RegExp(pattern).test(script);
  const drawsOn = (name: string) => has(`(?<![\\w$])${name.replaceAll("$", "\\$")}[!?]?\\s*\\.getContext\\b`);
  const wanted = new Map<string, { tag: string; id?: string; className?: string }>();
  for (const [, variable, method = "", written, chained] of script.matchAll(LOOKUP)) {
    const selector = (PREFIXES[method] ?? "") + written;
    const [, given = "", id, className] = /^([a-z][\w-]*)?(?:#([\w-]+))?(?:\.([\w-]+))?/i.exec(selector) ?? [];
    const name = id ?? className ?? "";
    const makesItself = name && has(`\\b(id|class|className)["']?\\s*[=,]\\s*\\\\?["'\`]${name}\\\\?["'\`]`);
    if (makesItself || ALREADY_THERE.test(given)) continue;
    const isCanvas =
      chained || (variable && drawsOn(variable)) || /canvas$/i.test(name) || /^canvas$/i.test(variable ?? "");
    const tag = given || (isCanvas ? "canvas" : /b(tn|utton)|^(re)?start$/i.test(name) ? "button" : "div");
    if (wanted.get(selector)?.tag !== "canvas") wanted.set(selector, { tag, id, className });
  }
  // A browser makes a global of each id.
  for (const [, name = ""] of script.matchAll(/(?<![\w$.])([a-z_]\w*)\.getContext\b/gi))
    if (!has(`\\b${name}\\b\\s*(=[^=]|[:,)])`)) wanted.set(`#${name}`, { tag: "canvas", id: name });
  const all = [...wanted.values()];
  const isCovered = ({ tag, id, className }: (typeof all)[number]) =>
    !id && !className && all.some((other) => other.tag === tag && (other.id || other.className));
  return all
    .filter((element) => !isCovered(element))
    .map(({ tag, id, className }) => {
      const size = tag === "canvas" && 'width="800" height="600"';
      const attributes = [id && `id="${id}"`, className && `class="${className}"`, size].filter(Boolean);
      return `<${[tag, ...attributes].join(" ")}>${tag === "button" ? (id ?? className ?? "") : ""}</${tag}>`;
    });
}

/** Without its types. Text that does not parse is left for the browser, whose error has the line. */
function asJavaScript(source: string): { text: string; isModule: boolean } {
  try {
    const { text, tree } = parseSource(source);
    return { text, isModule: tree.sourceType === "module" };
  } catch {
    return { text: source, isModule: false };
  }
}

/** `path` is the script's name. */
export function filesOfScript(source: string, path: string): GameFiles {
  const { text, isModule } = asJavaScript(source);
  // A game that has been through Your loop still calls `lab`.
  const lab = /\blab\./.test(text) ? "<script>lab={step:1/60,update(){},render(){}}</script>" : "";
  const script = `<script ${isModule ? 'type="module" ' : ""}src="${urlOf(path)}"></script>`;
  const page = `<!doctype html><style>${STYLE}</style><body>${elementsFor(text).join("")}${lab}${script}`;
  return new Map([
    ["index.html", new Blob([page])],
    [path, new Blob([text])],
  ]);
}

export const filesOfText = (text: string): GameFiles =>
  isHtml(text) ? new Map([["index.html", new Blob([text])]]) : filesOfScript(text, "game.js");
