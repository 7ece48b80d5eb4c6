// Puts a visitor's loop through the checks. The core chooses the trials and judges them; this only runs them.
import { CheckSuite, Simulation } from "../../build/tools/looplab.js";
import { finish } from "../core/simulate";
import { type CheckResult, call, hasCrashed, loadCore } from "../core/wasm";
import type { Language } from "../core/words";
import type { Check, CheckReport } from "../types";
import { callSourceOf, type RunOptions } from "./call-source";
import { LoopError } from "./failures";
import type { Program } from "./program";

export interface CheckOptions extends RunOptions {
  /** The ids of checks to run before the standard six, and of those among the six to leave out. */
  extra?: string[];
  skip?: string[];
  language?: Language;
}

/** The titles of the standard checks. */
export async function checkTitles(language: Language): Promise<string[]> {
  await loadCore();
  return call(() => {
    const suite = new CheckSuite([], []);
    const titles = suite.titles();
    suite.free();
    return titles;
  }, language);
}

/** Rejects with a `LoopError` if the code cannot be run. Only the first trial's logs are passed on. */
export async function runChecks(program: Program, options: CheckOptions = {}): Promise<CheckResult[]> {
  const { extra = [], skip = [], language, ...runOptions } = options;
  await loadCore();
  const suite = call(() => new CheckSuite(extra, skip), language);
  const nextScenario = () => call(() => suite.next_scenario());
  try {
    for (let scenario = nextScenario(); scenario; scenario = nextScenario()) {
      await runTrial(suite, scenario, program, runOptions);
      runOptions.onLog = undefined;
    }
    const cause = call(() => suite.missing_call());
    if (cause) throw new LoopError({ cause }, { file: program.file });
    return call(() => suite.results().checks, language);
  } finally {
    if (!hasCrashed()) suite.free();
  }
}

async function runTrial(suite: CheckSuite, scenario: string, program: Program, options: RunOptions): Promise<void> {
  const simulation = call(() => Simulation.of(scenario, true));
  call(() => simulation.expect_code());
  const callSource = callSourceOf(simulation, program, options);
  await finish(simulation, { callSource, onEnd: () => call(() => suite.record(simulation)) });
}

/** As the API and the command report them. */
export async function checkProgram(
  program: Program,
  options: Pick<CheckOptions, "skip" | "onLog"> = {},
): Promise<CheckReport> {
  const results = await runChecks(program, options);
  // With no extra check, every id is a standard one.
  const checks = results.map(({ id, ok, detail, scenario }) => ({ id: id as Check["id"], ok, detail, scenario }));
  return { ok: checks.every((check) => check.ok), checks };
}
