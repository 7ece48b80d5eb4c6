// Notices code that is stuck inside a built-in function, where QuickJS counts no operations.
// It times the silence between signs of progress, and not the work, so a busy computer only makes the code slower.
import { LIMITS } from "./program";
import type { Failure } from "./protocol";

/** Time is counted in ticks, so that a page that was itself held up does not blame the code. */
const TICK_MS = 100;
const ticksIn = (seconds: number) => (seconds * 1000) / TICK_MS;

export class Watchdog {
  #failure: Failure = { cause: "slow-to-load" };
  #ticksLeft = ticksIn(LIMITS.loadingSeconds);
  #lines: number[] = [];
  readonly #timer: ReturnType<typeof setInterval>;

  constructor(onStuck: (failure: Failure) => void) {
    const tick = () => --this.#ticksLeft === 0 && onStuck({ ...this.#failure, lines: this.#lines });
    this.#timer = setInterval(tick, TICK_MS);
  }

  noteLine(line: number): void {
    this.#lines = [line];
  }

  noteProgress(): void {
    [this.#failure, this.#ticksLeft] = [{ cause: "stuck" }, ticksIn(LIMITS.stuckSeconds)];
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}
