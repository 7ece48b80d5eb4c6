// A lesson's challenge: whether the present settings meet it, and apart from that, whether any ever have.

import { setText } from "../../../core/dom";
import type { Say } from "../../../core/words";
import type { Rules } from "./lesson";
import { hasDone, remember } from "./progress";
import { numbersOf, type Scope } from "./scope";

/** Returns what judges a run. `element` has the hints' wordings in `data-hints`, and ends in its status. */
export function liveChallenge(element: HTMLElement, lesson: Rules, t: Say): (chosen?: Scope) => void {
  const wordings: string[] = JSON.parse(element.dataset.hints ?? "[]");
  let hasBeenSolved = hasDone("solved", lesson.id);
  const hintFor = (scope: Scope) =>
    lesson.hints.flatMap((hint, i) => {
      const numbers = numbersOf(hint, scope);
      return numbers ? [t(wordings[i] ?? "", ...numbers)] : [];
    })[0];
  const judge = (chosen?: Scope) => {
    const isSolved = chosen !== undefined && lesson.solved(chosen);
    if (isSolved) remember("solved", lesson.id);
    hasBeenSolved ||= isSolved;
    const otherwise = (chosen && hintFor(chosen)) ?? (hasBeenSolved ? t("You solved this before.") : "");
    if (element.lastChild) setText(element.lastChild, isSolved ? t("Done.") : otherwise);
    element.classList.toggle("done", isSolved);
    element.classList.toggle("achieved", hasBeenSolved);
  };
  judge();
  return judge;
}
