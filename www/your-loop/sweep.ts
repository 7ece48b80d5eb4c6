// One scenario at every combination of some keys' values, shared out among workers.

import { scenario_without } from "../../build/tools/looplab.js";
import { grouped } from "../core/dom";
import { simulate, UNUSED_CODE } from "../core/simulate";
import { call, loadCore, scenarioError } from "../core/wasm";
import { ENGLISH } from "../core/words";
import type { Axes, Cell, Report, SweepOptions } from "../types";
import { callSourceOf } from "./call-source";
import type { Program } from "./program";
import { WorkerClient } from "./worker-client";

const MOST_CELLS = 100_000;
const MOST_WORKERS = 8;
/** Batches grow until one takes this long: few messages, and progress that moves. */
const BATCH_MS = 25;

export interface ProgramSweepOptions extends Omit<SweepOptions, "code"> {
  program?: Program;
  onCell?(cell: Cell, index: number): void;
}

function pointsOf(axes: Axes): Cell["at"][] {
  const entries = typeof axes === "object" && axes !== null ? Object.entries(axes) : [];
  if (entries.length === 0) throw scenarioError("A sweep needs keys and their values, such as { tick: [30, 60] }.");
  for (const [key, values] of entries) {
    if (!Array.isArray(values) || values.length === 0)
      throw scenarioError(`${key}: a sweep needs a list of values for it.`);
    const odd = [key, ...values].findIndex(
      (value) => !/^(number|string)$/.test(typeof value) || `${value}`.includes("="),
    );
    if (odd >= 0) throw scenarioError(`${key}: a sweep's values are numbers, or text with no = in it.`);
  }
  const count = entries.reduce((product, [, values]) => product * values.length, 1);
  if (count > MOST_CELLS)
    throw scenarioError(`That is ${grouped(count)} runs, and a sweep may have ${grouped(MOST_CELLS)}.`);
  return entries.reduce<Cell["at"][]>(
    (points, [key, values]) => points.flatMap((point) => values.map((value) => ({ ...point, [key]: value }))),
    [{}],
  );
}

const textOf = (pairs: [string, unknown][]): string => pairs.map(([key, value]) => `${key}=${value}`).join(" ");

const cores = (): number =>
  globalThis.navigator?.hardwareConcurrency ??
  globalThis.process?.getBuiltinModule?.("node:os").availableParallelism() ??
  2;

/** A key that is swept takes the place of the scenario's own. */
export async function sweep(scenario: string, axes: Axes, options: ProgramSweepOptions): Promise<Cell[]> {
  const { program, onCell, onProgress } = options;
  const points = pointsOf(axes);
  await loadCore();
  options.signal?.throwIfAborted();
  const base = call(() => scenario_without(scenario, Object.keys(axes)));

  const workers = Array.from({ length: Math.min(cores(), MOST_WORKERS, points.length) }, () => new WorkerClient());
  const ending = new AbortController();
  const { signal } = ending;
  const abort = () => ending.abort(options.signal?.reason);
  options.signal?.addEventListener("abort", abort);
  const cells: Cell[] = [];
  let [next, done] = [0, 0];

  const runHere = (text: string, worker: WorkerClient) =>
    simulate(text, false, ENGLISH, program && ((simulation) => callSourceOf(simulation, program, { worker, signal })));
  const work = async (worker: WorkerClient) => {
    for (let size = 1; next < points.length; ) {
      const [first, began, batch] = [next, performance.now(), points.slice(next, next + size)];
      next += batch.length;
      const texts = batch.map((at) => `${base} ${textOf(Object.entries(at))}`);
      const reports = await worker.reports(texts);
      for (const [i, at] of batch.entries()) {
        const { notes, lanes }: Report = JSON.parse(reports[i] ?? "null") ?? (await runHere(texts[i] ?? "", worker));
        signal.throwIfAborted();
        // A worker reports only on a run that needs no code.
        if (program && reports[i]) notes.push(UNUSED_CODE);
        cells[first + i] = { at, notes, lanes };
        onCell?.({ at, notes, lanes }, first + i);
      }
      done += batch.length;
      onProgress?.(done / points.length);
      signal.throwIfAborted();
      size = performance.now() - began < BATCH_MS ? size * 2 : Math.ceil(size / 2);
    }
  };
  try {
    await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      Promise.all(workers.map(work)).then(resolve, reject);
    });
    return cells;
  } finally {
    options.signal?.removeEventListener("abort", abort);
    ending.abort();
    for (const worker of workers) worker.close();
  }
}
