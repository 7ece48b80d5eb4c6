// A lesson's text. Its numbers follow the figure's settings, and what stops being true is marked.
import type { Say } from "../core/words";
import { button, h, setText } from "../dom";
import type { Lesson, Scopes } from "./lesson";
import { markup } from "./markup";
import { numbersOf, type Passage } from "./scope";

export interface LessonPart {
  element: HTMLElement;
  show(scopes: Scopes): void;
}

export function prosePart(lesson: Lesson, t: Say, reset: () => void): LessonPart {
  const paragraphs = lesson.paragraphs.map((passages) => passages.map((passage) => passageSpan(passage, t)));
  const note = h("span", { role: "status" });
  // It keeps its room while it is hidden, so that no slider moves from under the pointer.
  const footnote = h("p", { class: "footnote unchanged" }, note, " ", button(t("Back to the start"), reset));
  return {
    element: h(
      "div",
      { class: "prose" },
      ...paragraphs.map((spans) => h("p", {}, ...spans.map(({ element }) => element))),
      footnote,
    ),
    show(scopes) {
      const hasStale = paragraphs
        .flat()
        .map((span) => span.show(scopes))
        .includes(true);
      const hasChanged = scopes.chosen !== scopes.start;
      const text = hasStale
        ? t("Struck-out text holds only at the starting settings.")
        : t("The numbers are for a whole run at your settings.");
      setText(note, hasChanged ? text : "");
      footnote.classList.toggle("unchanged", !hasChanged);
    },
  };
}

/** `show` returns whether the passage is stale, in which case it keeps the numbers that made it true. */
function passageSpan(passage: Passage, t: Say): { element: HTMLElement; show(scopes: Scopes): boolean } {
  const element = h("span");
  let written = "";
  const write = (numbers: string[], isStale: boolean) => {
    const text = t(passage.text, ...numbers);
    if (written === text + isStale) return;
    written = text + isStale;
    const label = h("span", { class: "unseen" }, t("At the starting settings:"), " ");
    // Chinese puts no space between sentences.
    element.replaceChildren(
      ...(isStale ? [label, h("s", {}, ...markup(text))] : markup(text)),
      /[。？：]$/.test(text) ? "" : " ",
    );
  };
  write(
    passage.numbers.map(() => "…"),
    false,
  );
  return {
    element,
    show({ start, chosen }) {
      const live = chosen && numbersOf(passage, chosen);
      write(live ?? numbersOf(passage, start) ?? [], !live);
      return !live;
    },
  };
}
