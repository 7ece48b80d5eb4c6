// Turns the lines of a listing's file into those that are shown.

import type { Say } from "../../core/words";

/** As `scripts/listings.mjs` read it. */
export interface Line {
  code: string;
  comment?: string;
  /** It is shown only if the loop's code has this text, or it is a fact about the figure. */
  needs?: string;
  /** The lines of the Rust that it stands for. If several lines stand for one, the last that is shown does. */
  stops?: number[];
}

/** By their names in the listings. `null` is off, and one that is not given keeps the file's value. */
export interface Constants {
  /** These two are given as rates, because the listings write them as `1 / rate`. */
  step?: number;
  budget?: number;
  clamp?: number | null;
  maxSteps?: number | null;
  substeps?: number;
  slack?: number;
  /** The rest are the game's, in px a second and in px. */
  speed?: number;
  front?: number;
  back?: number;
  edge?: number;
}

const DECLARATION = /^( *)(?:const |let |double )+(?:int )?(\w+) = /;

function withConstants(line: Line, constants: Constants, t: Say): Line {
  const [, indent = "", name = ""] = DECLARATION.exec(line.code) ?? [];
  const value = constants[name as keyof Constants];
  if (value === null) return { code: indent, comment: name === "clamp" ? t("no clamp") : t("no step limit") };
  let { code } = line;
  if (value !== undefined) code = code.replace(/[\d.]+;$/, `${Number(value.toPrecision(12))};`);
  if (constants.clamp === null) code = code.replace(/[\w.:]+min\((.+), clamp\)/i, "$1");
  if (constants.maxSteps === null) code = code.replace(" && steps++ < maxSteps", "");
  return { ...line, code };
}

export const translated = (lines: Line[], t: Say): Line[] =>
  lines.map((line) => ({ ...line, comment: line.comment && t(line.comment) }));

export const neededBy = (loop: Line[], lines: Line[], facts: string[] = []): Line[] =>
  lines.filter(({ needs }) => !needs || facts.includes(needs) || loop.some(({ code }) => code.includes(needs)));

export const withValues = (lines: Line[], constants: Constants, t: Say): Line[] =>
  translated(lines, t).map((line) => withConstants(line, constants, t));

export function filledIn(loop: Line[], constants: Constants, t: Say): Line[] {
  const lines = withValues(loop, constants, t);
  return neededBy(lines, lines);
}

export const textOf = (lines: Line[]): string =>
  lines.map(({ code, comment }) => (comment ? `${code}${code.trim() && " "}// ${comment}` : code)).join("\n");
