// Where the game is in its window.
import type { Box } from "../protocol";

const area = ({ width, height }: Box): number => width * height;

/** The part of an element that is in the window. */
function shownPart(element: Element): Box {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
  return {
    x,
    y,
    width: Math.max(Math.min(right, innerWidth) - x, 0),
    height: Math.max(Math.min(bottom, innerHeight) - y, 0),
  };
}

export const isShown = (element: Element): boolean =>
  area(shownPart(element)) > 0 && getComputedStyle(element).visibility === "visible";

const largest = (elements: Iterable<Element>): Box | undefined =>
  [...elements]
    .map(shownPart)
    .sort((a, b) => area(b) - area(a))
    .find((box) => area(box) >= 150 * 100);

/** Its largest canvas, or else the largest element that holds a game's pieces, or else the window. */
export function stage(): Box {
  const isBoard = (element: Element) =>
    element.childElementCount > 0 && getComputedStyle(element).position !== "static";
  return (
    largest(document.querySelectorAll("canvas")) ??
    largest([...document.querySelectorAll("body *")].filter(isBoard)) ?? {
      x: 0,
      y: 0,
      width: innerWidth,
      height: innerHeight,
    }
  );
}

const STARTS = /^\W*(start|play|begin|new game|开始)/i;
const BUTTONS = "button, input[type=button], input[type=submit], [role=button], [onclick], a[href^='#']";

/** Where a newcomer would click. */
export function startingPoint(): { x: number; y: number } {
  const button = [...document.querySelectorAll<HTMLButtonElement>(BUTTONS)].find(
    (each) => STARTS.test(each.textContent || each.value || "") && isShown(each),
  );
  const { x, y, width, height } = button ? shownPart(button) : stage();
  return { x: x + width / 2, y: y + height / 2 };
}

export function pointAside(): { x: number; y: number } {
  const { x, y, width, height } = stage();
  return { x: x + width * 0.8, y: y + height * 0.3 };
}
