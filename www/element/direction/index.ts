// looplab-direction.js: what an author writes in and around a figure.
import type { Figure } from "../figure";
import { Cue, figureFor } from "./cue";
import { Director } from "./director";

const directors = new WeakMap<Figure, Director>();
const cues = new WeakMap<HTMLElement, Cue>();

async function parsed(): Promise<void> {
  if (document.readyState === "loading")
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve, { once: true }));
}

/** Follows a figure's notes and listings, and names the mistakes in its tags. */
export function direct(element: Element, figure: Figure): Director {
  const known = directors.get(figure);
  if (known) return known;
  const director = new Director(element, figure);
  directors.set(figure, director);
  parsed().then(() => director.read());
  return director;
}

export async function enlivenCue(element: HTMLElement, figureOf: (element: Element) => Figure): Promise<void> {
  // Its figure may be further down the page.
  await parsed();
  if (!element.isConnected) return;
  const target = figureFor(element, element.getAttribute("for")) ?? figureFor(element, null);
  if (!target) return console.error("looplab: this cue has no figure on its page.", element);
  const cue = cues.get(element) ?? new Cue(element);
  cues.set(element, cue);
  direct(target, figureOf(target)).add(cue);
}
