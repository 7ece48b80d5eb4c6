// A lesson as the build compiles it, and following its figure's settings with a run of their own.
import { isLoadError, once } from "../../../core/compile";
import { simulate } from "../../../core/simulate";
import { isRefusal, withStepper } from "../../../core/wasm";
import type { Figure } from "../../../element/figure";
import { lessonScope, type Outcome, type Pairs, type Rule, type Scope, settingsAmong } from "./scope";

/** What a page needs to keep its text true. The words themselves are in its HTML. */
export interface Rules {
  id: string;
  scenario: string;
  variants: Record<string, string>;
  paragraphs: Rule[][];
  hints: Rule[];
  solved(scope: Scope): boolean;
}

export type Passage = Rule & { text: string };

export type Block =
  | { is: "paragraph"; place: number; isNumbered: boolean }
  | { is: "code"; lines: { text: string; isNew: boolean }[] }
  | { is: "heading"; text: string }
  | { is: "figure" }
  | { is: "cure" };

/** The ids of the checks and findings that point to a symptom, by the page that makes them. */
export interface Checks {
  game?: string[] | undefined;
  loop?: string[] | undefined;
  frames?: string[] | undefined;
}

/** A lesson, a symptom or a step of the story, with its words. */
export interface Lesson extends Rules {
  chapter: string;
  title: string;
  summary?: string;
  blocks: Block[];
  paragraphs: Passage[][];
  challenge?: string;
  hints: Passage[];
  /** A question to answer before the figure plays. */
  ask?: string;
  choices: Passage[];
  presentation: Record<string, string>;
  /** The name of something to go with the figure. */
  extra?: string;
  cures: string[];
  /** What people type when they look for it. */
  keywords?: string;
  labels?: string;
  /** What differs in its picture on the contents page, or on the wall of symptoms. */
  tile?: string;
  /** Where a symptom leads. */
  lessons: string[];
  checks: Checks;
}

export interface Scopes {
  start: Scope;
  /** Under the visitor's settings: `start` itself if they are the same, and undefined if they cannot be run. */
  chosen: Scope | undefined;
}

export async function outcomeOf(scenario: string): Promise<Outcome> {
  return { report: await simulate(scenario), snapshot: withStepper(scenario, (stepper) => stepper.snapshot()) };
}

/**
 * Calls `show` whenever the figure's settings change. The figure's own run may be unfinished, or played on by
 * the visitor, so the chosen settings get a whole run to themselves.
 */
export function followSettings(lesson: Rules, figure: Figure, show: (scopes: Scopes) => void): void {
  // The page already holds the numbers for the starting settings, so nothing is run until they change.
  const starting = once(() => lessonScope(lesson, {}, outcomeOf));
  let wanted = "{}";
  let queue = Promise.resolve();
  const judge = async (settings: string) => {
    // A drag asks far faster than runs are made, and only its latest position matters.
    if (settings !== wanted) return;
    const [start, pairs] = [await starting(), JSON.parse(settings) as Pairs];
    const chosen = await (settings === "{}" ? start : lessonScope(lesson, pairs, outcomeOf).catch(unlessRefused));
    show({ start, chosen: JSON.stringify(chosen) === JSON.stringify(start) ? start : chosen });
  };
  const ask = (settings: string) => {
    wanted = settings;
    queue = queue.then(() => judge(settings)).catch(unlessShownByFigure);
  };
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
  if (!isLoadError(error)) reportError(error);
}

function unlessRefused(error: unknown): undefined {
  if (!isRefusal(error)) throw error;
  return undefined;
}
