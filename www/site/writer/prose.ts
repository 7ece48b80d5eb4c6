// The pieces of text that the written pages share: links, headed lists, and prose whose numbers come from a run.

import { h } from "../../core/dom";
import type { Say } from "../../core/words";
import { pageHref } from "../addresses";
import type { Passage } from "../parts/course/lesson";
import { writePassage } from "../parts/course/prose";
import { numbersOf, type Scope } from "../parts/course/scope";

export const pageLink = (path: string, words: string): HTMLElement => h("a", { href: pageHref(path) }, words);

/** Each heading, in the order in which they first come, and then what `list` makes of its items. */
export function underHeadings<T>(
  items: T[],
  headingOf: (item: T) => string,
  list: (items: T[]) => HTMLElement[],
): HTMLElement[] {
  return [...new Set(items.map(headingOf))].flatMap((heading) => [
    h("h2", {}, heading),
    ...list(items.filter((item) => headingOf(item) === heading)),
  ]);
}

export const action = (name: string, label: string): HTMLElement =>
  h("button", { type: "button", "data-action": name }, label);

export function paragraph(passages: Passage[], scope: Scope, t: Say): HTMLElement {
  const spans = passages.map((passage) => {
    const span = h("span", { class: passage.isElse ? "passage instead" : "passage", "data-text": t(passage.text) });
    if (!passage.isElse) writePassage(span, numbersOf(passage, scope) ?? [], false, t);
    return span;
  });
  return h("p", {}, ...spans);
}

/** It keeps its room while it is hidden, so that no slider moves from under the pointer. */
export const footnote = (t: Say): HTMLElement =>
  h("p", { class: "footnote unchanged" }, h("span", { role: "status" }), " ", action("reset", t("Back to the start")));
