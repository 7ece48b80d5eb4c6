// A visitor's code running on one lane's machine, a stretch at a time. It can go back, to follow a change.
import { GuestBrowser, type GuestBrowserSnapshot } from "../../../build/tools/looplab.js";
import { type Calls, type Failure, type Job, LIMITS, LINES_A_SOURCE, Stop } from "../protocol";
import { type Host, TURN, type Woken } from "./guest/host";
import type { Instrumented } from "./instrument";
import type { Sandbox } from "./sandbox";

/** A stretch ends after this much simulated time, this many calls, or this much real time. */
const STRETCH = { ms: 2000, calls: 30_000, realMs: 100 };
/** Together they reach back past the playhead, which the code runs ahead of. */
const SAVES = { kept: 5, everyMs: 2000, mostBytes: 8_000_000 };
/** Code that has not called `lab` after both of these is taken never to. */
const PATIENCE = { ms: 5000, callbacks: 100 };
/** A callback that runs out of updates is a spiral if the one before made this many. */
const SPIRAL_UPDATES = 1000;
const [DAY_S, MOST_GAME_DAYS, MOST_ALPHA, MOST_LOGS] = [86_400, 100, 1e6, 40];

/** What the session knows of the code, beside the engine's memory and the browser. */
interface Tally {
  callbacks: number;
  hasCalledLab: boolean;
  gameSeconds: number;
  /** In this callback, and in the last that made any. */
  updates: number;
  earlierUpdates: number;
  renders: number;
  fuelledAt: number;
  saveDue: number;
  logs: number;
}

interface Save {
  now: number;
  calls: number;
  bookmark: GuestBrowserSnapshot;
  memory: Uint8Array;
  fuel: number;
  tally: Tally;
}

function refuse(cause: Failure["cause"], detail?: unknown): never {
  throw new Stop({ cause, detail: String(detail).slice(0, 60) });
}

/** Only the first source's lines can be stepped through. */
const lineOf = (place: number): number => (place < LINES_A_SOURCE ? place : 0);

