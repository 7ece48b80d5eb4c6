// The code for each loop that "Which loop should I use?" advises.

import { h, setOptions, setText } from "../../../core/dom";
import type { Say } from "../../../core/words";
import { type Constants, listingOf } from "../../../element/listings";
import { chosenLanguage, followChoice } from "../../../element/listings/choice";
import { Viewer } from "../../../element/listings/viewer";

export class Picker {
  readonly element: HTMLElement;
  readonly #loops: HTMLSelectElement;
  readonly #viewer: Viewer;
  readonly #t: Say;
  readonly #caution = h("p", { class: "help caution" });

  /** Shows the first loop in JavaScript, as it is for a reader with no scripts. */
  constructor(t: Say) {
    const titles = {
      interpolate: t("Catch-up, interpolated"),
      variable: t("Variable step"),
      "semi-fixed": t("Semi-fixed"),
      "catch-up": t("Catch-up"),
      "raf-deadline": t("Capped at 30 frames a second"),
      capped: t("Fixed rate"),
    };
    this.#t = t;
    this.#viewer = new Viewer("picked-code", t);
    this.#loops = h("select", { onchange: () => this.onChoice() });
    setOptions(this.#loops, Object.entries(titles), "interpolate");
    const label = h("label", {}, t("Loop"), " ", this.#loops);
    this.element = h(
      "div",
      {},
      h("div", { class: "needs-script" }, label, this.#viewer.bar),
      this.#viewer.box,
      this.#caution,
    );
    this.#show("js");
  }

  /** From now on it is in the reader's language. */
  follow(): void {
    followChoice(new WeakRef(this));
    this.onChoice();
  }

  pick(loop: string): void {
    this.#loops.value = loop;
    this.onChoice();
  }

  onChoice(): void {
    const chosen = chosenLanguage();
    this.#show(chosen === "rust" ? "js" : chosen);
  }

  #show(language: "js" | "cs" | "cpp"): void {
    const loop = this.#loops.value;
    const cautions: Record<string, string> = {
      "raf-deadline": this.#t(
        "This makes one update a frame, so the game slows down on a machine that cannot hold the cap.",
      ),
      capped: this.#t(
        "This slows down on a machine that cannot keep up. Timers are not exact either, so in a browser it runs a few percent off.",
      ),
    };
    setText(this.#caution, cautions[loop] ?? "");
    const constants: Constants = { maxSteps: null, budget: loop === "raf-deadline" ? 30 : 60 };
    const { text } = listingOf(loop, language, constants, this.#t);
    if (this.#viewer.show(text, ["js", "cs", "cpp"], language)) this.#viewer.box.scrollTop = 0;
  }
}
