// The attributes in effect, and bringing a run in line with them. A change to one touches only its own part of the run.
import type { Core, Stepper } from "../core/wasm";
import type { Say } from "../core/words";
import type { Figure } from "./figure";
import { type Options, pairsText, readListing, readPlayback } from "./options";

const REPEAT_AFTER_MS = 2000;

/** In the order in which they are applied. */
const PARTS = ["playback", "listing", "view", "scenario", "code", "labels", "at", "cursor", "repeat"] as const;
export type Shown = Record<(typeof PARTS)[number], string>;

export const shownBy = (options: Options, code: string, t: Say): Shown => ({
  ...options,
  scenario: pairsText(options.scenario, t),
  view: pairsText(options.view, t),
  code: options.needsFullCore || !IS_FIGURE_CORE ? code : "",
  // It goes back to `at`, so it changes with that.
  repeat: options.repeats ? options.at || "0s" : "",
});

const APPLY: Record<keyof Shown, (stepper: Stepper, text: string, figure: Figure) => void> = {
  playback(stepper, text, figure) {
    figure.playback = readPlayback(text, figure.t);
    stepper.set_speed(figure.playback);
  },
  listing: (_, text, figure) => (figure.listing = readListing(text, figure.t)),
  view: (stepper, text) => stepper.set_view(text),
  scenario: (stepper, text) => stepper.replace(text),
  code: (stepper, text) => stepper.set_code(text),
  labels: (stepper, text) => stepper.set_labels(text),
  at: (stepper, text) => text && stepper.open_at(text),
  cursor: (stepper, text) => stepper.set_cursor(text || "1"),
  repeat(stepper, text, figure) {
    figure.repeat = text ? { holdMs: REPEAT_AFTER_MS, fromMs: stepper.moment("at", text) } : undefined;
  },
};

/** `shown` follows as each part is accepted. A part that it lacks counts as empty. */
export function revise(stepper: Stepper, figure: Figure, shown: Partial<Shown>, wanted: Shown): void {
  for (const part of PARTS) {
    if ((shown[part] ?? "") !== wanted[part]) APPLY[part](stepper, wanted[part], figure);
    shown[part] = wanted[part];
  }
}

/** It plays, unless it is to stand on a moment or the reader wants no motion. */
export function firstRun(core: Core, figure: Figure, wanted: Shown): Stepper {
  const stepper = new core.Stepper(wanted.scenario);
  try {
    APPLY.playback(stepper, wanted.playback, figure);
    revise(stepper, figure, { scenario: wanted.scenario, playback: wanted.playback }, wanted);
  } catch (error) {
    stepper.free();
    throw error;
  }
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (isStill && !wanted.at) stepper.show_outcome();
  if (!isStill && (!wanted.at || wanted.repeat)) stepper.play();
  return stepper;
}

/** The same run at the same moment, with the reader's changes, in another core. The old stepper is freed. */
export function moveRun(old: Stepper, core: Core, figure: Figure): Stepper {
  const stepper = core.Stepper.take_over(old.hand_over());
  old.free();
  stepper.set_speed(figure.playback);
  return stepper;
}