export class Session {
  readonly #browser: GuestBrowser;
  #plan: string;
  #tally: Tally = {
    callbacks: 0,
    hasCalledLab: false,
    gameSeconds: 0,
    updates: 0,
    earlierUpdates: 0,
    renders: 0,
    fuelledAt: 0,
    saveDue: SAVES.everyMs,
    logs: 0,
  };
  #saves: Save[] = [];
  #logs: string[] = [];
  /** The index of the first call that has not been handed over. */
  #handed = 0;
  /** The index of the first call of the callback that is running. */
  #callbackBegan = 0;
  #hasFailed = false;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly sources: Instrumented[],
    { plan, lane }: Job,
    private readonly onPulse: Host["pulse"],
  ) {
    this.#browser = new GuestBrowser(plan, lane);
    this.#plan = plan;
  }

  /** Makes ready for a job. Returns false if only a new session can do it. */
  adopt({ plan, from, changedAt }: Job): boolean {
    const isSound = (now: number, calls: number) => calls <= from && (changedAt === null || now <= changedAt);
    const browser = this.#browser;
    if (this.#hasFailed || (plan !== this.#plan && this.#handed < browser.calls_made())) return false;
    if (plan !== this.#plan) browser.replan(plan);
    this.#plan = plan;
    if (isSound(browser.now(), this.#handed)) return true;
    this.#keepSaves((save) => isSound(save.now, save.calls));
    const save = this.#saves.at(-1);
    if (!save) return false;
    browser.go_back(save.bookmark);
    this.sandbox.restore(save.memory);
    [this.sandbox.fuel, this.#tally, this.#handed] = [save.fuel, { ...save.tally }, save.calls];
    return true;
  }

  run({ from, until, isTraced }: Job): Calls {
    const browser = this.#browser;
    const [began, realEnd] = [browser.now(), performance.now() + STRETCH.realMs];
    const isWanted = () =>
      !this.#tally.hasCalledLab ||
      browser.calls_made() <= from ||
      (browser.now() <= Math.min(until, began + STRETCH.ms) && browser.calls_made() < this.#handed + STRETCH.calls);
    let [ending, before]: [Calls["ending"], number] = [undefined, Number.POSITIVE_INFINITY];
    try {
      do {
        ending = this.#runCallback(isTraced);
        if (isTraced && !ending) this.#saveIfDue();
      } while (!ending && isWanted() && performance.now() < realEnd);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      [ending, this.#hasFailed] = [error.failure, true];
      // An endless callback may have run far past the end of the run, and would never be seen to fail.
      if (ending.cause !== "spiral") before = ending.cause === "no-calls" ? 0 : this.#callbackBegan;
    }
    // Until `lab` is called, it is not known whether the code fails from its start.
    const isHeld = !ending && !this.#tally.hasCalledLab;
    if (!isHeld) this.#handed = browser.calls_made();
    const batch = isHeld ? new Float64Array() : browser.take_batch(before);
    return { batch, names: this.sources[0]?.names.join(" ") ?? "", logs: this.#logs.splice(0), ending };
  }

  free(): void {
    this.#keepSaves(() => false);
    this.#browser.free();
  }

  #runCallback(isTraced: boolean): "idle" | undefined {
    const [tally, { sandbox }] = [this.#tally, this];
    Object.assign(tally, { earlierUpdates: tally.updates || tally.earlierUpdates, updates: 0, renders: 0 });
    this.#callbackBegan = this.#browser.calls_made();
    if (tally.callbacks++ === 0) return void sandbox.start(this.#host(), this.sources, this.#browser.seed(), isTraced);
    const outcome = sandbox.next();
    const isOverdue = tally.callbacks > PATIENCE.callbacks && this.#browser.now() > PATIENCE.ms;
    if (!tally.hasCalledLab && (outcome === TURN.nothingAskedFor || isOverdue)) refuse("no-calls");
    return outcome >= TURN.ran ? undefined : "idle";
  }

  #host(): Host {
    const browser = this.#browser;
    return {
      wait: (wantsFrame, timer) => {
        const woken = browser.wait(wantsFrame > 0, Number.isFinite(timer) ? timer : undefined);
        this.#refuel();
        this.#callbackBegan = browser.calls_made();
        return woken as Woken;
      },
      now: () => browser.now(),
      timestamp: () => browser.timestamp(),
      step: () => 1 / browser.tick_rate(),
      update: (place, seconds) => this.#update(place, seconds),
      render: (place, alpha) => this.#render(place, alpha),
      line: (place) => browser.line(lineOf(place)),
      numbers: (...values) =>
        browser.numbers(Float64Array.from(values.slice(0, this.sources[0]?.names.length), Number)),
      pulse: this.onPulse,
      badStep: (text) => refuse("dt", text),
      badAlpha: (text) => refuse("alpha", text),
      log: (text) => {
        if (this.#tally.logs++ < MOST_LOGS) this.#logs.push(String(text).slice(0, 300));
      },
    };
  }

  #update(place: number, seconds: number): void {
    const tally = this.#tally;
    tally.gameSeconds += seconds;
    if (!(seconds >= 0 && seconds <= DAY_S && tally.gameSeconds <= MOST_GAME_DAYS * DAY_S)) refuse("dt", seconds);
    if (++tally.updates > LIMITS.updates) refuse(tally.earlierUpdates >= SPIRAL_UPDATES ? "spiral" : "endless");
    tally.hasCalledLab = true;
    this.#browser.update(lineOf(place), seconds * 1000);
    this.#refuel();
  }

  #render(place: number, alpha?: number): void {
    if (!(Math.abs(alpha ?? 0) <= MOST_ALPHA)) refuse("alpha", alpha);
    if (++this.#tally.renders > LIMITS.renders) refuse("endless");
    this.#tally.hasCalledLab = true;
    this.#browser.render(lineOf(place), alpha);
    this.#refuel();
  }

  #refuel(): void {
    const [now, { sandbox }] = [this.#browser.now(), this];
    const earned = ((now - this.#tally.fuelledAt) / 1000) * LIMITS.operationsASecond;
    sandbox.fuel = Math.min(LIMITS.operationsAtOnce, sandbox.fuel + earned);
    this.#tally.fuelledAt = now;
  }

  #saveIfDue(): void {
    const [browser, now] = [this.#browser, this.#browser.now()];
    if (now < this.#tally.saveDue) return;
    this.#tally.saveDue = now + SAVES.everyMs;
    const memory = this.#tally.hasCalledLab && this.sandbox.copy(SAVES.mostBytes);
    if (!memory) return;
    const [{ fuel }, tally] = [this.sandbox, { ...this.#tally }];
    this.#saves.push({ now, calls: browser.calls_made(), bookmark: browser.bookmark(), memory, fuel, tally });
    this.#keepSaves((_, place) => place >= this.#saves.length - SAVES.kept);
  }

  #keepSaves(isKept: (save: Save, place: number) => boolean): void {
    const kept = this.#saves.filter(isKept);
    for (const save of this.#saves) if (!kept.includes(save)) save.bookmark.free();
    this.#saves = kept;
  }
}
