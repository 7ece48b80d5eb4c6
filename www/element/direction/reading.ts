// Reading the attributes of notes, listings and cues. Each reader throws a refusal that names the attribute.
import { scenarioError } from "../../core/refusal";
import type { Player } from "../player";

const subjectOf = (element: Element, name: string): string => `<${element.localName} ${name}>`;

/** Refusals of a lane or a moment that is well written, but that this run does not have. */
export const beyondThisRun = new WeakSet<object>();

/** Refuses a plain word that is none of the tag's attributes, nor HTML's. Frameworks' own are never plain words. */
export function checkAttributes(element: Element, known: string[], { language: { t } }: Player): void {
  const isOfHtml = (name: string) => name in element || /^(class|tabindex|role|key|ref|item.*)$/.test(name);
  const stray = element
    .getAttributeNames()
    .find((name) => /^[a-z]+$/.test(name) && !known.includes(name) && !isOfHtml(name));
  if (stray)
    throw scenarioError(t("<{0}> has no attribute {1}. It has: {2}.", element.localName, stray, known.join(", ")));
}

/** A time or `end`, in ms. */
export function momentOf(element: Element, name: string, player: Player): number | undefined {
  const text = element.getAttribute(name);
  try {
    return text === null ? undefined : player.read((stepper) => stepper.moment(subjectOf(element, name), text));
  } catch (error) {
    if (/^\s*\d*\.?\d+\s*m?s\s*$/.test(text ?? "")) beyondThisRun.add(error as Error);
    throw error;
  }
}

/** Counted from 0. `text` is the part of the attribute that holds it. */
export function laneOf(
  element: Element,
  name: string,
  player: Player,
  text = element.getAttribute(name),
): number | undefined {
  if (text === null) return undefined;
  const [lane, last] = [Number(text), player.snapshot.lanes.length];
  if (Number.isInteger(lane) && lane >= 1 && lane <= last) return lane - 1;
  const { t } = player.language;
  const error = scenarioError(
    t('{0}: there is no lane "{1}". The last is {2}.', subjectOf(element, name), text.slice(0, 60), last),
  );
  if (/^\s*[2-8]\s*$/.test(text)) beyondThisRun.add(error);
  throw error;
}

/** `2,4-5` as places from 0, in a listing of `count` lines. */
export function linesOf(element: Element, name: string, count: number, { language: { t } }: Player): number[] {
  const parts = element.getAttribute(name)?.match(/[^\s,]+/g) ?? [];
  return parts.flatMap((part) => {
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? [];
    const [first, last] = [Number(from), Number(to)];
    if (first >= 1 && first <= last && last <= count)
      return Array.from({ length: last - first + 1 }, (_, i) => first - 1 + i);
    const subject = subjectOf(element, name);
    throw scenarioError(
      t('{0}: "{1}" is not among the listing\'s {2} lines. Write lines as 2,4-5.', subject, part.slice(0, 60), count),
    );
  });
}
