// The six checks: each one's machines, when it holds, and what it says. docs/your-loop.md lists them.

import { grouped, rounded } from "../../core/dom";
import type { Say } from "../../core/words";
import type { CheckId } from "../../types";
import {
  between,
  drawsBetween,
  followsDisplay,
  gaps,
  judderOf,
  largest,
  type Machine,
  motionErrors,
  SETTLED_MS,
  speedOf,
  type Trial,
  total,
} from "./trial";

/** How one trial went. */
export interface Reading {
  /** The figure as a share of what is allowed, so it holds up to 1. */
  badness: number;
  /** The moment that shows it. */
  atMs: number;
  /** What happened, with its figure. */
  happened(t: Say): string;
  /** What to change, if it does not hold. */
  advice(t: Say): string;
}

export interface Rule {
  title(t: Say): string;
  machines: Machine[];
  /** `all` are the trials on each of its machines. */
  read(trial: Trial, all: Trial[]): Reading;
  /** In place of `happened`, where all of several machines hold. */
  praise?(t: Say, worst: Trial): string;
}

export const USUAL: Machine = { refresh: 60, seconds: 10 };
const DISPLAYS = [30, 59.94, 60, 75, 120, 144, 165, 240].map((refresh) => ({ ...USUAL, refresh }));
const BACK_MS = 32_000;

const percent = (share: number): string => (share >= 10 ? grouped(share * 100) : rounded(share * 100, 1));
const refreshOf = ({ machine }: Trial): number => machine.refresh ?? 60;
const hasOneStep = ({ steps }: Trial): boolean => new Set(between(steps, SETTLED_MS).map(({ ms }) => ms)).size === 1;
const isOnTime = (trial: Trial): boolean => Math.abs(speedOf(trial) - 1) <= 0.015;

const followTheClock = (t: Say, trial: Trial): string =>
  hasOneStep(trial)
    ? t("Add up the time that has elapsed, run one update for each whole step in it, and keep the remainder.")
    : t("Pass all the time that has elapsed since the last frame, in seconds. Clamp it no lower than 0.1 s.");

const leaveTheTimer = (t: Say): string =>
  t("A timer counts whole milliseconds, and keeps no pace with the display. Run the loop from requestAnimationFrame.");

function smoothing(t: Say, trial: Trial): string {
  if (!followsDisplay(trial)) return leaveTheTimer(t);
  if (!isOnTime(trial)) return t("The game's speed is wrong there too: mend that first.");
  if (!hasOneStep(trial))
    return t("Draw in requestAnimationFrame, and move by exactly the time between its timestamps.");
  return drawsBetween(trial)
    ? t("Check alpha: it should be the time left over after the updates, divided by the step.")
    : t("Draw between the last two updates: lab.render(lag / step), with lag the time left over.");
}

