// A loop with the small game around it, in one language.

import { cpp, cs, js } from "../../../build/listings.json";
import { english, type Say } from "../../core/words";
import { type Constants, filledIn, type Line, neededBy, textOf, translated } from "./template";

export type { Constants };
export type PlainLanguage = "js" | "cs" | "cpp";

export interface Listing {
  text: string;
  /** For each line of the loop's Rust, the line here that stands for it. Both count from 0. */
  places: number[];
}

const FILES: Record<PlainLanguage, { game: Line[]; loops: Record<string, Line[]> }> = { js, cs, cpp };

export const TEXTBOOK_LOOPS: string[] = Object.keys(js.loops);

const isWritten = ({ code, comment }: Line): boolean => Boolean(code || comment);

export function linesOf(loop: string, language: PlainLanguage): Line[] {
  if (!TEXTBOOK_LOOPS.includes(loop)) throw new RangeError(`"${loop}" is not a textbook loop.`);
  return FILES[language].loops[loop] ?? [];
}

export function listingOf(loop: string, language: PlainLanguage, constants: Constants, t: Say = english): Listing {
  const own = filledIn(linesOf(loop, language), constants, t);
  const whole = neededBy(own, translated(FILES[language].game, t)).flatMap((line) => {
    const [indent, after] = line.code.split("//= loop");
    return after === undefined ? line : own.map((each) => ({ ...each, code: each.code && indent + each.code }));
  });
  const lines = whole.slice(whole.findIndex(isWritten), whole.findLastIndex(isWritten) + 1);
  const places: number[] = [];
  for (const [place, { stops = [] }] of lines.entries()) for (const stop of stops) places[stop] = place;
  return { text: textOf(lines), places };
}
