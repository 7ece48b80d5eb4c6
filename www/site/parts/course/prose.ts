// A lesson's text. Its numbers follow the figure's settings, and what stops being true is struck out and replaced.

import { h, setText } from "../../../core/dom";
import { english, type Say } from "../../../core/words";
import type { Figure } from "../../../element/figure";
import type { Rules, Scopes } from "./lesson";
import { markup } from "./markup";
import { numbersOf, numbersOfAll } from "./scope";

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

/** Text above a figure grows and shrinks, and must not move a slider from under the pointer. */
function keepingInPlace(element: Element, change: () => void): void {
  const topOf = () => element.getBoundingClientRect().top;
  const before = topOf();
  change();
  scrollBy({ top: topOf() - before, behavior: "instant" });
}

/** Returns what brings the passages in `article` up to date. */
export function liveProse(article: HTMLElement, figure: Figure, lesson: Rules, t: Say): (scopes: Scopes) => void {
  const [elements, rules] = [article.querySelectorAll<HTMLElement>(".passage"), lesson.paragraphs.flat()];
  const footnote = article.querySelector(".footnote");
  const write = ({ start, chosen }: Scopes) => {
    const live = chosen ? numbersOfAll(rules, chosen) : [];
    for (const [i, rule] of rules.entries()) {
      const [element, numbers] = [elements[i], live[i]];
      if (!element) continue;
      if (rule.isElse && !numbers) element.replaceChildren();
      else writePassage(element, numbers ?? numbersOf(rule, start) ?? [], !numbers, t);
    }
    const note = rules.some((rule, i) => !rule.isElse && !live[i])
      ? t("Struck-out text holds only at the starting settings.")
      : t("The numbers are for a whole run at your settings.");
    if (footnote?.firstChild) setText(footnote.firstChild, chosen === start ? "" : note);
    // A button that is hidden drops the focus, and the keyboard would start again at the top of the page.
    if (chosen === start && footnote?.contains(document.activeElement)) figure.focus();
    footnote?.classList.toggle("unchanged", chosen === start);
  };
  return (scopes) => keepingInPlace(figure.frame, () => write(scopes));
}
