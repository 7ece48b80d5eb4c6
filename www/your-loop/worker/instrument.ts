// Adds to a visitor's source the calls by which its lines are followed. No line changes its number.
import { type AnyNode, parse, type Statement, type Program as Tree } from "acorn";
import { full } from "acorn-walk";
import { grouped } from "../../core/dom";
import { LIMITS, type Program, placeOf, type Source, Stop } from "../protocol";

const MOST_NUMBERS = 12;
/** Statements that do nothing where they stand. */
const IDLE = /^(Function|Class|Import|ExportAll)Declaration$|^(Empty|Block)Statement$/;
const NEVER_A_NUMBER = /^(Function|ArrowFunction|Class|Object|Array|New)Expression$|^TemplateLiteral$/;

export interface Instrumented {
  text: string;
  isModule: boolean;
  /** The top-level variables that may hold a number. */
  names: string[];
}

type ParseError = Error & { pos?: number; loc?: { line: number } };

/** As a script if it is one, and otherwise as a module. */
export function parseSource(text: string, index: number): Tree {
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
  throw new Stop({ cause: "syntax", place: loc && placeOf(index, loc.line), detail });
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

/** Throws a `Stop` for a program that is too large, or does not parse. */
export function instrumentAll(program: Program): Instrumented[] {
  const bytes = program.reduce((sum, { text }) => sum + new TextEncoder().encode(text).length, 0);
  if (bytes > LIMITS.sourceBytes) throw new Stop({ cause: "size", detail: grouped(bytes) });
  const lines = program[0]?.text.split(/\r\n|[\n\r\u2028\u2029]/).length ?? 0;
  if (lines > LIMITS.lines) throw new Stop({ cause: "lines", detail: grouped(lines) });
  return program.map(instrument);
}

function instrument({ text, imports = {} }: Source, index: number): Instrumented {
  const tree = parseSource(text, index);
  const place = (node: AnyNode) => placeOf(index, node.loc?.start.line ?? 0);
  // The walk ends with the outermost node, so a later opening goes first and a later closing last.
  const [openings, closings] = [new Map<number, string>(), new Map<number, string>()];
  const wrap = ({ start, end }: { start: number; end: number }, opening: string, closing = "") => {
    openings.set(start, opening + (openings.get(start) ?? ""));
    closings.set(end, (closings.get(end) ?? "") + closing);
  };
  const markEach = (statements: AnyNode[]) => {
    for (const node of statements)
      if (!isDirective(node) && !IDLE.test(unexported(node)?.type ?? "EmptyStatement"))
        wrap(node, `;__at(${place(node)});`);
  };
  const markLone = (node?: Statement | null) =>
    node && !IDLE.test(node.type) && wrap(node, `{__at(${place(node)});`, "}");
  // QuickJS does not tell of a rejection that nobody handles, so errors are watched as they leave an async function.
  const watchEscapes = (body: AnyNode) => {
    const handler = "}catch(error){throw __escaped(error)}";
    if (body.type !== "BlockStatement") return wrap(body, "{try{return ", `${handler}}`);
    const [first, last] = [body.body.find((node) => !isDirective(node)), body.body.at(-1)];
    if (first && last) wrap({ start: first.start, end: last.end }, ";try{", handler);
  };

  const visit = (node: AnyNode) => {
    if ("async" in node && node.async) watchEscapes(node.body);
    if ("source" in node && node.source?.type === "Literal" && !Object.hasOwn(imports, String(node.source.value)))
      throw new Stop({ cause: "import", place: place(node), detail: String(node.source.value) });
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
        if (node.test) wrap(node.test, `(__at(${place(node.test)}),`, ")");
        return markLone(node.body);
      case "ForInStatement":
      case "ForOfStatement":
        return markLone(node.body);
      case "CatchClause":
        return wrap({ start: node.body.start + 1, end: node.body.end }, "__caught();");
      case "CallExpression": {
        // Working out the argument may have run other lines.
        const { callee, arguments: given } = node;
        const isLab =
          callee.type === "MemberExpression" && callee.object.type === "Identifier" && callee.object.name === "lab";
        const last = given.at(-1);
        if (isLab && last && last.type !== "SpreadElement") wrap(last, `__at(${place(node)},`, ")");
      }
    }
  };
  full(tree, (node) => visit(node as AnyNode));

  const names = index === 0 ? numberNames(tree) : [];
  const first = tree.body.find((node) => !isDirective(node));
  if (first && names.length > 0) wrap(first, `;__watch(${names.map((name) => `()=>${name}`).join()});`);
  const cuts = [...new Set([0, ...openings.keys(), ...closings.keys()])].sort((a, b) => a - b);
  const pieces = cuts.map((at, i) => (closings.get(at) ?? "") + (openings.get(at) ?? "") + text.slice(at, cuts[i + 1]));
  return { text: pieces.join(""), isModule: tree.sourceType === "module", names };
}
