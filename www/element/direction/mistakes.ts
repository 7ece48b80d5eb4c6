// What is wrong with an author's tags. Each mistake is named under the figure, and costs only the part that has it.
import { h, setText } from "../../core/dom";
import { isRefusal } from "../../core/refusal";
import type { Figure } from "../figure";
import { beyondThisRun } from "./reading";

/** Runs a reader, and gives `undefined` if it refuses. */
export type Attempt = <T>(read: () => T) => T | undefined;

export class Mistakes {
  readonly #element = h("p", { class: "message mistakes", role: "alert", part: "error" });
  readonly #bySubject = new Map<object, string[]>();
  #shown: string[] = [];

  /** If a cue can give the figure a longer run or more lanes, what this run lacks may be meant for that one. */
  constructor(
    private readonly figure: Figure,
    private readonly hasOtherRuns: () => boolean,
  ) {
    figure.frame.append(this.#element);
  }

  /** Takes what `check` finds in place of what was known of `subject`. */
  review(subject: object, check: (attempt: Attempt) => void): void {
    const found: string[] = [];
    check((read) => {
      try {
        return read();
      } catch (error) {
        if (!isRefusal(error)) this.figure.fail(error);
        else if (!(beyondThisRun.has(error) && this.hasOtherRuns())) found.push(error.message);
        return undefined;
      }
    });
    if (found.length > 0) this.#bySubject.set(subject, found);
    else this.#bySubject.delete(subject);
    const [before, all] = [this.#shown, [...new Set([...this.#bySubject.values()].flat())]];
    this.#shown = all;
    setText(this.#element, all.join("\n"));
    for (const message of all) if (!before.includes(message)) this.figure.events.onError(message);
  }
}
