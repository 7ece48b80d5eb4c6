// A capture that the core has read and measured, and holds for questions.
import { nextTask } from "../../core/slices";
import { type CaptureStudy, call } from "../../core/wasm";
import type { Language } from "../../core/words";
import type { CaptureOptions, CaptureSource } from "../../types";
import { type About, parseCapture, type SavedCapture } from "./read";

export interface Study {
  about: About;
  /** The game's own frames. Where generated ones came in bursts, these are fewer than the file's rows. */
  frameMs: Float64Array;
  /** Asks the core about the capture. It answers in the study's language. */
  ask<T>(question: (core: CaptureStudy) => T): T;
  /** Gives the core's memory back. Nothing can be asked afterwards. */
  free(): void;
}

export async function studyCapture(
  source: CaptureSource | SavedCapture,
  options: CaptureOptions,
  language: Language,
): Promise<Study> {
  const { parsed, about } = await parseCapture(source, options, language);
  // A pass over a million frames takes a noticeable moment, so a page gets a turn before and after each.
  await nextTask();
  const measured = call(() => parsed.measure());
  await nextTask();
  const core = call(() => measured.study());
  await nextTask();
  const free = () => call(() => core.free());
  if (options.signal?.aborted) free();
  options.signal?.throwIfAborted();
  const frameMs = call(() => core.frame_ms());
  return { about, frameMs, ask: (question) => call(() => question(core), language), free };
}
