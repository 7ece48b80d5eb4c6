// Runs that are not drawn. They need the full wasm, which is built for speed.
import { Simulation } from "../../build/tools/looplab.js";
import type { Report, Row } from "../types";
import { inSlices } from "./slices";
import { call, hasCrashed, loadCore, scenarioError } from "./wasm";
import { ENGLISH, type Say } from "./words";

/** Brings a run the calls of a visitor's code. */
export interface CallSource {
  /** Returns nothing if no more are wanted yet. */
  loadCalls(): Promise<void> | undefined;
  /** Throws the error that stopped a lane of the finished run, if one did. */
  throwIfFailed?(report: Report): void;
  free(): void;
}

export interface FinishOptions {
  /** Gets each lane's rows in batches, in order. */
  onRows?(rows: Row[], lane: number): void;
  callSource?: CallSource;
  /** The last chance to read the finished simulation. */
  onEnd?(): void;
}

/** Works a simulation through and frees it. */
export async function finish(
  simulation: Simulation,
  { onRows, callSource, onEnd }: FinishOptions = {},
): Promise<Report> {
  const handOver = (lanes: Row[][]) => onRows && lanes.forEach(onRows);
  const slice = () => {
    const hasMore = simulation.advance();
    if (onRows) handOver(JSON.parse(simulation.take_rows()));
    return hasMore;
  };
  try {
    await inSlices(slice, callSource && (() => callSource.loadCalls()));
    const report: Report = JSON.parse(call(() => simulation.report()));
    callSource?.throwIfFailed?.(report);
    onEnd?.();
    handOver(report.lanes.map((lane) => lane.rows ?? []));
    return report;
  } finally {
    callSource?.free();
    if (!hasCrashed()) simulation.free();
  }
}

export const UNUSED_CODE = "The code was not run, because no lane has loop=yours.";

export const lackOfCode = (t: Say): Error =>
  scenarioError(t("loop=yours needs code to run. Pass it as the option code, or to the command as --code FILE."));

/** A refusal is worded in `language`; the report is always in English. */
export async function simulate(
  scenario: string,
  rows = false,
  language = ENGLISH,
  callSourceOf?: (simulation: Simulation) => CallSource,
): Promise<Report> {
  await loadCore();
  const simulation = call(() => Simulation.of(scenario, rows), language);
  const needsCode = call(() => simulation.expect_code(), language);
  if (needsCode && !callSourceOf) {
    simulation.free();
    throw lackOfCode(language.t);
  }
  const batches: Row[][][] = [];
  const onRows = (batch: Row[], lane: number) => {
    batches[lane] ??= [];
    batches[lane].push(batch);
  };
  const callSource = needsCode ? callSourceOf?.(simulation) : undefined;
  const report = await finish(simulation, { onRows: rows ? onRows : undefined, callSource });
  if (rows) for (const [i, lane] of report.lanes.entries()) lane.rows = batches[i]?.flat();
  if (callSourceOf && !needsCode) report.notes.push(UNUSED_CODE);
  return report;
}
