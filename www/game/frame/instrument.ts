// Rewrites one of the game's scripts for the frame. Every line stays where it was.
import { type Expression, type Literal, type MemberExpression, type Node, parse, type Super } from "acorn";
import { simple } from "acorn-walk";
import { GUARD_NAME, HELPERS_NAME, LOCATION_NAME } from "./messages";

/** A function may be sent as text to a worklet, which has no guard. */
const GUARD = `typeof ${GUARD_NAME}<"u"&&${GUARD_NAME}();`;
const OF_LOCATION = /^(href|origin|protocol|host|hostname|port|pathname|search|hash|reload|assign|replace|toString)$/;

interface Edit {
  start: number;
  end: number;
  text: string;
  /** Among edits at one place: inner ends first, and then outer starts. */
  rank: number;
}

function parsed(source: string): Node | undefined {
  for (const sourceType of ["script", "module"] as const) {
    try {
      return parse(source, { ecmaVersion: "latest", sourceType });
    } catch {
      // The browser will say what is wrong with it, if it is neither.
    }
  }
  return undefined;
}

const nameOf = (node: Expression | Super): string | undefined =>
  node.type === "Identifier"
    ? node.name
    : node.type === "MemberExpression" && !node.computed && node.property.type === "Identifier"
      ? node.property.name
      : undefined;

const isWindowsLocation = (node: Expression | Super): node is MemberExpression =>
  node.type === "MemberExpression" &&
  nameOf(node) === "location" &&
  node.object.type === "Identifier" &&
  /^(window|document|globalThis)$/.test(node.object.name);

/** `url` is what the script takes for its own address. `imported` gives the specifier to use in place of one. */
export function instrument(source: string, url: string, imported: (specifier: string) => string): string {
  const tree = parsed(source);
  if (!tree) return source;
  const edits: Edit[] = [];
  const own = JSON.stringify(url);
  // The walk meets a node after those inside it.
  const replace = (start: number, end: number, text: string) => edits.push({ start, end, text, rank: -edits.length });
  const wrap = ({ start, end }: Node, before: string, after: string) => {
    replace(start, start, before);
    edits.push({ start: end, end, text: after, rank: edits.length - Number.MAX_SAFE_INTEGER });
  };
  const guard = ({ body }: { body: Node }) => wrap(body, `{${GUARD}`, "}");
  const redirect = ({ source }: { source?: Literal | null }) =>
    source && replace(source.start, source.end, JSON.stringify(imported(String(source.value))));
  simple(tree, {
    WhileStatement: guard,
    DoWhileStatement: guard,
    ForStatement: guard,
    ForOfStatement: guard,
    ImportDeclaration: redirect,
    ExportAllDeclaration: redirect,
    ExportNamedDeclaration: redirect,
    ImportExpression: ({ start }) => replace(start, start + "import".length, `${HELPERS_NAME}.load.bind(0,${own})`),
    MetaProperty: ({ meta, start, end }) => {
      const breaks = source.slice(start, end).replace(/[^\n]/g, "");
      if (meta.name === "import") replace(start, end, `${HELPERS_NAME}.meta(${own}${breaks})`);
    },
    // The real location is a blob's, cannot be replaced, and would take the game away on a reload.
    MemberExpression(node) {
      const { object, property } = node;
      if (isWindowsLocation(node)) replace(property.start, property.end, LOCATION_NAME);
      const mayBeLocation = nameOf(object) === "location" && OF_LOCATION.test(nameOf(node) ?? "");
      if (mayBeLocation && !source.slice(object.start, object.end).includes("?."))
        wrap(object, ` ${HELPERS_NAME}.at(`, ")");
    },
  });
  let from = 0;
  const pieces = edits
    .sort((a, b) => a.start - b.start || a.rank - b.rank)
    .map(({ start, end, text }) => {
      const kept = source.slice(from, start);
      from = end;
      return kept + text;
    });
  return pieces.join("") + source.slice(from);
}
