// Brings to life a lesson, or a step of the story, that the build has written into the page.

import type { Say } from "../../../core/words";
import type { Figure } from "../../../element/figure";
import { figureOf } from "../../../element/loop-lab";
import { openShare } from "../share/dialog";
import { linkOf } from "../share/link";
import { liveChallenge } from "./challenge";
import { followSettings, type Rules } from "./lesson";
import { liveProse } from "./prose";

/** How long an outcome stays before the figure plays again. */
const HOLD_MS = 4000;

/** What the buttons do, by their `data-action`. */
const ACTIONS: Record<string, (figure: Figure) => unknown> = {
  reset: (figure) => figure.reset(),
  sandbox: (figure) => figure.player && location.assign(linkOf(figure, figure.player)),
  share: (figure) => openShare(figure, "link"),
};

export function enliven(article: HTMLElement, lesson: Rules, t: Say): void {
  const element = article.querySelector("loop-lab");
  if (!element) return;
  const figure = figureOf(element);
  const challenge = article.querySelector<HTMLElement>(".challenge");
  const [write, judge] = [liveProse(article, figure, lesson, t), challenge && liveChallenge(challenge, lesson, t)];
  followSettings(lesson, figure, (scopes) => {
    write(scopes);
    judge?.(scopes.chosen);
  });
  for (const button of article.querySelectorAll<HTMLElement>("[data-action]"))
    button.addEventListener("click", () => ACTIONS[button.dataset.action ?? ""]?.(figure));
  awaitPrediction(article, figure);
  repeatUntilTouched(figure);
}

/** The style sheet blurs the answer until the reader has predicted, played, or asked for it with a click. */
function awaitPrediction(article: HTMLElement, figure: Figure): void {
  article.querySelector(".ask")?.addEventListener("change", () => {
    figure.reset();
    figure.frame.scrollIntoView({ block: "nearest" });
  });
  for (const element of article.querySelectorAll(".ask ~ *"))
    for (const type of ["click", "input"]) element.addEventListener(type, () => article.classList.add("revealed"));
}

/** A reader who is still on the text misses nothing. One who has taken the controls keeps them. */
function repeatUntilTouched(figure: Figure): void {
  figure.repeat = { holdMs: HOLD_MS, fromMs: 0 };
  for (const type of ["click", "input", "keydown"])
    figure.frame.addEventListener(type, () => (figure.repeat = undefined));
}
