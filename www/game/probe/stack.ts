import type { StackFrame } from "../protocol";

const DEPTH = 24;

/** Where the game is now. It is text, because most are never read. */
export function currentStack(): string {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = DEPTH;
  const { stack = "" } = new Error();
  Error.stackTraceLimit = limit;
  return stack;
}

/** The frames that have an address, innermost first. Chromium and Firefox end their lines alike. */
export function framesOf(stack = ""): StackFrame[] {
  return [...stack.matchAll(/(?:^\s+at (?:async )?|[(@])([a-z][\w+.-]*:\S+?):(\d+):(\d+)\)?$/gm)].map(
    ([, url = "", line, column]) => ({ url, line: Number(line), column: Number(column) }),
  );
}