export const RULES: Record<CheckId, Rule> = {
  speed: {
    title: (t) => t("Same speed on every display"),
    machines: DISPLAYS,
    read: (trial, all) => ({
      badness: Math.abs(speedOf(trial) - 1) / 0.015,
      atMs: 2000,
      happened: (t) =>
        all.every((other) => percent(speedOf(other)) === percent(speedOf(trial)))
          ? t("On every display, the game runs at {0}% of real time.", percent(speedOf(trial)))
          : t("On a {0} Hz display, the game runs at {1}% of real time.", refreshOf(trial), percent(speedOf(trial))),
      advice: (t) =>
        followsDisplay(trial) ? followTheClock(t, trial) : `${leaveTheTimer(t)} ${followTheClock(t, trial)}`,
    }),
    praise: (t, worst) =>
      t(
        "From 30 to 240 Hz, game time is within {0}% of real time.",
        Math.max(1, Math.ceil(Math.abs(speedOf(worst) - 1) * 1000)) / 10,
      ),
  },
  smooth: {
    title: (t) => t("Smooth"),
    machines: [...DISPLAYS, { ...USUAL, clock: "1ms" }],
    read: (trial) => ({
      badness: judderOf(trial) / 2,
      // Of equal errors, the one to show is late enough for the chart to have filled.
      atMs: largest(motionErrors(trial).sort((a, b) => Number(a.at < 2000) - Number(b.at < 2000))).at,
      happened: (t) =>
        trial.machine.clock
          ? t(
              "With a clock that counts whole milliseconds, judder is {0} ms; the limit is 2.",
              rounded(judderOf(trial), 2),
            )
          : t("On a {0} Hz display, judder is {1} ms; the limit is 2.", refreshOf(trial), rounded(judderOf(trial), 2)),
      advice: (t) => smoothing(t, trial),
    }),
    praise: (t, worst) => t("From 30 to 240 Hz, judder is at most {0} ms.", rounded(judderOf(worst), 2)),
  },
  "slow-machine": {
    title: (t) => t("Keeps time on a slow machine"),
    machines: [{ render: "45ms", seconds: 10 }],
    read: (trial) => ({
      badness: Math.abs(speedOf(trial) - 1) / 0.02,
      atMs: 2000,
      happened: (t) => t("When a render takes 45 ms, the game runs at {0}% of real time.", percent(speedOf(trial))),
      advice: (t) =>
        hasOneStep(trial) && between(trial.steps, SETTLED_MS).length > between(trial.pictures, SETTLED_MS).length * 1.5
          ? t("Keep the remainder from frame to frame, and let one frame catch up on at least 0.1 s.")
          : followTheClock(t, trial),
    }),
  },
  hitch: {
    title: (t) => t("Survives a hitch"),
    machines: [{ hitch: "500ms@2s", seconds: 5 }],
    read(trial) {
      const { at, ms } = largest(between(trial.steps, SETTLED_MS));
      return {
        badness: ms / 110,
        atMs: at + 40,
        happened: (t) => t("With a hitch of 500 ms, the longest step is {0} ms; the limit is 110.", rounded(ms, 1)),
        advice: (t) =>
          hasOneStep(trial)
            ? t("A long step can jump a wall, and every step is this long. Use a shorter one.")
            : t("A long step can jump a wall. Clamp the elapsed time to 0.1 s, or spend it in several steps."),
      };
    },
  },
  "hidden-tab": {
    title: (t) => t("Survives a hidden tab"),
    machines: [{ hidden: "30s@2s", seconds: 34 }],
    read({ steps, pictures }) {
      const moved = total(between(steps, BACK_MS));
      return {
        badness: moved / 5000,
        atMs: (between(pictures, BACK_MS + 1)[0]?.at ?? BACK_MS) + 40,
        happened: (t) =>
          t("In the 2 s after 30 s away, the game moves on by {0} s; the limit is 5.", rounded(moved / 1000, 1)),
        advice: (t) => t("Clamp the elapsed time, to 0.1 s say, so that the time away is not played."),
      };
    },
  },
  overload: {
    title: (t) => t("Survives overload"),
    machines: [{ update: "25ms", seconds: 20 }],
    read({ pictures, endMs }) {
      const waits = gaps([SETTLED_MS, ...between(pictures, SETTLED_MS).map(({ at }) => at), endMs]);
      const { at, ms } = largest(waits);
      const isSpiral = waits.length > 2 && ms > (waits[1]?.ms ?? 0) * 2;
      return {
        badness: ms / 999.999,
        atMs: at + ms,
        happened: (t) =>
          t(
            "When an update takes 25 ms, the screen goes {0} s without a new picture; the limit is 1.",
            rounded(ms / 1000, 2),
          ),
        advice: (t) =>
          isSpiral
            ? t(
                "Each frame leaves the next more to do: the spiral of death. Clamp the elapsed time, or limit the updates in a frame.",
              )
            : t(
                "Updates take all the time. Limit how many run before each render, and run them in the callback that renders.",
              ),
      };
    },
  },
};

export const CHECK_IDS = Object.keys(RULES) as CheckId[];
