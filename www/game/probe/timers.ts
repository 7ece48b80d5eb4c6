// Timers and animation frames, which wait for the scripted clock.

import { replace } from "../patch";
import { now } from "./clock";

/** A real timer is never quite on time. This also keeps a chain of timers from holding the clock still. */
const LATE_MS = 0.1;
const NESTING_BEFORE_CLAMP = 5;
const CLAMPED_MS = 4;
const IDLE_MS = 2;

interface Timer {
  dueMs: number;
  nesting: number;
  /** For an interval. */
  everyMs?: number;
  action(): void;
}

const timers = new Map<number, Timer>();
const frameCallbacks = new Map<number, FrameRequestCallback>();
let [lastId, nesting] = [0, 0];

const clamped = (delayMs: number, depth: number): number =>
  depth > NESTING_BEFORE_CLAMP ? Math.max(delayMs, CLAMPED_MS) : delayMs;

export function setTimer(action: () => void, delay: number, repeats = false): number {
  const delayMs = Math.max(delay | 0, repeats ? 1 : 0);
  const dueMs = now() + clamped(delayMs, nesting) + LATE_MS;
  timers.set(++lastId, { dueMs, nesting: nesting + 1, everyMs: repeats ? delayMs : undefined, action });
  return lastId;
}

export const clearTimer = (id: number): void => void timers.delete(Number(id));

/** The timer that is due first, with the task that runs it. */
export function nextTimer(): { dueMs: number; run(): void } | undefined {
  let first: [number, Timer] | undefined;
  for (const entry of timers) if (!first || entry[1].dueMs < first[1].dueMs) first = entry;
  if (!first) return undefined;
  const [id, timer] = first;
  return { dueMs: timer.dueMs, run: () => runTimer(id, timer) };
}

function runTimer(id: number, timer: Timer): void {
  nesting = timer.nesting++;
  if (timer.everyMs === undefined) timers.delete(id);
  else {
    // An interval keeps its phase, and skips the calls that it missed.
    const everyMs = clamped(timer.everyMs, nesting);
    timer.dueMs += everyMs * (Math.floor((now() - timer.dueMs) / everyMs) + 1);
  }
  try {
    timer.action();
  } finally {
    nesting = 0;
  }
}

/** Those asked for so far. One that an earlier one cancels is left out. */
export function* takeFrameCallbacks(): Generator<FrameRequestCallback> {
  for (const [id, callback] of [...frameCallbacks]) if (frameCallbacks.delete(id)) yield callback;
}

export function replaceTimers(): void {
  replace(window, "setTimeout setInterval", (_, name) => (handler, delay, ...args) => {
    const action = () => (typeof handler === "function" ? handler : Function(handler)).apply(window, args);
    return setTimer(action, delay, name === "setInterval");
  });
  replace(window, "clearTimeout clearInterval cancelIdleCallback", () => clearTimer);
  replace(window, "requestIdleCallback", () => (callback: IdleRequestCallback) => {
    return setTimer(() => {
      const endMs = performance.now() + IDLE_MS;
      callback({ didTimeout: false, timeRemaining: () => Math.max(endMs - performance.now(), 0) });
    }, 1);
  });
  replace(window, "requestAnimationFrame webkitRequestAnimationFrame", () => (callback: FrameRequestCallback) => {
    if (typeof callback !== "function") throw new TypeError("requestAnimationFrame was not given a function.");
    frameCallbacks.set(++lastId, callback);
    return lastId;
  });
  replace(window, "cancelAnimationFrame webkitCancelAnimationFrame", () => (id) => void frameCallbacks.delete(id));
}
