// Runs that are not drawn. They need the full wasm, which is built for speed.
import { Simulation } from "../../build/tools/looplab.js";
import type { Report, Row } from "../types";
import { inSlices } from "./slices";
import { call, hasCrashed, loadCore } from "./wasm";
import { ENGLISH } from "./words";

/** Works a simulation through and frees it. `onRows` gets each lane's rows in batches, in order. */
export async function finish(simulation: Simulation, onRows?: (rows: Row[], lane: number) => void): Promise<Report> {
  const handOver = (lanes: Row[][]) => onRows && lanes.forEach(onRows);
  try {
    await inSlices(() => {
      const hasMore = simulation.advance();
      if (onRows) handOver(JSON.parse(simulation.take_rows()));
      return hasMore;
    });
    const report: Report = JSON.parse(call(() => simulation.report()));
    handOver(report.lanes.map((lane) => lane.rows ?? []));
    return report;
  } finally {
    if (!hasCrashed()) simulation.free();
  }
}

/** A refusal is worded in `language`; the report is always in English. */
export async function simulate(scenario: string, rows = false, language = ENGLISH): Promise<Report> {
  await loadCore();
  const simulation = call(() => Simulation.of(scenario, rows), language);
  if (!rows) return finish(simulation);
  const batches: Row[][][] = [];
  const report = await finish(simulation, (batch, lane) => {
    batches[lane] ??= [];
    batches[lane].push(batch);
  });
  for (const [i, lane] of report.lanes.entries()) lane.rows = batches[i]?.flat();
  return report;
}
