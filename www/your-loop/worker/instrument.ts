// Adds to a visitor's source the calls by which its lines are followed. No line changes its number.
import { type AnyNode, parse, type Statement, type Program as Tree } from "acorn";
import { findNodeAt, full } from "acorn-walk";
import { CodeFailure } from "../protocol";
import type { Hooks } from "./guest/protocol";

const MOST_NUMBERS = 12;
/** Statements that do nothing where they stand. */
const IDLE = /^(Function|Class|Import|ExportAll)Declaration$|^(Empty|Block)Statement$/;
const NEVER_A_NUMBER = /^(Function|ArrowFunction|Class|Object|Array|New)Expression$|^TemplateLiteral$/;

const HOOK: { [Name in keyof Hooks]: Name } = {
  __at: "__at",
  __watch: "__watch",
  __escaped: "__escaped",
  __caught: "__caught",
};

export interface Instrumented {
  original: string;
  text: string;
  isModule: boolean;
  /** The top-level variables that may hold a number. */
  names: string[];
}

type ParseError = Error & { pos?: number; loc?: { line: number } };

/** As a script if it is one, and otherwise as a module. Throws a `CodeFailure` if it is neither. */
function parseSource(text: string): Tree {
  const errors: ParseError[] = [];
  for (const sourceType of ["script", "module"] as const) {
    try {
      return parse(text, { ecmaVersion: "latest", sourceType, locations: true, preserveParens: true });
    } catch (error) {
      errors.push(error as ParseError);
    }
  }
  // The reading that got further is the one that was meant.
  const { message, loc } = errors.reduce((a, b) => ((b.pos ?? 0) > (a.pos ?? 0) ? b : a));
  const detail = message.replace(/ \(\d+:\d+\)$/, "");
  throw new CodeFailure({ cause: "syntax", lines: loc && [loc.line], detail });
}

/** Whether code has an `import`, an `export from` or a `require`. Throws a `CodeFailure` if it does not parse. */
export function hasImports(text: string): boolean {
  const isImport = (node: AnyNode) =>
    node.type === "CallExpression"
      ? node.callee.type === "Identifier" && node.callee.name === "require"
      : "source" in node && Boolean(node.source);
  return findNodeAt(parseSource(text), undefined, undefined, (_, node) => isImport(node as AnyNode)) !== undefined;
}

const unexported = (node: AnyNode): AnyNode | null | undefined =>
  node.type === "ExportNamedDeclaration" || node.type === "ExportDefaultDeclaration" ? node.declaration : node;

function numberNames(tree: Tree): string[] {
  const declared = tree.body
    .map(unexported)
    .flatMap((node) => (node?.type === "VariableDeclaration" ? node.declarations : []));
  const names = declared.flatMap(({ id, init }) =>
    id.type === "Identifier" && !NEVER_A_NUMBER.test(init?.type ?? "") ? [id.name] : [],
  );
  return [...new Set(names)].slice(0, MOST_NUMBERS);
}

const isDirective = (node: AnyNode): boolean => node.type === "ExpressionStatement" && node.directive !== undefined;

/** Throws a `CodeFailure` for code that does not parse, or that imports anything. */
export function instrument(text: string): Instrumented {
  const tree = parseSource(text);
  const lineOf = (node: AnyNode) => node.loc?.start.line ?? 0;
  // The walk ends with the outermost node, so a later opening goes first and a later closing last.
  const [openings, closings] = [new Map<number, string>(), new Map<number, string>()];
  const wrap = ({ start, end }: { start: number; end: number }, opening: string, closing = "") => {
    openings.set(start, opening + (openings.get(start) ?? ""));
    closings.set(end, (closings.get(end) ?? "") + closing);
  };
  const markEach = (statements: AnyNode[]) => {
    for (const node of statements)
      if (!isDirective(node) && !IDLE.test(unexported(node)?.type ?? "EmptyStatement"))
        wrap(node, `;${HOOK.__at}(${lineOf(node)});`);
  };
  const markLone = (node?: Statement | null) =>
    node && !IDLE.test(node.type) && wrap(node, `{${HOOK.__at}(${lineOf(node)});`, "}");
  // QuickJS does not tell of a rejection that nobody handles, so errors are watched as they leave an async function.
  const watchEscapes = (body: AnyNode) => {
    const handler = `}catch(error){throw ${HOOK.__escaped}(error)}`;
    if (body.type !== "BlockStatement") return wrap(body, "{try{return ", `${handler}}`);
    const [first, last] = [body.body.find((node) => !isDirective(node)), body.body.at(-1)];
    if (first && last) wrap({ start: first.start, end: last.end }, ";try{", handler);
  };

  const visit = (node: AnyNode) => {
    if ("async" in node && node.async) watchEscapes(node.body);
    if ("source" in node && node.source?.type === "Literal")
      throw new CodeFailure({ cause: "import", lines: [lineOf(node)], detail: String(node.source.value) });
    switch (node.type) {
      case "Program":
      case "BlockStatement":
      case "StaticBlock":
        return markEach(node.body);
      case "SwitchStatement":
        return markEach(node.cases.flatMap((each) => each.consequent));
      case "IfStatement":
        return [node.consequent, node.alternate].map(markLone);
      case "WhileStatement":
      case "DoWhileStatement":
      case "ForStatement":
        if (node.test) wrap(node.test, `(${HOOK.__at}(${lineOf(node.test)}),`, ")");
        return markLone(node.body);
      case "ForInStatement":
      case "ForOfStatement":
        return markLone(node.body);
      case "CatchClause":
        return wrap({ start: node.body.start + 1, end: node.body.end }, `${HOOK.__caught}();`);
      case "CallExpression": {
        // Working out the argument may have run other lines.
        const { callee, arguments: given } = node;
        const isLab =
          callee.type === "MemberExpression" && callee.object.type === "Identifier" && callee.object.name === "lab";
        const last = given.at(-1);
        if (isLab && last && last.type !== "SpreadElement") wrap(last, `${HOOK.__at}(${lineOf(node)},`, ")");
      }
    }
  };
  full(tree, (node) => visit(node as AnyNode));

  const names = numberNames(tree);
  const first = tree.body.find((node) => !isDirective(node));
  if (first && names.length > 0) wrap(first, `;${HOOK.__watch}(${names.map((name) => `()=>${name}`).join()});`);
  const cuts = [...new Set([0, ...openings.keys(), ...closings.keys()])].sort((a, b) => a - b);
  const pieces = cuts.map((at, i) => (closings.get(at) ?? "") + (openings.get(at) ?? "") + text.slice(at, cuts[i + 1]));
  return { original: text, text: pieces.join(""), isModule: tree.sourceType === "module", names };
}
