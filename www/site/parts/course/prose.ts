// A lesson's text. Its numbers follow the figure's settings, and what stops being true is marked.

import { h, setText } from "../../../core/dom";
import { english, type Say } from "../../../core/words";
import type { Rules, Scopes } from "./lesson";
import { markup } from "./markup";
import { numbersOf } from "./scope";

/** Writes a passage from the wording in its `data-text`. One that is stale keeps the numbers that made it true. */
export function writePassage(element: HTMLElement, numbers: string[], isStale: boolean, t: Say): void {
  const text = english(element.dataset.text ?? "", ...numbers);
  const label = h("span", { class: "unseen" }, t("At the starting settings:"), " ");
  // Chinese puts no space between sentences.
  element.replaceChildren(
    ...(isStale ? [label, h("s", {}, ...markup(text))] : markup(text)),
    /[。？：]$/.test(text) ? "" : " ",
  );
}

/** Returns what brings the passages in `article` up to date. */
export function liveProse(article: HTMLElement, lesson: Rules, t: Say): (scopes: Scopes) => void {
  const elements = article.querySelectorAll<HTMLElement>(".passage");
  const footnote = article.querySelector(".footnote");
  return ({ start, chosen }) => {
    let hasStale = false;
    for (const [i, rule] of lesson.paragraphs.flat().entries()) {
      const [element, live] = [elements[i], chosen && numbersOf(rule, chosen)];
      if (element) writePassage(element, live ?? numbersOf(rule, start) ?? [], !live, t);
      hasStale ||= !live;
    }
    const note = hasStale
      ? t("Struck-out text holds only at the starting settings.")
      : t("The numbers are for a whole run at your settings.");
    if (footnote?.firstChild) setText(footnote.firstChild, chosen === start ? "" : note);
    footnote?.classList.toggle("unchanged", chosen === start);
  };
}
