// A lesson as the build compiles it, and following its figure's settings with a run of their own.
import { course } from "../../build/course.js";
import { LoadError } from "../core/compile";
import { simulate } from "../core/simulate";
import { isRefusal, withStepper } from "../core/wasm";
import type { Figure } from "../element/figure";
import { lessonScope, type Outcome, type Pairs, type Passage, type Scope, settingsAmong } from "./scope";

export interface Lesson {
  id: string;
  chapter: string;
  title: string;
  paragraphs: Passage[][];
  variants: Record<string, string>;
  challenge?: string;
  hints: Passage[];
  /** The name of something to put under the figure. */
  extra?: string;
  solved(scope: Scope): boolean;
}

export const lessons = course as unknown as Lesson[];

export interface Scopes {
  start: Scope;
  /** Under the visitor's settings: `start` itself if they are the same, and undefined if they cannot be run. */
  chosen: Scope | undefined;
}

async function outcomeOf(scenario: string): Promise<Outcome> {
  return { report: await simulate(scenario), snapshot: withStepper(scenario, (stepper) => stepper.snapshot()) };
}

/**
 * Calls `show` whenever the figure's settings change. The figure's own run may be unfinished, or played on by
 * the visitor, so the chosen settings get a whole run to themselves.
 */
export function followSettings(lesson: Lesson, figure: Figure, show: (scopes: Scopes) => void): void {
  const starting = lessonScope(lesson, {}, outcomeOf);
  let wanted = "{}";
  let queue = Promise.resolve();
  const judge = async (settings: string) => {
    // A drag asks far faster than runs are made, and only its latest position matters.
    if (settings !== wanted) return;
    const [start, pairs] = [await starting, JSON.parse(settings) as Pairs];
    const chosen = await (settings === "{}" ? start : lessonScope(lesson, pairs, outcomeOf).catch(unlessRefused));
    show({ start, chosen: JSON.stringify(chosen) === JSON.stringify(start) ? start : chosen });
  };
  const ask = (settings: string) => {
    wanted = settings;
    queue = queue.then(() => judge(settings)).catch(unlessShownByFigure);
  };
  ask(wanted);
  let untouched: string | undefined;
  figure.listeners.add({
    sync(player) {
      player.read((stepper) => stepper.redo_runs_on_change());
      const now = JSON.stringify(settingsAmong(player.read((stepper) => stepper.attributes()).scenario));
      untouched ??= now;
      const settings = now === untouched ? "{}" : now;
      if (settings !== wanted) ask(settings);
    },
  });
}

/** Without the wasm there are no numbers, and the figure says why. */
function unlessShownByFigure(error: unknown): void {
  if (!(error instanceof LoadError)) reportError(error);
}

function unlessRefused(error: unknown): undefined {
  if (!isRefusal(error)) throw error;
  return undefined;
}
