// The functions that programs call. docs/api.md describes them.
import { call, loadCore, scenarioError, simulate as simulateInCore } from "./core/wasm";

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
  rows?: Row[];
}

export interface Report {
  /** In canonical form, with any lesson spelled out. */
  scenario: string;
  lanes: LaneReport[];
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
