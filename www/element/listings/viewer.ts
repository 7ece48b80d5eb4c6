// A box of source code, under a tab for each language and a Copy button.

import { button, h, setText } from "../../core/dom";
import type { Say } from "../../core/words";
import { type CodeLanguage, chooseLanguage, LANGUAGE_NAMES } from "./choice";
import { sourceRows } from "./colouring";
import { copier } from "./copy";

export class Viewer {
  readonly bar: HTMLElement;
  /** Has a child for each line. */
  readonly box: HTMLElement;
  readonly #tabs: HTMLElement;
  readonly #outcome: HTMLElement;
  #languages: CodeLanguage[] = [];
  #text = "";

  /** `id` is unique in its document or shadow tree. */
  constructor(id: string, t: Say) {
    this.box = h("div", { id, class: "listing", role: "group", tabindex: 0, "aria-label": t("Source code") });
    this.#tabs = h("div", {
      role: "tablist",
      "aria-label": t("Programming language"),
      onkeydown: (event: KeyboardEvent) => this.#onKey(event),
    });
    const select = (): void => getSelection()?.selectAllChildren(this.box);
    const copy = copier(t("Source code"), t, () => `${this.#text.trimEnd()}\n`, select);
    this.#outcome = copy.outcome;
    this.bar = h("div", { class: "tabs" }, this.#tabs, copy.outcome, copy.button);
  }

  /** Returns whether the text is new. */
  show(text: string, languages: CodeLanguage[], shown?: CodeLanguage): boolean {
    if (text === this.#text && `${languages}` === `${this.#languages}` && this.box.firstChild) return false;
    this.#showTabs(languages, shown);
    this.#text = text;
    this.box.replaceChildren(sourceRows(text));
    setText(this.#outcome, "");
    return true;
  }

  #showTabs(languages: CodeLanguage[], shown?: CodeLanguage): void {
    // A lone tab is no choice, and must not overrule the reader's.
    const tab = (language: CodeLanguage): HTMLElement =>
      button(LANGUAGE_NAMES[language], () => languages.length > 1 && chooseLanguage(language), {
        role: "tab",
        "aria-controls": this.box.id,
      });
    if (`${languages}` !== `${this.#languages}`) this.#tabs.replaceChildren(...languages.map(tab));
    this.#languages = languages;
    this.#tabs.hidden = languages.length === 0;
    this.box.setAttribute("role", languages.length > 0 ? "tabpanel" : "group");
    for (const [i, each] of [...this.#tabs.children].entries()) {
      each.setAttribute("aria-selected", String(languages[i] === shown));
      each.setAttribute("tabindex", languages[i] === shown ? "0" : "-1");
    }
  }

  #onKey(event: KeyboardEvent): void {
    const tabs = [...this.#tabs.querySelectorAll("button")];
    const here = tabs.indexOf(event.target as HTMLButtonElement);
    const place = { ArrowLeft: here - 1, ArrowRight: (here + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (place === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    tabs.at(place)?.focus();
    tabs.at(place)?.click();
  }
}
