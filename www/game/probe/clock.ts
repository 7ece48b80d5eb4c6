// The scripted clock, and each way in which a game can read it.
import { replace, replaceProperty } from "../patch";
import { stateOf } from "./state";

/** A page is never this young when its first frame comes. */
const AGE_AT_START_MS = 200;
const EPOCH_MS = Date.UTC(2025, 0, 1, 12);
/** After this many readings in one task, each takes time, so that code which spins until a moment gets there. */
const FREE_READINGS = 20_000;
const READING_MS = 0.005;

let [nowMs, readings] = [0, 0];

/** Since the script began. */
export const now = (): number => nowMs;

/** Starts a task, at this moment or as soon after it as the thread is free. */
export function advanceTo(ms: number): void {
  nowMs = Math.max(nowMs, ms);
  readings = 0;
}

/** As a page is told it: since it opened, and to a tenth of a millisecond. */
export const timestamp = (ms: number): number => Math.round((AGE_AT_START_MS + ms) * 10) / 10;

function read(): number {
  if (++readings > FREE_READINGS) nowMs += READING_MS;
  return timestamp(nowMs);
}

export function replaceClocks(): void {
  const dateNow = () => EPOCH_MS + Math.floor(read());
  replace(Performance.prototype, "now", () => read);
  replaceProperty(Performance.prototype, "timeOrigin", () => ({ get: () => EPOCH_MS }));
  replaceProperty(AnimationTimeline.prototype, "currentTime", () => ({ get: read }));
  const stampOf = stateOf(read);
  replaceProperty(Event.prototype, "timeStamp", () => ({
    get() {
      return stampOf(this);
    },
  }));
  Date.now = dateNow;
  window.Date = new Proxy(Date, {
    apply: (RealDate) => new RealDate(dateNow()).toString(),
    construct: (RealDate, args, target) => Reflect.construct(RealDate, args.length > 0 ? args : [dateNow()], target),
  });
}
