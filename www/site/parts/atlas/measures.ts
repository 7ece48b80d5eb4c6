// What the atlas runs, and what it can show of each run.
import type { Say } from "../../../core/words";
import type { LaneReport } from "../../../types";

export const TICKS = [
  20, 24, 25, 30, 32, 36, 40, 45, 48, 50, 55, 60, 64, 72, 75, 80, 90, 100, 110, 120, 128, 144, 165, 180, 200, 240,
];
export const DISPLAYS = [59.94, 60, 75, 90, 120, 144, 165, 240];
/** Long enough for 60 updates a second to beat once against 59.94 Hz. */
export const MACHINE = "update=1ms render=2ms vsync=on duration=20s";
/** What a cell's run is watched in. It has no say in the figures. */
export const SCENE = "scene=runner collision=swept";

export interface Measure {
  name(t: Say): string;
  meaning(t: Say): string;
  unit: string;
  of(lane: LaneReport): number;
  /** Where each darker shade begins. They are the same for every loop, so that maps can be compared. */
  steps: number[];
  /** How the figure shows it. A wrong speed is judder too, so that needs more than the verdict on smoothness. */
  view: string;
}

export const MEASURES: Measure[] = [
  {
    name: (t) => t("Judder"),
    meaning: (t) => t("Judder, in ms: by how much a picture's motion usually misses the clock."),
    unit: " ms",
    of: (lane) => lane.judderMs,
    steps: [0.3, 1, 2, 4, 8, 16],
    view: "measure=judder verdict=auto",
  },
  {
    name: (t) => t("Delay"),
    meaning: (t) => t("Delay, in ms: how far the game that a frame draws is behind the clock. Below 0, it is ahead."),
    unit: " ms",
    of: (lane) => lane.drawnBehindMs,
    steps: [1, 2, 4, 8, 16, 32],
    view: "measure=delay verdict=auto",
  },
  {
    name: (t) => t("CPU"),
    meaning: (t) => t("CPU, in %: the share of the time spent working."),
    unit: "%",
    of: (lane) => lane.cpuBusy * 100,
    steps: [15, 20, 30, 40, 50, 65],
    view: "measure=cpu verdict=cpu",
  },
];

/** A cell is shaded by the number that it shows, so that the two agree with the scale. */
export const asShown = (value: number): number => Number(value.toFixed(Math.abs(value) < 9.95 ? 1 : 0));

export const shadeOf = ({ steps }: Measure, value: number): number =>
  steps.filter((step) => Math.abs(asShown(value)) >= step).length;
