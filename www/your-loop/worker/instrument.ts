// Adds to a visitor's source the calls by which its lines are followed. No line changes its number.
import type { AnyNode, Node, Statement, Program as Tree } from "acorn";
import { findNodeAt, fullAncestor } from "acorn-walk";
import { LIMITS } from "../program";
import { CodeFailure } from "../protocol";
import type { Hooks } from "./guest/protocol";
import { lineFinder, parseJavaScript, parseSource } from "./parse";

const MOST_NUMBERS = 12;
/** Statements that do nothing where they stand. */
const IDLE = /^(Function|Class|Import|ExportAll)Declaration$|^(Empty|Block)Statement$/;
const NEVER_A_NUMBER = /^(Function|ArrowFunction|Class|Object|Array|New)Expression$|^TemplateLiteral$/;

const HOOK: { [Name in keyof Hooks]: Name } = {
  __at: "__at",
  __watch: "__watch",
  __escaped: "__escaped",
  __returned: "__returned",
  __begin: "__begin",
};

export interface Instrumented {
  original: string;
  text: string;
  isModule: boolean;
  /** Otherwise a line is known only from the stack of an error. */
  areLinesMarked: boolean;
  /** The top-level variables that may hold a number. */
  names: string[];
}

/** Whether code has an `import`, an `export from` or a `require`. What is not JavaScript has none. */
export function hasImports(text: string): boolean {
  const isImport = (node: AnyNode) =>
    node.type === "CallExpression"
      ? node.callee.type === "Identifier" && node.callee.name === "require"
      : "source" in node && Boolean(node.source);
  const tree = parseJavaScript(text);
  return (
    !(tree instanceof Error) && Boolean(findNodeAt(tree, undefined, undefined, (_, node) => isImport(node as AnyNode)))
  );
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

/** Whether the innermost function is async. A generator awaits what it returns, so that error leaves it as any other does. */
function returnsPromise(ancestors: Node[]): boolean {
  const owner = (ancestors as AnyNode[]).findLast((node) => "async" in node);
  return Boolean(owner?.async && !owner.generator);
}

const isDirective = (node: AnyNode): boolean => node.type === "ExpressionStatement" && node.directive !== undefined;

/** Throws a `CodeFailure` for code that does not parse, or that imports anything. */
export function instrument(original: string): Instrumented {
  const { text, tree } = parseSource(original);
  const lineAt = lineFinder(text);
  const lineOf = (node: AnyNode) => lineAt(node.start);
  // Marks would make a whole engine several times slower to load, and no figure can step through one.
  const areLinesMarked = original.length <= LIMITS.figureBytes;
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
  // These are the ways for an async function's promise to be rejected. See guest/rejections.ts.
  const watchResult = (result: AnyNode) => wrap(result, ` ${HOOK.__returned}((`, "))");
  const watchEscapes = (body: AnyNode) => {
    const handler = `}catch(error){throw ${HOOK.__escaped}(error)}`;
    if (body.type !== "BlockStatement") {
      watchResult(body);
      return wrap(body, "{try{return", `${handler}}`);
    }
    const [first, last] = [body.body.find((node) => !isDirective(node)), body.body.at(-1)];
    if (first && last) wrap({ start: first.start, end: last.end }, ";try{", handler);
  };

  const markLines = (node: AnyNode) => {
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
  fullAncestor(tree, (visited, _, ancestors) => {
    const node = visited as AnyNode;
    if ("async" in node && node.async) watchEscapes(node.body);
    if (node.type === "ReturnStatement" && node.argument && returnsPromise(ancestors)) watchResult(node.argument);
    if ("source" in node && node.source?.type === "Literal")
      throw new CodeFailure({ cause: "import", lines: [lineOf(node)], detail: String(node.source.value) });
    if (areLinesMarked) markLines(node);
  });

  const names = areLinesMarked ? numberNames(tree) : [];
  const first = tree.body.find((node) => !isDirective(node));
  if (first && names.length > 0) wrap(first, `;${HOOK.__watch}(${names.map((name) => `()=>${name}`).join()});`);
  if (first) wrap(first, `;${HOOK.__begin}();`);
  const cuts = [...new Set([0, ...openings.keys(), ...closings.keys()])].sort((a, b) => a - b);
  const pieces = cuts.map((at, i) => (closings.get(at) ?? "") + (openings.get(at) ?? "") + text.slice(at, cuts[i + 1]));
  return { original, text: pieces.join(""), isModule: tree.sourceType === "module", areLinesMarked, names };
}
