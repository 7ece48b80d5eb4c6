// A visitor's code running on one lane's machine, a batch at a time. It can go back, to follow a change.
import { GuestBrowser, type GuestBrowserSnapshot } from "../../../build/tools/looplab.js";
import { LIMITS } from "../program";
import { type Calls, CodeFailure, type Failure, type Habits, type Job, missingCallFailure } from "../protocol";
import type { Host } from "./guest/protocol";
import type { Instrumented } from "./instrument";
import { type QuickJs, Sandbox, type SessionHost } from "./sandbox";

/** A batch ends after this much simulated time, this many calls, or this much real time. */
const BATCH = { ms: 2000, calls: 30_000, realMs: 100 };
/** Together they reach back past the playhead, which the code runs ahead of. */
const SNAPSHOTS = { kept: 5, everyMs: 2000, mostBytes: 8_000_000 };
/** Code that has not called `lab` after both of these is taken never to. */
const FIRST_CALL_WITHIN = { ms: 5000, callbacks: 100 };
/** A callback that runs out of updates is a spiral if the one before made this many. */
const SPIRAL_UPDATES = 1000;
/** Midnight on 1 January 2025. As in a browser, `Date.now()` is nowhere near a frame's timestamp. */
const TIME_ORIGIN = 1_735_689_600_000;
/** A frame's timestamp may be up to a refresh earlier than the last `performance.now()`, so a step may be negative. */
const LEAST_STEP_S = -1;
const [DAY_S, MOST_GAME_DAYS, MOST_ALPHA, MOST_LOGS] = [86_400, 100, 1e6, 40];

/** Hears that the code is getting on, in case it is never heard of again. */
export interface Monitor {
  onLine: Host["heartbeat"];
  /** The code is about to run, for the first time or in a new batch. */
  onStart(): void;
  onProgress(): void;
}

/** What the session knows of the code, beside the engine's memory and the browser. */
interface Counters {
  callbacks: number;
  hasCalledLab: boolean;
  gameSeconds: number;
  /** In this callback, and in the last that made any. */
  updates: number;
  earlierUpdates: number;
  renders: number;
  fuelledAt: number;
  snapshotDue: number;
  logs: number;
}

interface Snapshot {
  now: number;
  calls: number;
  browser: GuestBrowserSnapshot;
  memory: Uint8Array;
  fuel: number;
  counters: Counters;
}

function refuse(cause: Failure["cause"], detail?: unknown): never {
  throw new CodeFailure({ cause, detail: String(detail).slice(0, 60) });
}

