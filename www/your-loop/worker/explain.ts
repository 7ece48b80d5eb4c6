// Makes an error of QuickJS's into a failure that a visitor can act on.
import type { Failure } from "../protocol";

/** In the instrumented text. Both are counted from 1. */
export interface Place {
  line: number;
  column: number;
}

/** Any other name that is not defined is more likely a slip of the keys. */
const OF_A_REAL_PAGE =
  /^(fetch|XMLHttpRequest|WebSocket|\w+Storage|indexedDB|location|alert|Audio\w*|Worker|MessageChannel|postMessage|\w+Observer|matchMedia|requestIdleCallback|canvas|ctx|require|process)$/;
/** A name with its properties, such as `document.body.style`, at the end of a text. */
const MEMBER_CHAIN = /[\p{L}_$][\p{L}\d_$]*(\??\.#?[\p{L}_$][\p{L}\d_$]*)*$/u;
const LONGEST_CHAIN = 80;

/** Where a stack passes through `file`, the innermost call first. */
export function placesIn(stack: string, file: string): Place[] {
  const places = stack.matchAll(new RegExp(`${file}:(\\d+)(?::(\\d+))?`, "g"));
  return Array.from(places, ([, line, column = 0]) => ({ line: Number(line), column: Number(column) }));
}

/** QuickJS says only "not a function", but its column is that of the bracket or the dot after what is missing. */
function missingAt(text: string, { line, column }: Place): string | undefined {
  const before = [...(text.split("\n", line)[line - 1] ?? "")].slice(0, column - 1).slice(-LONGEST_CHAIN);
  return MEMBER_CHAIN.exec(before.join("").trimEnd())?.[0];
}

/** `words` describe the error, which was thrown at `place` in `text`. */
export function explainError(words: string, text: string, place: Place | undefined): Failure {
  if (/^\w+Error: stack overflow/.test(words)) return { cause: "stack" };
  const [, undefinedName = ""] = /^ReferenceError: '(.*)' is not defined$/.exec(words) ?? [];
  if (OF_A_REAL_PAGE.test(undefinedName)) return { cause: "absent", detail: words };
  const [, lack] =
    /^TypeError: (not a function|not a constructor|cannot \w+ property .* of undefined)$/.exec(words) ?? [];
  const missing = lack && place && missingAt(text, place);
  if (!missing) return { cause: "threw", detail: words };
  const detail = lack.startsWith("not") ? `TypeError: ${missing} is ${lack}` : `${words} (${missing})`;
  return { cause: /^(document|window|navigator)\./.test(missing) ? "absent" : "threw", detail };
}
