// The scripted machine: it runs the game's timers, frames and input in order, one task at a time.
import type { Input, Script } from "../protocol";
import { moveAnimations, takeMovedAnimations } from "./animations";
import { advanceTo, now, timestamp } from "./clock";
import { give } from "./input";
import { beginTask } from "./marks";
import { runCallback } from "./mishaps";
import { noise, reseed } from "./random";
import { nextTask } from "./real";
import { nextTimer, takeFrameCallbacks } from "./timers";
import { setFocus, setHidden } from "./window";

export const MENU_HZ = 60;
/** A hidden tab's timers wake this often. */
const HIDDEN_TIMERS_MS = 1000;
/** A frame's timestamp is off by up to half of the first. Its callbacks start later by the second and up to the third. */
const [JITTER_MS, LATE_MS, MORE_LATE_MS] = [0.1, 0.2, 0.5];

interface Task {
  atMs: number;
  run(): void | Promise<void>;
}

export class Machine {
  /** In order of time. */
  readonly #planned: Task[] = [];
  /** The refreshes are counted from a moment at which the display changed. */
  #display = { fromMs: 0, periodMs: 1000 / MENU_HZ, next: 1 };
  #hidden?: { fromMs: number };

  constructor(readonly onRefresh: (refreshMs: number, animations: Animation[]) => void) {}

  follow({ inputs, switchMs, refreshHz, isReseeded, obstacle }: Script): void {
    for (const input of inputs) this.give(input);
    // The refresh at that very moment is still the old display's.
    this.#plan(switchMs + 1, () => this.setDisplay(refreshHz, switchMs));
    if (isReseeded) this.#plan(switchMs + 1, reseed);
    if (!obstacle) return;
    const { kind, fromMs, untilMs } = obstacle;
    const hide = (isHidden: boolean) => () => {
      this.#hidden = isHidden ? { fromMs } : undefined;
      setHidden(isHidden);
    };
    if (kind === "hitch") this.#plan(fromMs, () => advanceTo(untilMs));
    else this.#plan(fromMs, () => setFocus(false));
    if (kind === "hidden-tab") {
      this.#plan(fromMs, hide(true));
      this.#plan(untilMs, hide(false));
    }
    if (kind !== "hitch") this.#plan(untilMs, () => setFocus(true));
  }

  give(input: Input): void {
    this.#plan(input.atMs, () => give(input));
  }

  setDisplay(refreshHz: number, fromMs = now()): void {
    this.#display = { fromMs, periodMs: 1000 / refreshHz, next: 1 };
  }

  #plan(atMs: number, run: () => void): void {
    const place = this.#planned.findLastIndex((task) => task.atMs <= atMs) + 1;
    this.#planned.splice(place, 0, { atMs, run });
  }

  /** Runs the next task if it is due by `ms`. Otherwise it moves the clock there, and returns false. */
  async runNext(ms: number): Promise<boolean> {
    const [planned, timer, frame] = [this.#planned[0], this.#nextTimer(), this.#nextFrame()];
    const due = [planned, timer, frame].reduce((first, task) =>
      task && (!first || task.atMs < first.atMs) ? task : first,
    );
    advanceTo(Math.min(due?.atMs ?? ms, ms));
    if (!due || due.atMs > ms || now() > ms) return false;
    if (due === planned) this.#planned.shift();
    beginTask(false);
    await due.run();
    if (due !== frame) await nextTask();
    return true;
  }

  #nextTimer(): Task | undefined {
    const timer = nextTimer();
    if (!timer) return undefined;
    const fromMs = this.#hidden?.fromMs;
    const atMs =
      fromMs === undefined
        ? timer.dueMs
        : fromMs + Math.ceil((timer.dueMs - fromMs) / HIDDEN_TIMERS_MS) * HIDDEN_TIMERS_MS;
    return { atMs, run: () => runCallback(timer.run) };
  }

  #nextFrame(): Task | undefined {
    if (this.#hidden) return undefined;
    const display = this.#display;
    // After a wait, the refreshes that were missed are gone.
    const count = Math.max(display.next, Math.ceil((now() - display.fromMs - 1) / display.periodMs));
    const refreshMs = display.fromMs + count * display.periodMs;
    const seed = Math.round(refreshMs * 10) * 2;
    return {
      atMs: refreshMs + LATE_MS + noise(seed) * MORE_LATE_MS,
      run: () => {
        display.next = count + 1;
        return this.#runFrame(refreshMs, timestamp(refreshMs + (noise(seed + 1) - 0.5) * JITTER_MS));
      },
    };
  }

  async #runFrame(refreshMs: number, stamp: number): Promise<void> {
    moveAnimations();
    for (const callback of takeFrameCallbacks()) {
      beginTask(true);
      runCallback(() => callback(stamp));
      await nextTask();
    }
    // Those that the frame has begun must not start on the real clock.
    moveAnimations();
    this.onRefresh(refreshMs, takeMovedAnimations());
  }
}
