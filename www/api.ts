// The functions that programs call. docs/api.md describes them.
import { tables } from "./core/tables";
import { call, loadCore, scenarioError, simulate as simulateInCore, withStepper } from "./core/wasm";

export interface Row {
  startMs: number;
  elapsedMs: number;
  updates: number;
  gameMs: number;
  /** `lag / step`; null for a loop with no accumulator. */
  alpha: number | null;
  /** Null for a frame that no refresh has shown. */
  shownMs: number | null;
}

export interface LaneReport {
  loop: string;
  verdict: string;
  frames: number;
  updates: number;
  mostUpdates: number;
  gameMs: number;
  discardedMs: number;
  lagMs: number;
  longestStepMs: number;
  cpuBusy: number;
  lateFrames: number;
  repeatedRefreshes: number;
  unseenFrames: number;
  judderMs: number;
  frameAgeMs: number;
  drawnBehindMs: number;
  stutterEveryMs?: number;
  presses?: number;
  pressesCaught?: number;
  pressesRepeated?: number;
  latencyMs?: number;
  positionPx?: number;
  tunnels?: number;
  pokePx?: number;
  peakPx?: number;
  easedShare?: number;
  shakePx?: number;
  awakeCalls?: number;
  enableCalls?: number;
  startCalls?: number;
  fixedUpdateCalls?: number;
  updateCalls?: number;
  destroyCalls?: number;
  nullErrors?: number;
  playersLoaded?: number;
  mostLoadingMs?: number;
  allLoadedMs?: number;
  rows?: Row[];
}

export interface Report {
  /** In canonical form, with any lesson spelled out. */
  scenario: string;
  lanes: LaneReport[];
}

export interface Lesson {
  id: string;
  title: string;
  scenario: string;
}

export interface SvgOptions {
  /** In px, from 200 to 4000. The default is 900; under 600 the narrow layout is used. */
  width?: number;
  theme?: "light" | "dark";
  /** The moment to draw. The default is the end of the run. */
  atMs?: number;
  /** These three are as the element's attributes. */
  panels?: string;
  measure?: string;
  window?: string;
}

function requireText(scenario: unknown): void {
  if (typeof scenario !== "string") {
    throw scenarioError(`A scenario is text such as "loop=catch-up tick=50Hz", not ${typeof scenario}.`);
  }
}

/** Runs a scenario to its end. Rejects with a `ScenarioError` that says what to change. */
export async function simulate(scenario = "", options: { rows?: boolean } = {}): Promise<Report> {
  requireText(scenario);
  await loadCore();
  return JSON.parse(call(() => simulateInCore(scenario, Boolean(options.rows))));
}

/** Draws a scenario's figure as an SVG document. */
export async function renderSvg(scenario = "", options: SvgOptions = {}): Promise<string> {
  requireText(scenario);
  return (await import("./tools")).renderSvg(scenario, options);
}

/** Every lesson, in the order of the course. */
export async function lessons(): Promise<Lesson[]> {
  await loadCore();
  return Object.entries(tables.lessons).map(([id, { title }]) => {
    const { scenario }: Report = JSON.parse(withStepper(`lesson=${id}`, (stepper) => stepper.report()));
    return { id, title, scenario };
  });
}