export class Session {
  readonly #browser: GuestBrowser;
  readonly #sandbox: Sandbox;
  #plan: string;
  #counters: Counters = {
    callbacks: 0,
    hasCalledLab: false,
    gameSeconds: 0,
    updates: 0,
    earlierUpdates: 0,
    renders: 0,
    fuelledAt: 0,
    snapshotDue: SNAPSHOTS.everyMs,
    logs: 0,
  };
  #snapshots: Snapshot[] = [];
  #logs: string[] = [];
  readonly #habits: Habits = {};
  /** The index of the first call that has not been sent. */
  #sent = 0;
  /** The index of the first call of the callback that is running. */
  #callbackBegan = 0;
  #hasFailed = false;

  constructor(
    quickjs: QuickJs,
    private readonly source: Instrumented,
    { plan, lane, isTraced, hasOneClock }: Job,
    private readonly monitor: Monitor,
  ) {
    this.#browser = new GuestBrowser(plan, lane);
    const setup = { seed: this.#browser.seed(), timeOrigin: hasOneClock ? 0 : TIME_ORIGIN, isTraced };
    this.#sandbox = new Sandbox(quickjs, source, monitor.onProgress, this.#host(), setup);
    this.#plan = plan;
  }

  /** Makes ready for a job. Returns false if only a new session can do it. */
  prepare({ plan, from, changedAt }: Job): boolean {
    const isBeforeJob = (now: number, calls: number) => calls <= from && (changedAt === null || now <= changedAt);
    const browser = this.#browser;
    if (this.#hasFailed || (plan !== this.#plan && this.#sent < browser.calls_made())) return false;
    if (plan !== this.#plan) browser.replan(plan);
    this.#plan = plan;
    if (isBeforeJob(browser.now(), this.#sent)) return true;
    this.#keepSnapshots((snapshot) => isBeforeJob(snapshot.now, snapshot.calls));
    const snapshot = this.#snapshots.at(-1);
    if (!snapshot) return false;
    browser.restore(snapshot.browser);
    this.#sandbox.restore(snapshot.memory);
    [this.#sandbox.fuel, this.#counters, this.#sent] = [snapshot.fuel, { ...snapshot.counters }, snapshot.calls];
    return true;
  }

  run({ from, until, isTraced }: Job): Calls {
    const browser = this.#browser;
    const [began, realEnd] = [browser.now(), performance.now() + BATCH.realMs];
    const isWanted = () =>
      !this.#counters.hasCalledLab ||
      browser.calls_made() <= from ||
      (browser.now() <= Math.min(until, began + BATCH.ms) && browser.calls_made() < this.#sent + BATCH.calls);
    let [ending, before]: [Calls["ending"], number] = [undefined, Number.POSITIVE_INFINITY];
    if (this.#counters.callbacks > 0) this.monitor.onStart();
    try {
      do {
        ending = this.#runCallback();
        if (isTraced && !ending) this.#snapshotIfDue();
      } while (!ending && isWanted() && performance.now() < realEnd);
    } catch (error) {
      if (!(error instanceof CodeFailure)) throw error;
      [ending, this.#hasFailed] = [error.failure, true];
      // An endless callback may have run far past the end of the run, and would never be seen to fail.
      if (ending.cause !== "spiral") before = this.#counters.hasCalledLab ? this.#callbackBegan : 0;
    }
    // Until `lab` is called, it is not known whether the code fails from its start.
    const isHeld = !ending && !this.#counters.hasCalledLab;
    if (!isHeld) this.#sent = browser.calls_made();
    const batch = isHeld ? new Float64Array() : browser.take_batch(before);
    return { batch, names: this.source.names.join(" "), logs: this.#logs.splice(0), habits: this.#habits, ending };
  }

  free(): void {
    this.#keepSnapshots(() => false);
    this.#browser.free();
  }

  #runCallback(): "idle" | undefined {
    const [counters, sandbox] = [this.#counters, this.#sandbox];
    Object.assign(counters, { earlierUpdates: counters.updates || counters.earlierUpdates, updates: 0, renders: 0 });
    this.#callbackBegan = this.#browser.calls_made();
    if (counters.callbacks++ === 0) return void sandbox.start();
    const turn = sandbox.next();
    const isOverdue = counters.callbacks > FIRST_CALL_WITHIN.callbacks && this.#browser.now() > FIRST_CALL_WITHIN.ms;
    if (!counters.hasCalledLab && (turn === "nothing-scheduled" || isOverdue))
      throw new CodeFailure(missingCallFailure("no-calls", this.#habits));
    return turn === "nothing-scheduled" || turn === "nothing-can-come" ? "idle" : undefined;
  }

  #host(): SessionHost {
    const browser = this.#browser;
    return {
      wait: (wantsFrame, timer) => {
        const reason = browser.wait(wantsFrame, Number.isFinite(timer) ? timer : undefined);
        this.#refuel();
        this.#callbackBegan = browser.calls_made();
        return reason;
      },
      now: () => browser.now(),
      performanceNow: () => browser.performance_now(),
      frameTimestamp: () => browser.frame_timestamp(),
      step: () => 1 / browser.tick_rate(),
      update: (line, seconds) => this.#update(line, seconds),
      render: (line, alpha) => this.#render(line, alpha),
      traceLine: (line) => browser.line(line),
      traceNumbers: (...values) => browser.numbers(Float64Array.from(values.slice(0, this.source.names.length))),
      begin: this.monitor.onStart,
      heartbeat: this.monitor.onLine,
      noteDate: () => {
        this.#habits.readsDate = true;
      },
      noteAwaitedPress: (type) => {
        // No press would help a game that has yet to be given its calls to `lab`.
        if (/\blab\b/.test(this.source.original)) this.#habits.awaitedPress ??= type.slice(0, 20);
      },
      refuseStep: (text) => refuse("dt", text),
      refuseAlpha: (text) => refuse("alpha", text),
      log: (text) => {
        if (this.#counters.logs++ < MOST_LOGS) this.#logs.push(text.slice(0, 300));
      },
    };
  }

  #update(line: number, seconds: number): void {
    const counters = this.#counters;
    counters.gameSeconds += Math.abs(seconds);
    if (!(seconds > LEAST_STEP_S && seconds <= DAY_S && counters.gameSeconds <= MOST_GAME_DAYS * DAY_S))
      refuse("dt", seconds);
    if (++counters.updates > LIMITS.updates) refuse(counters.earlierUpdates >= SPIRAL_UPDATES ? "spiral" : "endless");
    counters.hasCalledLab = true;
    this.#browser.update(line, seconds * 1000);
    this.#refuel();
  }

  #render(line: number, alpha?: number): void {
    if (!(Math.abs(alpha ?? 0) <= MOST_ALPHA)) refuse("alpha", alpha);
    if (++this.#counters.renders > LIMITS.renders) refuse("endless");
    this.#counters.hasCalledLab = true;
    this.#browser.render(line, alpha);
    this.#refuel();
  }

  #refuel(): void {
    const [now, sandbox] = [this.#browser.now(), this.#sandbox];
    const earned = ((now - this.#counters.fuelledAt) / 1000) * LIMITS.operationsASecond;
    sandbox.fuel = Math.min(LIMITS.operationsAtOnce, sandbox.fuel + earned);
    this.#counters.fuelledAt = now;
  }

  #snapshotIfDue(): void {
    const [browser, now] = [this.#browser, this.#browser.now()];
    if (now < this.#counters.snapshotDue) return;
    this.#counters.snapshotDue = now + SNAPSHOTS.everyMs;
    const memory = this.#counters.hasCalledLab && this.#sandbox.copy(SNAPSHOTS.mostBytes);
    if (!memory) return;
    const [{ fuel }, counters] = [this.#sandbox, { ...this.#counters }];
    this.#snapshots.push({ now, calls: browser.calls_made(), browser: browser.snapshot(), memory, fuel, counters });
    this.#keepSnapshots((_, index) => index >= this.#snapshots.length - SNAPSHOTS.kept);
  }

  #keepSnapshots(isKept: (snapshot: Snapshot, index: number) => boolean): void {
    const kept = this.#snapshots.filter(isKept);
    for (const snapshot of this.#snapshots) if (!kept.includes(snapshot)) snapshot.browser.free();
    this.#snapshots = kept;
  }
}
