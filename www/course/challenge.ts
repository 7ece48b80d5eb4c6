// A lesson's challenge: whether the present settings meet it, and apart from that, whether any ever have.
import type { Say } from "../core/words";
import { h, setText } from "../dom";
import type { Lesson } from "./lesson";
import type { LessonPart } from "./prose";
import { numbersOf, type Scope } from "./scope";

const storageKey = (id: string): string => `looplab.solved.${id}`;

function wasSolved(id: string): boolean {
  try {
    return localStorage.getItem(storageKey(id)) !== null;
  } catch {
    return false;
  }
}

function remember(id: string): void {
  try {
    localStorage.setItem(storageKey(id), "1");
  } catch {
    // With storage refused, progress lasts as long as the page.
  }
}

/** `entry` is the lesson's line in the contents, which is ticked too. */
export function challengePart(lesson: Lesson, challenge: string, t: Say, entry: HTMLElement): LessonPart {
  const status = h("span", { class: "solved", role: "status" });
  const element = h("p", { class: "challenge" }, h("strong", {}, t("Try it:")), " ", t(challenge), " ", status);
  let hasBeenSolved = wasSolved(lesson.id);
  const hintFor = (scope: Scope) =>
    lesson.hints.flatMap((hint) => {
      const numbers = numbersOf(hint, scope);
      return numbers ? [t(hint.text, ...numbers)] : [];
    })[0];
  return {
    element,
    show({ chosen }) {
      const isSolved = chosen !== undefined && lesson.solved(chosen);
      if (isSolved) remember(lesson.id);
      hasBeenSolved ||= isSolved;
      const otherwise = (chosen && hintFor(chosen)) ?? (hasBeenSolved ? t("You solved this before.") : "");
      setText(status, isSolved ? t("Done.") : otherwise);
      element.classList.toggle("done", isSolved);
      for (const marked of [element, entry]) marked.classList.toggle("achieved", hasBeenSolved);
    },
  };
}
