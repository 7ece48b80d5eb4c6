// The box for pasted code. Its text outlasts a reload of the tab, and text that something displaces can be brought back.
import type { Say } from "../../../core/words";
import { byId } from "../../shell/find";
import { inStorage } from "../../shell/tab-storage";
import { type Editor, openEditor } from "../your-loop/editor";
import { SAMPLES, sampleText } from "./samples";

const KEY = "looplab.pasted-game";

export class PasteBox {
  readonly #element = byId("paste");
  readonly #back = byId("earlier-text");
  readonly #editor: Editor;
  /** The latest first. */
  readonly #earlier: string[];

  constructor(private readonly t: Say) {
    this.#editor = openEditor(byId("editor"), t("Your game, as a script or as HTML"), () => this.#keep());
    const [text = "", ...earlier] = inStorage((storage): string[] => JSON.parse(storage.getItem(KEY) ?? "[]")) ?? [];
    this.#earlier = earlier;
    this.#editor.replace(text, true);
    this.#element.hidden = text === "";
    this.#back.hidden = earlier.length === 0;
    this.#back.addEventListener("click", () => this.show(this.#earlier.shift() ?? "", "last"));
  }

  get text(): string {
    return this.#editor.text();
  }

  /** What it displaces comes back `first`, or else `last`, so that pressing on goes round them all. */
  show(text: string, displaced: "first" | "last" = "first"): void {
    const before = this.text;
    const isWorthKeeping = before.trim() !== "" && !SAMPLES.some((sample) => sampleText(sample, this.t) === before);
    if (before !== text && isWorthKeeping && !this.#earlier.includes(before))
      this.#earlier[displaced === "first" ? "unshift" : "push"](before);
    if (before !== text) this.#editor.replace(text, true);
    this.#element.hidden = false;
    this.#back.hidden = this.#earlier.length === 0;
    this.#keep();
  }

  /** Brings the box into view, with the cursor on that line. */
  open(line?: number): void {
    this.#element.hidden = false;
    this.#editor.mark("faulty", line);
    this.#editor.goTo(line ?? 1);
    this.#element.scrollIntoView({ block: "nearest" });
  }

  #keep(): void {
    inStorage((storage) => storage.setItem(KEY, JSON.stringify([this.text, ...this.#earlier])));
  }
}
