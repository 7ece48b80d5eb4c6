// Feeds a file to the core's reader.
import { CaptureReader, type ParsedCapture } from "../../../build/tools/looplab.js";
import { call, hasCrashed, loadCore } from "../../core/wasm";
import { ENGLISH, type Language } from "../../core/words";
import type { Capture, CaptureOptions, CaptureSource } from "../../types";
import { feed } from "./bytes";

/** What was assumed of a capture, and what was skipped. */
export type About = Omit<Capture, "frameMs">;

/** `parsed` is the caller's to use up or free. */
export async function parseCapture(
  source: CaptureSource,
  options: CaptureOptions,
  language: Language,
): Promise<{ parsed: ParsedCapture; about: About; frameMs: Float64Array }> {
  const { format = "", column = "", unit = "", stream = "" } = options;
  await loadCore();
  const reader = call(() => new CaptureReader(String(format), String(column), String(unit), String(stream)), language);
  try {
    await feed(source, options, language.t, (bytes) => call(() => reader.push(bytes), language));
    return call(() => {
      const parsed = reader.finish();
      return { parsed, about: JSON.parse(parsed.about()), frameMs: parsed.frame_ms() };
    }, language);
  } finally {
    if (!hasCrashed()) reader.free();
  }
}

export async function readCapture(source: CaptureSource, options: CaptureOptions): Promise<Capture> {
  const { parsed, about, frameMs } = await parseCapture(source, options, ENGLISH);
  call(() => parsed.free());
  return { ...about, frameMs: Array.from(frameMs) };
}
