// What a page adds to the game's figure.

import { once } from "../../../core/compile";
import { setText } from "../../../core/dom";
import type { Say } from "../../../core/words";
import type { LoopLabElement } from "../../../element/interface";
import { figureOf } from "../../../element/loop-lab";
import { displayWarning } from "./display";

/** Space jumps before anything has been clicked, while the whole picture is in view. */
export function takeSpace(element: LoopLabElement): void {
  addEventListener("keydown", (event) => {
    const figure = figureOf(element);
    const box = figure.frame.querySelector("canvas")?.getBoundingClientRect();
    const isInView = box && box.height > 0 && box.top >= 0 && box.bottom <= innerHeight;
    if (event.key !== " " || event.target !== document.body || event.repeat || !isInView) return;
    event.preventDefault();
    figure.focus();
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
  const measure = once(async () => setText(warning, await displayWarning(t)));
  for (const type of ["pointerdown", "focusin"]) figure.frame.addEventListener(type, measure);
  followPresets(section, element);
}

/** Each button starts a run, and shows the note in the same place among the notes. */
function followPresets(section: HTMLElement, element: LoopLabElement): void {
  const figure = figureOf(element);
  const presets = [...section.querySelectorAll<HTMLElement>("[data-scenario]")];
  const notes = [...section.querySelectorAll<HTMLElement>(".notes p")];
  const mark = (chosen?: HTMLElement) => {
    for (const [i, preset] of presets.entries()) {
      preset.setAttribute("aria-pressed", String(preset === chosen));
      notes[i]?.toggleAttribute("hidden", preset !== chosen);
    }
  };
  // A note is true only of the settings that its button made.
  let made = "";
  const settings = () => JSON.stringify(figure.player?.snapshot.lanes);
  figure.listeners.add({
    sync() {
      if (made === "" || made === settings()) return;
      made = "";
      mark();
      figure.change((stepper) => stepper.set_view("verdict=auto"));
    },
  });
  for (const preset of presets) {
    preset.addEventListener("click", ({ detail }) => {
      made = "";
      figure.change((stepper) => {
        stepper.set_view(`panels=stage verdict=${preset.dataset.verdict}`);
        stepper.reset(`scene=runner ${preset.dataset.scenario}`);
      });
      made = settings();
      mark(preset);
      element.scrollIntoView({ block: "nearest" });
      if (detail > 0) figure.focus();
    });
  }
}
