// Brings to life a lesson, or a step of the story, that the build has written into the page.

import type { Say } from "../core/words";
import type { Figure } from "../element/figure";
import { figureOf } from "../element/loop-lab";
import { openShare } from "../share/dialog";
import { linkOf } from "../share/exports";
import { liveChallenge } from "./challenge";
import { followSettings, type Rules } from "./lesson";
import { liveProse } from "./prose";

/** How long an outcome stays before the figure plays again. */
const HOLD_MS = 4000;

/** What the buttons do, by their `data-action`. */
const ACTIONS: Record<string, (figure: Figure) => unknown> = {
  reset: (figure) => figure.reset(),
  sandbox: ({ player }) => player && location.assign(linkOf(player)),
  share: ({ player }) => player && openShare(player, "link"),
};

export function enliven(article: HTMLElement, lesson: Rules, t: Say): void {
  const element = article.querySelector("loop-lab");
  if (!element) return;
  const figure = figureOf(element);
  const challenge = article.querySelector<HTMLElement>(".challenge");
  const [write, judge] = [liveProse(article, lesson, t), challenge && liveChallenge(challenge, lesson, t)];
  followSettings(lesson, figure, (scopes) => {
    write(scopes);
    judge?.(scopes.chosen);
  });
  for (const button of article.querySelectorAll<HTMLElement>("[data-action]"))
    button.addEventListener("click", () => ACTIONS[button.dataset.action ?? ""]?.(figure));
  awaitPrediction(article, figure);
  repeatUntilTouched(figure);
  lightMarks(article, figure);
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
  let [timer, wasPlaying, isTouched] = [0, false, false];
  for (const type of ["click", "input", "keydown"]) {
    figure.frame.addEventListener(type, () => {
      isTouched = true;
      clearTimeout(timer);
    });
  }
  const again = () => figure.player?.transport.ended && figure.change((stepper) => stepper.play());
  figure.listeners.add({
    tick({ transport: { playing, ended } }) {
      if (playing) clearTimeout(timer);
      else if (wasPlaying && ended && !isTouched) timer = window.setTimeout(again, HOLD_MS);
      wasPlaying = playing;
    },
  });
}

/** Pointing at a phrase inside `text` makes its mark glow in the figure. */
export function lightMarks(text: HTMLElement, figure: Figure): void {
  let lit: string | undefined;
  const light = (target: EventTarget | null) => {
    const mark = target instanceof Element ? target.closest<HTMLElement>("[data-mark]")?.dataset.mark : undefined;
    if (mark === lit) return;
    lit = mark;
    figure.player?.read((stepper) => stepper.light(mark));
    figure.player?.draw();
  };
  text.addEventListener("pointerover", (event) => light(event.target));
  // A finger leaves as it lifts; its glow stays until the next touch.
  text.addEventListener("pointerleave", (event) => event.pointerType === "touch" || light(null));
}
