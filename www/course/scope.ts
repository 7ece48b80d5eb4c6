// What a lesson's expressions can name. The page and the test of the claims both build it here.
import type { LaneReport, Report } from "../api";

/** A lane's report, and under `given` the numbers that its scenario spells out, times in ms. */
type Lane = LaneReport & { given: Record<string, number> };

export type Scope = Record<string, unknown>;

function givenTo(lane: number, scenario: string): Record<string, number> {
  const pairs = scenario.split(" ").map((pair) => {
    const [name = "", list = ""] = pair.split("=");
    const value = list.split(",")[lane] ?? list;
    const camelCase = name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    return [camelCase, Number.parseFloat(value) * (/^[\d.]+s/.test(value) ? 1000 : 1)];
  });
  return Object.fromEntries(pairs);
}

/** The lanes as `a` to `h`. */
function lanesOf({ scenario, lanes }: Report): Record<string, Lane> {
  return Object.fromEntries(lanes.map((lane, i) => ["abcdefgh"[i], { ...lane, given: givenTo(i, scenario) }]));
}

export function scopeOf(report: Report, variants: Record<string, Report> = {}): Scope {
  return {
    ...lanesOf(report),
    ...Object.fromEntries(Object.entries(variants).map(([name, variant]) => [name, lanesOf(variant)])),
    near: (value: number, wanted: number, within = Math.abs(wanted) / 100) => Math.abs(value - wanted) <= within,
    fixed: (value: number, places = 0) => value.toFixed(places),
  };
}

export async function lessonScope(
  id: string,
  variants: Record<string, string>,
  run: (scenario: string) => Promise<Report>,
): Promise<Scope> {
  const reports = await Promise.all(
    Object.entries(variants).map(async ([name, pairs]) => [name, await run(`lesson=${id} ${pairs}`)]),
  );
  return scopeOf(await run(`lesson=${id}`), Object.fromEntries(reports));
}

/** A number in prose: three significant digits, and never fewer than its whole part. */
export function inProse(value: unknown): string {
  if (typeof value !== "number") return String(value);
  return (Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3))).toLocaleString("en", {
    maximumFractionDigits: 6,
  });
}
