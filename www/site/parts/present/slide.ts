// One lesson's figure as a slide: it plays from each of its moments to the next, and stops there.
import { h, setText } from "../../../core/dom";
import type { Figure } from "../../../element/figure";
import type { LoopLabElement } from "../../../element/interface";
import { figureOf } from "../../../element/loop-lab";
import type { Player } from "../../../element/player";
import { type Moment, momentsOf } from "./moments";

/** What the build tells each lesson's page of every lesson. */
export interface Outline {
  id: string;
  labels?: string;
  /** The moments that its text names. */
  times?: string[];
  hasIncidents?: boolean;
}

const placeOf = (player: Player): string =>
  player.read((stepper) => `${stepper.plan_text()} ${stepper.playhead()} ${player.transport.playing}`);

export class Slide {
  readonly element: LoopLabElement;
  readonly figure: Figure;
  readonly caption = h("span");
  #known: { run: string; moments: Moment[] } | undefined;
  /** The moment that it is playing towards. */
  #goal: Moment | undefined;
  /** The run and the moment that the caption is about. */
  #captioned: string | undefined;
  /** Where the lesson's own run ends. One that the presenter has played on has no end. */
  #outcomeMs: number | undefined;

  constructor(
    readonly outline: Outline,
    at: "0s" | "end",
  ) {
    this.element = h("loop-lab", { lesson: outline.id, labels: outline.labels, at });
    this.figure = figureOf(this.element);
    this.figure.listeners.add({
      sync: (player) => {
        player.read((stepper) => stepper.redo_runs_on_change());
        if (player.snapshot.has_end || this.#outcomeMs === undefined)
          this.#outcomeMs = player.read((stepper) => stepper.moment("at", "end"));
        this.#captioned ??= placeOf(player);
        if (placeOf(player) !== this.#captioned) setText(this.caption, "");
      },
      // Whatever the presenter does with the figure's own controls comes first.
      changed: () => (this.#goal = undefined),
      draw: (player) => {
        const goal = this.#goal;
        if (goal && player.read((stepper) => stepper.playhead()) >= goal.ms)
          queueMicrotask(() => this.#goal === goal && this.#stopAt(goal));
      },
    });
  }

  /** The words stay until the run or its moment changes. */
  say(words: string): void {
    this.#captioned = this.figure.player && placeOf(this.figure.player);
    setText(this.caption, words);
  }

  /** Returns false if there is no moment that way. */
  move(isForward: boolean): boolean {
    const { player } = this.figure;
    if (!player) return false;
    const now = player.read((stepper) => stepper.playhead());
    const moments = this.#momentsIn(player);
    const next = isForward ? moments.find(({ ms }) => ms > now) : moments.findLast(({ ms }) => ms < now);
    if (!next) return false;
    // A second press does not wait.
    if (!isForward || this.#goal || matchMedia("(prefers-reduced-motion: reduce)").matches) this.#stopAt(next);
    else {
      this.figure.change((stepper) => stepper.play());
      this.#goal = next;
    }
    return true;
  }

  #stopAt({ ms, caption }: Moment): void {
    this.figure.change((stepper) => {
      stepper.pause();
      stepper.seek(ms);
    });
    this.say(caption);
  }

  /** A slider makes another run, with other incidents. */
  #momentsIn(player: Player): Moment[] {
    const [run, { times = [], hasIncidents = false }] = [player.read((stepper) => stepper.plan_text()), this.outline];
    if (this.#known?.run !== run)
      this.#known = {
        run,
        moments: player.read((stepper) => momentsOf(stepper, times, this.#outcomeMs ?? 0, hasIncidents)),
      };
    return this.#known.moments;
  }
}
