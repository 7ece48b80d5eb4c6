// Attributes that are neither a figure's nor HTML's, and so may be slips of the hand.
import { ATTRIBUTES } from "./options";

let ofHtml: Set<string> | undefined;

/** Those of every element, and of the ones that an author might take a figure for. Some browsers lack the last two. */
function htmlNames(): Set<string> {
  const kinds = [Element, HTMLElement, HTMLImageElement, HTMLMediaElement, HTMLIFrameElement, HTMLInputElement];
  const properties = kinds.flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype));
  return new Set([...properties.map((name) => name.toLowerCase()), "class", "loading", "controlslist"]);
}

export function straysAmong(names: Iterable<string>): string[] {
  ofHtml ??= htmlNames();
  return [...names].filter((name) => !ATTRIBUTES.includes(name) && !/^(data|aria)-/.test(name) && !ofHtml?.has(name));
}
