// What a page adds to the game's figure.

import type { Say } from "../core/words";
import { setText } from "../dom";
import type { LoopLabElement } from "../element/interface";
import { figureOf } from "../element/loop-lab";
import { displayWarning } from "./display";

/** Space jumps before anything has been clicked, while the whole picture is in view. */
export function takeSpace(element: LoopLabElement): void {
  addEventListener("keydown", (event) => {
    const figure = figureOf(element);
    const canvas = figure.frame.querySelector("canvas");
    const box = canvas?.getBoundingClientRect();
    const isInView = box && box.height > 0 && box.top >= 0 && box.bottom <= innerHeight;
    if (event.key !== " " || event.target !== document.body || event.repeat || !isInView) return;
    event.preventDefault();
    canvas?.focus({ preventScroll: true });
    figure.change((stepper) => stepper.act("press"));
  });
}

export function enlivenGame(section: HTMLElement, t: Say): void {
  const element = section.querySelector("loop-lab");
  const warning = section.querySelector(".display-warning");
  if (!element || !warning) return;
  const figure = figureOf(element);
  takeSpace(element);
  // Measured once it is played, when the page has finished loading and the game is being drawn.
  const measure = async () => setText(warning, await displayWarning(t));
  figure.frame.addEventListener("focusin", measure, { once: true });
  const presets = [...section.querySelectorAll<HTMLElement>("[data-scenario]")];
  for (const preset of presets) {
    preset.addEventListener("click", ({ detail }) => {
      figure.change((stepper) => {
        stepper.set_view("panels=stage");
        stepper.reset(`scene=runner ${preset.dataset.scenario}`);
      });
      for (const other of presets) other.ariaPressed = String(other === preset);
      element.scrollIntoView({ block: "nearest" });
      if (detail > 0) figure.frame.querySelector("canvas")?.focus({ preventScroll: true });
    });
  }
}
