// What a lesson's expressions can name. The page and the test of the claims both build it here.
import type { Snapshot } from "../core/wasm";
import type { LaneReport, Report } from "../types";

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

export function scopeOf(outcome: Outcome, variants: Record<string, Outcome> = {}): Scope {
  return {
    ...lanesOf(outcome),
    ...Object.fromEntries(Object.entries(variants).map(([name, variant]) => [name, lanesOf(variant)])),
    near: (value: number, wanted: number, within = Math.abs(wanted) / 100) => Math.abs(value - wanted) <= within,
    fixed: (value: number, places = 0) => value.toFixed(places),
  };
}

export async function lessonScope(
  id: string,
  variants: Record<string, string>,
  run: (scenario: string) => Promise<Outcome>,
): Promise<Scope> {
  const outcomes = await Promise.all(
    Object.entries(variants).map(async ([name, pairs]) => [name, await run(`lesson=${id} ${pairs}`)]),
  );
  return scopeOf(await run(`lesson=${id}`), Object.fromEntries(outcomes));
}

/** A number in prose: three significant digits, and never fewer than its whole part. */
export function inProse(value: unknown): string {
  if (typeof value !== "number") return String(value);
  return (Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3))).toLocaleString("en", {
    maximumFractionDigits: 6,
  });
}
