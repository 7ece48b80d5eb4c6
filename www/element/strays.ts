// What a tag holds that is neither a figure's nor HTML's, and so may be a slip of the hand.
import { ATTRIBUTES } from "./options";

/** Those that frameworks add, and those of the elements that an author might take a figure for. */
const OF_OTHERS =
  /[^a-z\d-]|^-|^(data|aria|x|v|hx|ng)-|^item|^(class|for|is|key|ref|rel|name|type|value|width|height|alt|src|loading|autoplay|muted|poster|preload|playsinline|controlslist|frameborder|allow|sandbox|markdown|exportparts)$/;

let ofHtml: string[] | undefined;

export function straysAmong(names: Iterable<string>): string[] {
  ofHtml ??= [Element, HTMLElement].flatMap(({ prototype }) =>
    Object.entries(Object.getOwnPropertyDescriptors(prototype)).flatMap(([name, { get }]) =>
      get ? name.toLowerCase() : [],
    ),
  );
  return [...names].filter((name) => !ATTRIBUTES.includes(name) && !OF_OTHERS.test(name) && !ofHtml?.includes(name));
}

/** A figure's child that is no poster and no code: a note, a listing, or what an unclosed tag has taken in. */
export const needsReading = (child: Node): boolean =>
  child instanceof Text
    ? child.data.trim() !== ""
    : !/^(img|picture|svg|script|noscript|#comment)$/i.test(child.nodeName);
