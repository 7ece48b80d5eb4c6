// The rounds of the blind test: two lanes that differ in one key, by less each time.

import type { LaneReport } from "../../../types";

export interface Trial {
  /** What both lanes run. */
  scenario: string;
  key: string;
  sound: string;
  /** The faulty lane's value in each round. */
  faults: string[];
  /** The figure by which the lanes differ, in ms, and what a run needs in order to have it. */
  measure(lane: LaneReport): number;
  toMeasure: string;
}

export const TRIALS = {
  lag: {
    scenario: "scene=runner loop=interpolate vsync=on",
    key: "input-delay",
    sound: "0ms",
    faults: ["200ms", "150ms", "100ms", "50ms", "33.333ms", "16.667ms"],
    measure: (lane) => lane.latencyMs ?? 0,
    toMeasure: "press-every=227ms duration=60s",
  },
  stutter: {
    scenario: "scene=runner loop=catch-up collision=swept vsync=on",
    key: "tick",
    sound: "60Hz",
    faults: ["20Hz", "40Hz", "50Hz", "56Hz", "58Hz", "59Hz"],
    measure: (lane) => lane.judderMs,
    toMeasure: "duration=60s",
  },
} satisfies Record<string, Trial>;

/** `faulty` is the lane that has the fault. */
export function roundScenario({ scenario, key, sound, faults }: Trial, round: number, faulty: number): string {
  return `${scenario} ${key}=${[0, 1].map((lane) => (lane === faulty ? faults[round] : sound))}`;
}
