// Why a visitor's code was stopped, in words.
import { isLoadError } from "../core/compile";
import { grouped } from "../core/dom";
import { english, type Say } from "../core/words";
import { LIMITS, type Program, type SourceLocation } from "./program";
import type { Failure } from "./protocol";

const CAUSES: Record<Failure["cause"], (t: Say, detail: string) => string> = {
  size: (t, bytes) => t("The code is {0} bytes long, and the limit is {1}.", bytes, grouped(LIMITS.sourceBytes)),
  "figure-size": (t, bytes) =>
    t("The code is {0} bytes long, and a figure runs at most {1}.", bytes, grouped(LIMITS.figureBytes)),
  "figure-lines": (t, lines) =>
    t("The code has {0} lines, and a figure runs at most {1}.", lines, grouped(LIMITS.figureLines)),
  syntax: (t, detail) => t("This is not valid JavaScript or TypeScript: {0}.", detail),
  unclosed: (t, bracket) => t("There is a {0} that is never closed, most likely this line's.", bracket),
  namespace: (t) =>
    t("A TypeScript namespace cannot be run here. Take the code out of it, or run looplab check on a .ts file."),
  import: (t, name) => t('"{0}" cannot be imported here. Paste it in, or run looplab check on the file.', name),
  threw: (t, detail) => t("The code threw {0}", detail),
  rejected: (t, detail) => t("A promise was rejected, and nothing handled it: {0}", detail),
  absent: (t, detail) =>
    t(
      "The code threw {0}. The page here is blank, with no network or storage: keep the loop, and call lab in place of your game. To check a whole game as it is, give its HTML file to Your game or to looplab check.",
      detail,
    ),
  endless: (t) =>
    t(
      "The code never yields to the browser: a loop does not end, or does far too much at once. Ask for the next frame, and return.",
    ),
  spiral: (t) =>
    t("A spiral of death was stopped at {0} updates in one frame. Clamp the elapsed time.", grouped(LIMITS.updates)),
  stuck: (t) => t("The code got no further in {0} s of real time, and was stopped about here.", LIMITS.stuckSeconds),
  "slow-to-load": (t) => t("The code could not be compiled in {0} s.", LIMITS.loadingSeconds),
  memory: (t, limitMb) => t("The code ran out of memory. The limit is {0} MB.", limitMb),
  stack: (t) => t("The code ran out of stack: its calls nest too deeply, perhaps without end."),
  "no-calls": (t) =>
    t("The code never reaches lab.update or lab.render. Call them in place of your game's own, and start the loop."),
  "no-update": (t) =>
    t(
      "The code draws, but never reaches lab.update. It belongs in place of your game's update, with the seconds to simulate.",
    ),
  "no-render": (t) => t("The code updates, but never reaches lab.render. It belongs in place of your game's drawing."),
  "awaits-press": (t, type) =>
    t(
      'The code does not get as far as lab.update. It listens for {0}, but nobody presses anything here. If that is what starts the game, start it directly, or send the event: document.body.dispatchEvent(new Event("{0}", { bubbles: true })).',
      type,
    ),
  "mixed-clocks": (t) =>
    t(
      "The code mixes two clocks, and keeps time only if they are made the same. Date.now() counts from 1970, but a frame's timestamp and performance.now() count from the page's start. Use one of them throughout.",
    ),
  dt: (t, value) =>
    t(
      "lab.update was given {0}. It takes a finite number of seconds, above -1 and up to a day, and 100 days in all.",
      value,
    ),
  alpha: (t, value) => t("lab.render was given {0}. It takes nothing, or a number that is usually from 0 to 1.", value),
};

/** The innermost line of a failure that the visitor wrote, or else only the program's file. */
export function locate({ lines = [] }: Failure, { code, file, sourceOf }: Program): SourceLocation {
  // The code can say what it likes of its lines.
  const possible = lines.filter((line) => Number.isInteger(line) && line >= 1 && line <= code.length + 1);
  return possible.map(sourceOf ?? ((line) => ({ file, line }))).find(Boolean) ?? { file };
}

export class LoopError extends Error {
  override name = "LoopError";
  /** Counted from 1. */
  readonly line?: number;
  readonly file?: string;
  readonly #failure: Failure;

  constructor(failure: Failure, { file, line }: SourceLocation) {
    super();
    this.#failure = failure;
    if (line) this.line = line;
    if (file) this.file = file;
    this.message = this.explain(english);
  }

  /** For an error that the code met in only some of its runs. */
  during(scenario: string): LoopError {
    return new LoopError({ ...this.#failure, scenario }, this);
  }

  explain(t: Say): string {
    const { cause, detail = "", scenario } = this.#failure;
    const words = CAUSES[cause](t, detail);
    const text = scenario ? t("{0} (It ran without error until it met {1}.)", words, scenario) : words;
    if (!this.line) return this.file ? `${this.file}: ${text}` : text;
    return this.file ? `${this.file}:${this.line}: ${text}` : t("Line {0}: {1}", this.line, text);
  }
}

/** By its name, because another bundle has a class of its own. */
export const isLoopError = (error: unknown): error is LoopError => error instanceof Error && error.name === "LoopError";

/** Any error from running code, in the reader's language if it has been put into words. */
export function explained(error: unknown, t: Say): string {
  if (isLoopError(error) || isLoadError(error)) return error.explain(t);
  return error instanceof Error ? error.message : String(error);
}
