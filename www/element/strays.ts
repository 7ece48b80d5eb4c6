// Attributes that are neither a figure's nor HTML's, and so may be slips of the hand.
import { ATTRIBUTES } from "./options";

/** What an author might take a figure for, and give the attributes of. */
const KIN = ["img", "video", "iframe", "input", "a"];

function isOfHtml(name: string): boolean {
  const names = KIN.flatMap((tag) => Object.getOwnPropertyNames(Object.getPrototypeOf(document.createElement(tag))));
  const shared = [HTMLElement, Element, HTMLMediaElement].flatMap(({ prototype }) =>
    Object.getOwnPropertyNames(prototype),
  );
  return [...names, ...shared, "class", "loading", "controlslist"].some((known) => known.toLowerCase() === name);
}

export const straysAmong = (names: Iterable<string>): string[] =>
  [...names].filter((name) => !ATTRIBUTES.includes(name) && !/^(data|aria)-/.test(name) && !isOfHtml(name));
