// Reads a visitor's source as JavaScript or as TypeScript, and says where it goes wrong if it is neither.
import { parse, type Token, type Program as Tree, tokenizer, tokTypes } from "acorn";
import { transform } from "sucrase";
import { LINE_BREAKS } from "../program";
import { CodeFailure, type Failure } from "../protocol";

export interface Parsed {
  /** JavaScript, with each line where it was written. */
  text: string;
  tree: Tree;
}

type ParseError = Error & { pos?: number; loc?: { line: number } };

/** Sucrase would drop one with all that is in it. */
const NAMESPACE = /^[ \t]*(export\s+)?namespace\s+[\w$.]+\s*\{/m;
const CLOSERS: Record<string, string> = { "{": "}", "${": "}", "(": ")", "[": "]" };

/** The reading that got furthest is the one that was meant. */
const furthest = (errors: ParseError[]) => errors.reduce((a, b) => ((b.pos ?? 0) > (a.pos ?? 0) ? b : a));

/** As a script if it is one, and otherwise as a module. */
export function parseJavaScript(text: string): Tree | ParseError {
  const errors: ParseError[] = [];
  for (const sourceType of ["script", "module"] as const) {
    try {
      return parse(text, { ecmaVersion: "latest", sourceType, preserveParens: true });
    } catch (error) {
      errors.push(error as ParseError);
    }
  }
  return furthest(errors);
}

function withoutTypes(text: string): string | ParseError {
  try {
    return transform(text, { transforms: ["typescript"], disableESTransforms: true }).code;
  } catch (error) {
    return error as ParseError;
  }
}

/** Throws a `CodeFailure` if it does not parse. */
export function parseSource(source: string): Parsed {
  const tree = parseJavaScript(source);
  if (!(tree instanceof Error)) return { text: source, tree };
  const text = withoutTypes(source);
  if (text instanceof Error) throw new CodeFailure(syntaxFailure(source, furthest([tree, text])));
  const namespace = NAMESPACE.exec(source);
  if (namespace) throw new CodeFailure({ cause: "namespace", lines: [lineFinder(source)(namespace.index)] });
  const stripped = parseJavaScript(text);
  if (stripped instanceof Error) throw new CodeFailure(syntaxFailure(text, stripped));
  return { text, tree: stripped };
}

/** Returns what gives the line, counted from 1, of a place in `text`. */
export function lineFinder(text: string): (place: number) => number {
  const starts = Array.from(text.matchAll(LINE_BREAKS), (end) => end.index + end[0].length);
  return (place) => {
    let [low, high] = [0, starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= place) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

function syntaxFailure(text: string, { message, pos = 0 }: ParseError): Failure {
  const opener = unclosedBracket(text, pos);
  const line = lineFinder(text)(opener?.start ?? Math.min(pos, text.trimEnd().length));
  if (opener) return { cause: "unclosed", lines: [line], detail: opener.type.label };
  return { cause: "syntax", lines: [line], detail: message.replace(/ \(\d+:\d+\)$/, "") };
}

/** The bracket that lacks its closer, if that is why reading failed at `place`. */
function unclosedBracket(text: string, place: number): Token | undefined {
  const indentAt = (at: number) => text.slice(text.lastIndexOf("\n", at) + 1, at + 1).search(/\S/);
  const open: Token[] = [];
  // A block that lacks its brace takes that of the block around it, which is indented less.
  let robber: Token | undefined;
  for (const token of tokensOf(text.slice(0, place))) {
    const opener = open.at(-1);
    if (token.type.label in CLOSERS) open.push(token);
    else if (opener && token.type.label === CLOSERS[opener.type.label]) {
      open.pop();
      if (token.type === tokTypes.braceR && indentAt(token.start) < indentAt(opener.start)) robber ??= opener;
    }
  }
  const [last, found] = [open.at(-1), text.slice(place).trim()[0]];
  if (!last) return undefined;
  const wanted = CLOSERS[last.type.label];
  const isLacking =
    found === undefined || (")]}".includes(found) && found !== wanted) || (found === ";" && wanted === "]");
  return isLacking ? (wanted === "}" && robber) || last : undefined;
}

/** As many as can be read. */
function* tokensOf(text: string): Generator<Token> {
  try {
    yield* tokenizer(text, { ecmaVersion: "latest" });
  } catch {
    // The text ends inside a template, or has a sign that only TypeScript knows.
  }
}
