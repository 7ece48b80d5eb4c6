// Changing tags in HTML and addresses in CSS, as text. A DOM parser would not tell on which line a script starts.

export interface Tag {
  /** In lower case, as are the attributes' names. */
  name: string;
  /** As written, with their entities. */
  attributes: Map<string, string>;
  /** The content of a script or a style. */
  text?: string;
  /** Where that content starts in the HTML. */
  textStart: number;
}

const ATTRIBUTES = `((?:=\\s*"[^"]*"|=\\s*'[^']*'|[^>])*)(?:>|$)`;
const TOKEN = new RegExp(
  [
    "<!--[^]*?(?:-->|$)",
    `(<(script|style|textarea|title|noscript)(?=[\\s/>])${ATTRIBUTES})([^]*?)(?:</\\2\\s*>|$)`,
    `<([a-z][^\\s/>]*)${ATTRIBUTES}`,
  ].join("|"),
  "gi",
);
const ATTRIBUTE = /([^\s/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?/g;
const ENTITIES: Record<string, string> = { amp: "&", quot: '"', apos: "'", "#39": "'", lt: "<", gt: ">" };

export const withoutEntities = (text: string): string =>
  text.replace(/&(#?\w+);/g, (whole, name) => ENTITIES[name] ?? whole);

const written = ({ name, attributes, text }: Tag, isSelfClosing: boolean): string => {
  const pairs = [...attributes].map(([key, value]) => ` ${key}="${value.replaceAll('"', "&quot;")}"`);
  return `<${name}${pairs.join("")}${isSelfClosing ? "/" : ""}>${text === undefined ? "" : `${text}</${name}>`}`;
};

/** `visit` may change the tag that it is given, or ask for it to be left out. */
export function rewriteTags(html: string, visit: (tag: Tag) => "remove" | undefined): string {
  return html.replace(TOKEN, (whole, opening, rawName, rawAttributes, text, name, attributes, at: number) => {
    if (!rawName && !name) return whole;
    const listed: string = rawAttributes ?? attributes;
    const tag: Tag = {
      name: (rawName ?? name).toLowerCase(),
      attributes: new Map(),
      text,
      textStart: at + (opening?.length ?? 0),
    };
    for (const [, key = "", double, single, bare] of listed.matchAll(ATTRIBUTE))
      if (!tag.attributes.has(key.toLowerCase())) tag.attributes.set(key.toLowerCase(), double ?? single ?? bare ?? "");
    const isSelfClosing = listed.endsWith("/");
    const before = written(tag, isSelfClosing);
    if (visit(tag) === "remove") return "";
    const after = written(tag, isSelfClosing);
    return after === before ? whole : after;
  });
}

const CSS_ADDRESS =
  /\/\*[\s\S]*?\*\/|(@import\s*)(?:"([^"]*)"|'([^']*)')|url\(\s*(?:"([^"]*)"|'([^']*)'|((?:\\.|[^)\s\\])*))\s*\)/gi;

/** Passes each `url()` and `@import` through `change`. */
export const rewriteCss = (css: string, change: (address: string) => string): string =>
  css.replace(CSS_ADDRESS, (whole, atImport = "", ...groups) => {
    const address: string | undefined = groups.slice(0, 5).find((group) => group !== undefined);
    const plain = address?.replace(/\\([^\da-f])/gi, "$1");
    const changed = plain === undefined ? plain : change(plain);
    return changed === plain ? whole : `${atImport && "@import "}url("${changed}")`;
  });
