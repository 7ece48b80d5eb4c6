// A stretch of a run as an animation, at the speeds at which its figure would play it.

import { rounded } from "../../core/dom";
import { inSlices, nextTask } from "../../core/slices";
import { call, type Stepper, scenarioError } from "../../core/wasm";
import type { Language } from "../../core/words";
import type { Pixels } from "./gif";

/** Browsers slow down a GIF whose pictures come much faster. */
const ABOUT_EVERY_MS = 1000 / 30;
const HOLD_OUTCOME_MS = 2000;
const LONGEST_MS = 60_000;

export interface Shoot {
  stepper: Stepper;
  language: Language;
  fromMs: number;
  toMs: number;
  paint(): Pixels;
  /** Brings the run the calls of a visitor's code. */
  loadCalls?(): Promise<void> | undefined;
  /** Called with the share done so far, from 0 to 1. */
  onProgress?(share: number): void;
  signal?: AbortSignal;
}

/** The moment of each picture, and how long each is shown. */
function script({ stepper, language: { t }, fromMs, toMs }: Shoot): { moments: number[]; everyMs: number } {
  // At a whole number of refreshes apart, and between two, the pictures add no stutter of their own.
  const period = 1000 / (stepper.snapshot().lanes[0]?.settings.refresh?.amount ?? 60);
  const everyMs =
    period > ABOUT_EVERY_MS * 1.5
      ? period / Math.round(period / ABOUT_EVERY_MS)
      : period * Math.round(ABOUT_EVERY_MS / period);
  const moments: number[] = [];
  for (let ms = (Math.floor(fromMs / period) + 0.5) * period; ms < toMs; ms += everyMs * stepper.speed_at(ms)) {
    if (moments.push(Math.max(ms, fromMs)) * everyMs <= LONGEST_MS + everyMs) continue;
    throw scenarioError(
      t(
        "That would play for over {0} s, which is too long for a GIF. Use a shorter run or a faster playback.",
        rounded(LONGEST_MS / 1000),
      ),
    );
  }
  return { moments, everyMs };
}

export async function film(shoot: Shoot): Promise<Uint8Array<ArrayBuffer>> {
  const { stepper, language, toMs, paint, loadCalls, onProgress, signal } = shoot;
  const { moments, everyMs } = call(() => script(shoot), language);
  const gif = (await import("./gif")).gifWriter();
  // A GIF counts in hundredths of a second, so the error is not left to add up.
  const startOf = (place: number) => Math.round((place * everyMs) / 10) * 10;
  call(() => stepper.play());
  for (const [i, ms] of [...moments, toMs].entries()) {
    const isLast = i === moments.length;
    if (isLast) call(() => stepper.pause());
    call(() => stepper.seek(ms), language);
    await inSlices(() => stepper.seek_on(), loadCalls);
    gif.add(call(paint, language), isLast ? HOLD_OUTCOME_MS : startOf(i + 1) - startOf(i));
    onProgress?.((i + 1) / (moments.length + 1));
    await nextTask();
    signal?.throwIfAborted();
  }
  return gif.finish();
}
