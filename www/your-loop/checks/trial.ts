// One run of a visitor's loop on one machine, and what can be measured of it.
import { Simulation } from "../../../build/tools/looplab.js";
import { finish } from "../../core/simulate";
import { call, loadCore } from "../../core/wasm";
import { callSourceOf, type RunOptions } from "../call-source";
import type { Program } from "../protocol";

/** A game is allowed its first second to settle. */
export const SETTLED_MS = 1000;

export interface Machine {
  /** Whatever differs from a quick machine at 60 Hz. */
  refresh?: number;
  clock?: string;
  update?: string;
  render?: string;
  hitch?: string;
  hidden?: string;
  seconds: number;
}

/** Something that happened, at a time in ms. */
export interface Moment {
  at: number;
  ms: number;
}

export interface Trial {
  machine: Machine;
  scenario: string;
  endMs: number;
  /** Each update, and its step. */
  steps: Moment[];
  /** Each picture as it was shown, and the game time that it drew. */
  pictures: Moment[];
  renders: number;
  /** The code had nothing scheduled before the run's end. */
  hasStopped: boolean;
}

export function scenarioOf({ seconds, refresh = 60, ...rest }: Machine): string {
  const pairs = {
    loop: "yours",
    update: "0.2ms",
    render: "1ms",
    refresh: `${refresh}Hz`,
    ...rest,
    duration: `${seconds}s`,
  };
  return Object.entries(pairs)
    .map((pair) => pair.join("="))
    .join(" ");
}

const moments = (flat: Float64Array): Moment[] =>
  Array.from({ length: flat.length / 2 }, (_, i) => ({ at: flat[i * 2] ?? 0, ms: flat[i * 2 + 1] ?? 0 }));

export async function runTrial(program: Program, machine: Machine, options: RunOptions): Promise<Trial> {
  await loadCore();
  const scenario = scenarioOf(machine);
  const simulation = call(() => Simulation.of(scenario, true));
  call(() => simulation.expect_code());
  const callSource = callSourceOf(simulation, program, options);
  let [steps, pictures]: Moment[][] = [];
  const { lanes } = await finish(simulation, {
    callSource: {
      ...callSource,
      throwIfFailed(report) {
        callSource.throwIfFailed(report);
        [steps, pictures] = call(() => [moments(simulation.steps()), moments(simulation.pictures())]);
      },
    },
  });
  const [renders, hasStopped] = [lanes[0]?.frames ?? 0, lanes[0]?.findings.includes("stopped") ?? false];
  return {
    machine,
    scenario,
    endMs: machine.seconds * 1000,
    steps: steps ?? [],
    pictures: pictures ?? [],
    renders,
    hasStopped,
  };
}

export const between = (all: Moment[], from: number, to = Number.POSITIVE_INFINITY): Moment[] =>
  all.filter(({ at }) => at >= from && at < to);

export const total = (all: Moment[]): number => all.reduce((sum, { ms }) => sum + ms, 0);

/** The first of the largest, by size. */
export const largest = (all: Moment[]): Moment =>
  all.reduce((most, each) => (Math.abs(each.ms) > Math.abs(most.ms) + 1e-6 ? each : most), { at: SETTLED_MS, ms: 0 });

/** From each time to the next, dated at its start. */
export const gaps = (times: number[]): Moment[] =>
  times.slice(1).map((to, i) => ({ at: times[i] ?? 0, ms: to - (times[i] ?? 0) }));

/** Game time over real time. It is taken from one update to another, so that the size of a step plays no part. */
export function speedOf({ steps, endMs }: Trial): number {
  const judged = between(steps, SETTLED_MS);
  const rests = gaps(judged.map(({ at }) => at));
  const longestRest = largest(rests).ms;
  // Updates come in bursts, and a burst pays for the time before it.
  const isBurstEnd = (i: number) => (rests[i]?.ms ?? 0) >= longestRest / 4;
  const [first, last] = [rests.findIndex((_, i) => isBurstEnd(i)), rests.findLastIndex((_, i) => isBurstEnd(i))];
  const [from, to] = [judged[first]?.at ?? 0, judged[last]?.at ?? 0];
  const spansTheRun = to - from > (endMs - SETTLED_MS) * 0.8 && endMs - (judged.at(-1)?.at ?? 0) <= longestRest * 2;
  return spansTheRun ? total(judged.slice(first + 1, last + 1)) / (to - from) : total(judged) / (endMs - SETTLED_MS);
}

/** For each picture, the game time by which it moved on from the last, less the real time between them. */
export function motionErrors({ pictures }: Trial): Moment[] {
  const judged = between(pictures, SETTLED_MS);
  return judged.slice(1).map(({ at, ms }, i) => ({ at, ms: ms - (judged[i]?.ms ?? 0) - (at - (judged[i]?.at ?? 0)) }));
}

export function judderOf(trial: Trial): number {
  const errors = motionErrors(trial);
  return Math.sqrt(errors.reduce((sum, { ms }) => sum + ms * ms, 0) / Math.max(1, errors.length));
}

/** Whether its updates come with the display's refreshes, as they do from `requestAnimationFrame`. */
export function followsDisplay({ steps, machine }: Trial): boolean {
  const period = 1000 / (machine.refresh ?? 60);
  // Updates within a frame follow each other closely, so only the first after a rest says when the frame came.
  const firsts = steps.filter(({ at }, i) => at >= SETTLED_MS && at - (steps[i - 1]?.at ?? 0) > 0.5);
  return (
    firsts.filter(({ at }) => Math.abs(at - Math.round(at / period) * period) < 0.001).length > firsts.length * 0.9
  );
}

/** Whether it draws anything but the state after an update. */
export function drawsBetween({ steps, pictures }: Trial): boolean {
  const step = steps.at(-1)?.ms ?? 1;
  return between(pictures, SETTLED_MS).some(({ ms }) => Math.abs(ms / step - Math.round(ms / step)) > 0.01);
}
