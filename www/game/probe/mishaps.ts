// What goes wrong in a run: errors, a task with no end, and a page that tries to leave.
import type { StackFrame, Thrown } from "../protocol";
import { now } from "./clock";
import { currentStack, framesOf } from "./stack";

const MOST_ERRORS = 20;

/** Its times are since the script began. */
export const mishaps: { errors: Thrown[]; left?: { atMs: number; url: string }; stuckAt?: StackFrame[] } = {
  errors: [],
};

export const hasEnded = (): boolean => mishaps.left !== undefined || mishaps.stuckAt !== undefined;

export function stuck(): never {
  mishaps.stuckAt ??= framesOf(currentStack());
  throw new Error("This task does not end.");
}

export function leave(url: string): void {
  mishaps.left ??= { atMs: now(), url: url === location.href ? "" : url };
}

let isInLoop = false;

/** Runs a callback of the game's. As in a browser, an error ends only that callback. */
export function runCallback(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    isInLoop = true;
    note(error);
    reportError(error);
    isInLoop = false;
  }
}

function note(error: unknown, place: StackFrame[] = []): void {
  const isError = error instanceof Error || error instanceof DOMException;
  const message = (isError ? `${error.name}: ${error.message}` : String(error)).slice(0, 300);
  const stack = [...(isError ? framesOf(error.stack) : []), ...place];
  const known = mishaps.errors.find((seen) => seen.message === message);
  if (known) known.count++;
  else if (!hasEnded() && mishaps.errors.length < MOST_ERRORS)
    mishaps.errors.push({ message, stack, atMs: now(), isInLoop, count: 1 });
}

interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  downloadRequest: string | null;
}

export function watchMishaps(): void {
  addEventListener("error", ({ error, message, filename, lineno, colno }) => {
    if (!isInLoop) note(error ?? message, filename ? [{ url: filename, line: lineno, column: colno }] : []);
  });
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("beforeunload", () => leave(""));
  // Only some browsers, and no sandboxed frame, can refuse to leave.
  (window as { navigation?: EventTarget }).navigation?.addEventListener("navigate", (event) => {
    const { destination, downloadRequest } = event as NavigateEvent;
    if (destination.sameDocument) return;
    event.preventDefault();
    if (downloadRequest === null) leave(destination.url);
  });
}
