// One run of a game, under a watchdog.
import type { Say } from "../core/words";
import { GameError } from "./failure";
import { GAME_LIMITS, type GameBrowser, type GameTab, type Recording, type Script, type Viewport } from "./protocol";

export interface Surroundings {
  browser: GameBrowser;
  viewport: Viewport;
  t: Say;
  signal?: AbortSignal;
}

/** A load that the probe cannot see, such as `import()`, is noticed by the browser between two slices. */
const AFTER_INPUT_MS = 50;
const LONGEST_SORTING_MS = 60_000;

export class Run {
  readonly #tab: GameTab;
  #atMs = -1;

  constructor(
    tab: GameTab,
    readonly script: Script,
    readonly surroundings: Surroundings,
  ) {
    this.#tab = tab;
  }

  /** Loads the game, and closes it after `use`. */
  static async of<T>(script: Script, surroundings: Surroundings, use: (run: Run) => Promise<T>): Promise<T> {
    surroundings.signal?.throwIfAborted();
    const tab = await surroundings.browser.open(surroundings.viewport);
    try {
      const run = new Run(tab, script, surroundings);
      await run.ask("begin", script);
      return await use(run);
    } finally {
      await tab.close();
    }
  }

  ask: GameTab["ask"] = (name, ...args) => this.#watched(this.#tab.ask(name, ...args));

  /** None of the game's code runs meanwhile, so a long wait is not its fault. */
  recording(ids?: string[]): Promise<Recording> {
    const text = this.surroundings.t("The game draws more things in a frame than can be followed.");
    return this.#watched(this.#tab.ask("recording", ids), LONGEST_SORTING_MS, text);
  }

  picture: GameTab["picture"] = (area, width) => this.#watched(this.#tab.picture(area, width));

  /** Runs the game up to a moment after the switch, or to its end if that comes first. */
  async reach(sinceSwitchMs: number): Promise<void> {
    const endMs = this.script.switchMs + sinceSwitchMs;
    const presses = this.script.inputs.filter(({ type }) => /down|up/.test(type));
    const stops = [0, ...presses.map(({ atMs }) => atMs + AFTER_INPUT_MS)].filter((ms) => ms < endMs);
    for (const ms of [...stops.sort((a, b) => a - b), endMs]) if (ms > this.#atMs) await this.#runUntil(ms);
  }

  async #runUntil(ms: number): Promise<void> {
    const { t } = this.surroundings;
    let [lastState, sinceMs] = ["", 0];
    for (;;) {
      const { atMs, loading, loads, hasEnded } = await this.ask("runUntil", ms);
      this.#atMs = hasEnded ? Infinity : atMs;
      if (hasEnded || (atMs >= ms && loading === undefined)) return;
      if (`${atMs} ${loads}` !== lastState) [lastState, sinceMs] = [`${atMs} ${loads}`, performance.now()];
      if (performance.now() - sinceMs < GAME_LIMITS.loadingMs) continue;
      const seconds = GAME_LIMITS.loadingMs / 1000;
      throw new GameError(
        loading
          ? t("The game did not load: {0} had not come after {1} s.", loading, seconds)
          : t("The game did not load: its page was still waiting for something after {0} s.", seconds),
      );
    }
  }

  #watched<T>(answer: Promise<T>, limitMs: number = GAME_LIMITS.stuckMs, text?: string): Promise<T> {
    const { t, signal } = this.surroundings;
    return new Promise<T>((resolve, reject) => {
      const kept = t(
        "The game kept the thread for {0} s without giving it back. Look for a loop with no end: a game must return after each frame, and ask for the next.",
        GAME_LIMITS.stuckMs / 1000,
      );
      const timer = setTimeout(() => end(() => reject(new GameError(text ?? kept))), limitMs);
      const onAbort = () => end(() => reject(signal?.reason));
      const end = (settle: () => void) => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", onAbort);
        settle();
      };
      signal?.addEventListener("abort", onAbort);
      if (signal?.aborted) onAbort();
      answer.then(
        (value) => end(() => resolve(value)),
        (error) => end(() => reject(error)),
      );
    });
  }
}
