// A loop with the small game around it, in one language.

import { cpp, cs, js } from "../../../build/listings.json";
import { english, type Say } from "../../core/words";
import { type Constants, filledIn, type Line, neededBy, textOf, translated, withValues } from "./template";

export type { Constants };
export type PlainLanguage = "js" | "cs" | "cpp";

/** The game around the loop: the scene `race`, the scene `wall` with either test, or the first in place of any other. */
export type Game = "race" | "overlap" | "swept" | "stand-in";

export interface Listing {
  text: string;
  /** For each line of the loop's Rust, the line here that stands for it. Both count from 0. */
  places: number[];
}

const FILES: Record<
  PlainLanguage,
  { game: Line[]; rules: Record<"race" | "wall", Line[]>; loops: Record<string, Line[]> }
> = { js, cs, cpp };

export const TEXTBOOK_LOOPS: string[] = Object.keys(js.loops);

const isWritten = ({ code, comment }: Line): boolean => Boolean(code || comment);

export function linesOf(loop: string, language: PlainLanguage): Line[] {
  if (!TEXTBOOK_LOOPS.includes(loop)) throw new RangeError(`"${loop}" is not a textbook loop.`);
  return FILES[language].loops[loop] ?? [];
}

export function listingOf(
  loop: string,
  language: PlainLanguage,
  constants: Constants,
  t: Say = english,
  game: Game = "race",
): Listing {
  const scene = game === "overlap" || game === "swept" ? "wall" : "race";
  const own = filledIn(linesOf(loop, language), constants, t);
  const needed = (lines: Line[]) => neededBy(own, lines, [game, scene]);
  const parts: Record<string, Line[]> = {
    loop: own,
    rules: needed(withValues(FILES[language].rules[scene], constants, t)),
  };
  const whole = needed(translated(FILES[language].game, t)).flatMap((line) => {
    const [indent, name = ""] = line.code.split("//= ");
    return parts[name]?.map((each) => ({ ...each, code: each.code || each.comment ? indent + each.code : "" })) ?? line;
  });
  const lines = whole.slice(whole.findIndex(isWritten), whole.findLastIndex(isWritten) + 1);
  const places: number[] = [];
  for (const [place, { stops = [] }] of lines.entries()) for (const stop of stops) places[stop] = place;
  return { text: textOf(lines), places };
}
