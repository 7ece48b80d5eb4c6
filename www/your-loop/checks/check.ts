// Puts a visitor's loop through the checks.

import { rounded } from "../../core/dom";
import { english, type Say } from "../../core/words";
import type { CheckId, CheckReport } from "../../types";
import type { RunOptions } from "../call-source";
import { LoopError } from "../failures";
import type { Program } from "../protocol";
import { CHECK_IDS, RULES, type Rule, USUAL } from "./rules";
import { type Machine, runTrial, SETTLED_MS, scenarioOf, speedOf, type Trial } from "./trial";

export interface Verdict {
  id: CheckId;
  ok: boolean;
  /** The worst case, and the moment in it that shows most. */
  trial: Trial;
  atMs: number;
  detail(t: Say): string;
}

export interface Examination {
  verdicts: Verdict[];
  /** The same code on one more machine. */
  trialOn(machine: Machine): Promise<Trial>;
}

function judge(id: CheckId, rule: Rule, trials: Trial[], isInMilliseconds: boolean): Verdict {
  const dead = trials.find(({ hasStopped }) => hasStopped);
  if (dead) {
    const lastMs = dead.pictures.at(-1)?.at ?? 0;
    const isLeftPaused = dead.machine.hidden && lastMs > SETTLED_MS;
    const detail = (t: Say) =>
      isLeftPaused
        ? t(
            "The loop has stopped, and does not start again when the tab is back. Ask for a frame once document.hidden is false.",
          )
        : t(
            "The loop has stopped after {0} s. Ask for the next frame in every frame, with requestAnimationFrame.",
            rounded(lastMs / 1000, 2),
          );
    return {
      id,
      ok: false,
      trial: dead,
      atMs: isLeftPaused ? dead.endMs : Math.min(lastMs + SETTLED_MS, dead.endMs),
      detail,
    };
  }
  const { trial, reading } = trials
    .map((trial) => ({ trial, reading: rule.read(trial, trials) }))
    .reduce((worst, each) =>
      each.reading.badness > worst.reading.badness + 1e-3 || (each.reading.badness > 1 && worst.reading.badness <= 1)
        ? each
        : worst,
    );
  const ok = reading.badness <= 1;
  const advice = (t: Say) => {
    if (isInMilliseconds)
      return t("The game is about 1,000 times too fast. Did you pass milliseconds? lab.update takes seconds.");
    return reading.advice(t);
  };
  const detail = (t: Say) =>
    ok ? (rule.praise?.(t, trial) ?? reading.happened(t)) : `${reading.happened(t)} ${advice(t)}`;
  return { id, ok, trial, atMs: Math.min(reading.atMs, trial.endMs), detail };
}

/** Rejects with a `LoopError` if the code cannot be run. Its logs are those of one run. */
export async function examine(program: Program, ids: CheckId[], options: RunOptions = {}): Promise<Examination> {
  const trials = new Map<string, Promise<Trial>>();
  const trialOn = (machine: Machine, onLog?: RunOptions["onLog"]) => {
    const trial = trials.get(scenarioOf(machine)) ?? runTrial(program, machine, { ...options, onLog });
    trials.set(scenarioOf(machine), trial);
    return trial;
  };
  const usual = await trialOn(USUAL, options.onLog);
  if (usual.steps.length === 0 && usual.renders === 0) throw new LoopError({ cause: "no-calls" }, program);
  // An accumulator's first frame may be its last, and has no update. That loop has stopped, which the checks will say.
  if (usual.steps.length === 0 && !usual.hasStopped) throw new LoopError({ cause: "no-update" }, program);
  if (usual.renders === 0) throw new LoopError({ cause: "no-render" }, program);
  const isInMilliseconds = Math.abs(Math.log2(speedOf(usual) / 1000)) < 1;
  const verdicts: Verdict[] = [];
  for (const id of ids) {
    const done: Trial[] = [];
    for (const machine of RULES[id].machines) done.push(await trialOn(machine));
    verdicts.push(judge(id, RULES[id], done, isInMilliseconds));
  }
  return { verdicts, trialOn };
}

export async function checkProgram(program: Program, skip: string[] = [], options?: RunOptions): Promise<CheckReport> {
  const unknown = skip.find((id) => !Object.hasOwn(RULES, id));
  if (unknown !== undefined)
    throw new TypeError(`skip: "${unknown}" is not a check. They are ${CHECK_IDS.join(", ")}.`);
  const ids = CHECK_IDS.filter((id) => !skip.includes(id));
  if (ids.length === 0) throw new TypeError("skip: that leaves no check to run.");
  const { verdicts } = await examine(program, ids, options);
  const checks = verdicts.map(({ id, ok, detail, trial }) => ({
    id,
    ok,
    detail: detail(english),
    scenario: trial.scenario,
  }));
  return { ok: checks.every((check) => check.ok), checks };
}
