import type { Figure } from "../element/figure";
import { figures } from "../element/loop-lab";

/** An element that index.html is known to have. */
export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`index.html has no #${id}`);
  return element as T;
}

export function figureOf(element: Element): Figure {
  const figure = figures.get(element);
  if (!figure) throw new Error(`<${element.localName}> is not a figure`);
  return figure;
}
