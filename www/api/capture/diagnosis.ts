// Runs the trials that the core's diagnosis of a capture asks for.
import { CaptureDiagnosis } from "../../../build/tools/looplab.js";
import { type Change, call, type Diagnosed, hasCrashed, type Stepper, withStepper } from "../../core/wasm";
import type { Language } from "../../core/words";
import type { Report } from "../../types";
import type { Study } from "./study";

/** The lanes that advice is for, and how to run them. */
export interface Lanes {
  /** A scenario without frames. */
  settings: string;
  /** The value of `loop` that they have until a visitor chooses one. */
  presetLoops?: string;
  language: Language;
  /** How long their ball takes to reach the wall, if they have one. */
  toWallMs?: number;
  run(scenario: string): Promise<Report>;
  /** With this, a trial that fails ends the trials but not the diagnosis. */
  onFailure?(error: unknown): void;
}

export const changeText = ({ key, value }: Change): string => `${key}=${value}`;

export function applyChange(stepper: Stepper, change: Change): void {
  if (change.copy_of === null) {
    for (const lane of change.lanes) stepper.edit(changeText(change), lane);
  } else {
    const { length } = stepper.snapshot().lanes;
    stepper.set_lanes(Uint32Array.of(...Array(length).keys(), change.copy_of));
    stepper.edit(changeText(change), length);
  }
}

function changed(scenario: string, change: Change, language: Language): string {
  const edited = (stepper: Stepper) => {
    applyChange(stepper, change);
    return stepper.scenario();
  };
  return withStepper(scenario, edited, language);
}

async function runTrials(diagnosis: CaptureDiagnosis, { settings, language, run }: Lanes): Promise<void> {
  const nextTrial = () => call(() => diagnosis.next_trial());
  for (let trial = nextTrial(); trial; trial = nextTrial()) {
    const scenario = `${settings} ${trial.frames}`;
    const { lanes } = await run(trial.change ? changed(scenario, trial.change, language) : scenario);
    call(() => diagnosis.record(lanes), language);
  }
}

/** The study may be freed while the trials run. */
export async function diagnoseStudy(study: Study, lanes: Lanes): Promise<Diagnosed> {
  const diagnosis = study.ask((core) => new CaptureDiagnosis(core, lanes.settings, lanes.presetLoops, lanes.toWallMs));
  try {
    await runTrials(diagnosis, lanes).catch(lanes.onFailure);
    return call(() => diagnosis.result());
  } finally {
    if (!hasCrashed()) diagnosis.free();
  }
}
