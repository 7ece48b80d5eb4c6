// Puts a visitor's loop through the checks. The core chooses the trials and judges them; this only runs them.
import { CheckSuite, Simulation } from "../../build/tools/looplab.js";
import { finish } from "../core/simulate";
import { type CheckResults, call, hasCrashed, loadCore } from "../core/wasm";
import type { Language } from "../core/words";
import type { Check, CheckReport } from "../types";
import { callSourceOf, type RunOptions } from "./call-source";
import { isLoopError, LoopError } from "./failures";
import type { Program } from "./program";
import { type Habits, missingCallFailure } from "./protocol";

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
export async function runChecks(program: Program, options: CheckOptions = {}): Promise<CheckResults> {
  const { extra = [], skip = [], language, onLog, ...runOptions } = options;
  await loadCore();
  return withSuite(
    call(() => new CheckSuite(extra, skip), language),
    async (suite) => {
      const first = await runTrial(suite, program, { ...runOptions, onLog });
      const isOff = first.error !== undefined || !call(() => suite.is_near_real_time());
      if (isOff && first.habits.readsDate && (await keepsTimeOnOneClock(program, runOptions)))
        throw new LoopError({ cause: "mixed-clocks" }, { file: program.file });
      if (first.error) throw first.error;
      for (let scenario = nextOf(suite); scenario; scenario = nextOf(suite)) {
        const { error } = await runTrial(suite, program, runOptions);
        if (error) throw error.during(scenario);
      }
      const cause = call(() => suite.missing_call());
      if (cause) throw new LoopError(missingCallFailure(cause, first.habits), { file: program.file });
      return call(() => suite.results(), language);
    },
  );
}

const nextOf = (suite: CheckSuite): string | undefined => call(() => suite.next_scenario());

async function withSuite<T>(suite: CheckSuite, use: (suite: CheckSuite) => Promise<T>): Promise<T> {
  try {
    return await use(suite);
  } finally {
    if (!hasCrashed()) suite.free();
  }
}

/** An experiment, so that confusing the clocks is named as the cause only where it is. */
function keepsTimeOnOneClock(program: Program, options: RunOptions): Promise<boolean> {
  return withSuite(
    call(() => new CheckSuite([], [])),
    async (suite) => {
      await runTrial(suite, { ...program, hasOneClock: true }, options);
      return call(() => suite.is_near_real_time());
    },
  );
}

/** Runs the suite's next scenario. It is recorded unless the code fails. */
async function runTrial(
  suite: CheckSuite,
  program: Program,
  options: RunOptions,
): Promise<{ habits: Habits; error?: LoopError }> {
  const simulation = call(() => Simulation.of(suite.next_scenario() ?? "", true));
  const habits: Habits = {};
  call(() => simulation.expect_code());
  const callSource = callSourceOf(simulation, program, { ...options, onHabits: (seen) => Object.assign(habits, seen) });
  try {
    await finish(simulation, { callSource, onEnd: () => call(() => suite.record(simulation, habits.awaitedPress)) });
    return { habits };
  } catch (error) {
    if (!isLoopError(error)) throw error;
    return { habits, error };
  }
}

/** As the API and the command report them. */
export async function checkProgram(
  program: Program,
  options: Pick<CheckOptions, "skip" | "onLog"> = {},
): Promise<CheckReport> {
  const { checks: results, unchecked } = await runChecks(program, options);
  // With no extra check, every id is a standard one.
  const checks = results.map(({ id, ok, detail, scenario }) => ({ id: id as Check["id"], ok, detail, scenario }));
  return { ok: checks.every((check) => check.ok), checks, unchecked };
}
