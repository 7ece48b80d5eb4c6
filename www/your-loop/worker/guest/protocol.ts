// The calls between the worker, which is the host, and the code inside QuickJS, which is the guest.
// Each side implements its interface, and ../bridge.ts carries the values across. Lines are counted from 1.
import type { WakeReason } from "../../../core/wasm";

export type { WakeReason };

/** Everything that the guest can ask of the outside. Only numbers, booleans and text pass. */
export interface Host {
  /** Rests until there is something to run. `timer` is when the earliest is due, or infinity if there is none. */
  wait(wantsFrame: boolean, timer: number): WakeReason;
  /** The machine's own time, which timers go by. */
  now(): number;
  /** The times as the code may read them. */
  performanceNow(): number;
  frameTimestamp(): number;
  step(): number;
  update(line: number, seconds: number): void;
  render(line: number, alpha?: number): void;
  /** These two record what the code panel steps through. */
  traceLine(line: number): void;
  traceNumbers(...values: number[]): void;
  /** The code has been compiled, and its first statement is about to run. */
  begin(): void;
  heartbeat(line: number, isFirstVisit: boolean): void;
  /** The code has read the date for the first time, or listens for a press. */
  noteDate(): void;
  noteAwaitedPress(type: string): void;
  /** What is thrown next is the reason of a rejection that nothing handled. */
  noteRejection(): void;
  log(text: string): void;
  /** `lab.update` or `lab.render` was given something that is no number. */
  refuseStep(given: string): void;
  refuseAlpha(given: string): void;
}

/** What came of asking the guest for its next callback. After "must-settle", one ran and `settle` has work to do. */
export const TURNS = ["ran", "must-settle", "nothing-scheduled", "nothing-can-come"] as const;
export type Turn = (typeof TURNS)[number];

/** Everything that the host can ask of the guest. An `unknown` is one of the guest's own values, handed back. */
export interface Guest {
  /** Runs one callback, waiting first if none is ready. */
  next(): Turn;
  /** The callback and its promise jobs are over. Throws any error that nothing caught. */
  settle(): void;
  /** A module that awaits gives a promise, whose rejection is the code's failure. */
  watchRejection(result: unknown): void;
  /** The line that is running, or 0 before the first. */
  line(): number;
  /** A thrown value in words, on one line. */
  describe(error: unknown): string;
  stackOf(error: unknown): string;
}

export interface Setup {
  seed: number;
  /** The date at which `performance.now()` was 0. */
  timeOrigin: number;
  isTraced: boolean;
}

/** Makes the guest look like a browser, before the visitor's code runs. */
export type Install = (host: Host, setup: Setup) => Guest;

/** The globals that ../instrument.ts makes the visitor's code call. */
export interface Hooks {
  /** A line is about to run. Returns `value`, so that it can wrap an argument. */
  __at(line: number, value?: unknown): unknown;
  /** Each function reads one top-level variable. */
  __watch(...readers: (() => unknown)[]): void;
  /** An error is leaving an async function. Returns it. */
  __escaped(error: unknown): unknown;
  /** An async function is returning `value`, which may be a promise. Returns it. */
  __returned(value: unknown): unknown;
  __begin(): void;
}
