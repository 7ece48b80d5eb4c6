// What a lesson's expressions can name. The page and the test of the claims both build it here.

import { inProse } from "../../../core/dom";
import type { Snapshot } from "../../../core/wasm";
import type { LaneReport, Report } from "../../../types";

/** A run's figures, and the settings that led to them. */
export interface Outcome {
  report: Report;
  snapshot: Snapshot;
}

/** A lane's report, and under `given` the numbers among its settings, times in ms. */
type Lane = LaneReport & { given: Record<string, number> };

export type Scope = Record<string, unknown>;

function givenTo(lane: number, { shared, lanes }: Snapshot): Record<string, number> {
  const camelCase = (name: string) => name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  const settings = Object.entries({ ...shared, ...lanes[lane]?.settings });
  return Object.fromEntries(settings.map(([name, { amount }]) => [camelCase(name), amount ?? Number.NaN]));
}

/** The lanes as `a` to `h`. */
function lanesOf({ report, snapshot }: Outcome): Record<string, Lane> {
  return Object.fromEntries(report.lanes.map((lane, i) => ["abcdefgh"[i], { ...lane, given: givenTo(i, snapshot) }]));
}

const has = (lane: Lane, ...ids: string[]): boolean => ids.some((id) => lane.findings.includes(id));

const HELPERS = {
  near: (value: number, wanted: number, within = Math.abs(wanted) / 100) => Math.abs(value - wanted) <= within,
  fixed: (value: number, places = 0) => value.toFixed(places),
  has,
  keepsTime: (lane: Lane) => !has(lane, "spiral", "fast", "slow", "behind", "lost-time"),
};

/** Scenario keys and their values as text. */
export type Pairs = Record<string, string>;

export const pairsOf = (text: string): Pairs =>
  Object.fromEntries(
    text
      .split(" ")
      .filter(Boolean)
      .map((pair) => pair.split("=")),
  );

/** What a lesson's buttons do to its run. They are not settings, and have no say in its text or its challenge. */
const SCRIPT = ["duration", "actions", "hitch"];

/** The settings among a figure's keys. */
export const settingsAmong = (pairs: Pairs): Pairs =>
  Object.fromEntries(Object.entries(pairs).filter(([name]) => !SCRIPT.includes(name)));

/** The lesson's whole run, and each of its variants, under the `chosen` settings. */
export async function lessonScope(
  { scenario, variants }: { scenario: string; variants: Record<string, string> },
  chosen: Pairs,
  run: (scenario: string) => Promise<Outcome>,
): Promise<Scope> {
  const lanesWith = async (variant: string) => {
    const pairs = Object.entries({ ...pairsOf(scenario), ...chosen, ...pairsOf(variant) });
    return lanesOf(await run(pairs.map((pair) => pair.join("=")).join(" ")));
  };
  const scope: Scope = { ...(await lanesWith("")), ...HELPERS };
  for (const [name, pairs] of Object.entries(variants)) scope[name] = await lanesWith(pairs);
  return scope;
}

/** When a passage is true, and its numbers. */
export interface Rule {
  numbers: ((scope: Scope) => unknown)[];
  holds(scope: Scope): boolean;
  /** It says what happens instead, when the passage before it is not true. */
  isElse: boolean;
}

/** A passage's numbers as text. Undefined if the passage is not true in `scope`, or one of them does not exist there. */
export function numbersOf({ numbers, holds }: Rule, scope: Scope): string[] | undefined {
  if (!holds(scope)) return undefined;
  const values = numbers.map((number) => number(scope));
  return values.every((value) => Number.isFinite(Number(value))) ? values.map(inProse) : undefined;
}

/** As `numbersOf`, for each of a text's passages. Of one and the `<else>`s after it, only the first that is true counts. */
export function numbersOfAll(rules: Rule[], scope: Scope): (string[] | undefined)[] {
  let isSaid = false;
  return rules.map((rule) => {
    if (rule.isElse && isSaid) return undefined;
    const numbers = numbersOf(rule, scope);
    isSaid = numbers !== undefined;
    return numbers;
  });
}
