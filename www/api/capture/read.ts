// Feeds a file to the core's reader.
import { CaptureReader, ParsedCapture } from "../../../build/tools/looplab.js";
import { call, hasCrashed, loadCore } from "../../core/wasm";
import { ENGLISH, type Language } from "../../core/words";
import type { Capture, CaptureOptions, CaptureSource } from "../../types";
import { feed } from "./bytes";

/** What was assumed of a capture, and what was skipped. */
export type About = Omit<Capture, "frameMs">;

/** What a study's `saved` gave, which may since have been gzipped. No choice applies to it. */
export class SavedCapture {
  constructor(readonly bytes: Blob) {}
}

async function readFile(source: CaptureSource, options: CaptureOptions, language: Language): Promise<ParsedCapture> {
  const { format = "", column = "", unit = "", stream = "" } = options;
  const reader = call(() => new CaptureReader(String(format), String(column), String(unit), String(stream)), language);
  try {
    await feed(source, options, language.t, (bytes) => call(() => reader.push(bytes), language));
    return call(() => reader.finish(), language);
  } finally {
    if (!hasCrashed()) reader.free();
  }
}

async function restore({ bytes }: SavedCapture, options: CaptureOptions, language: Language): Promise<ParsedCapture> {
  const parts: BlobPart[] = [];
  await feed(bytes, options, language.t, (part) => parts.push(part.slice()));
  const saved = new Uint8Array(await new Blob(parts).arrayBuffer());
  return call(() => ParsedCapture.restored(saved), language);
}

/** `parsed` is the caller's to use up or free. */
export async function parseCapture(
  source: CaptureSource | SavedCapture,
  options: CaptureOptions,
  language: Language,
): Promise<{ parsed: ParsedCapture; about: About }> {
  await loadCore();
  const parsed = await (source instanceof SavedCapture
    ? restore(source, options, language)
    : readFile(source, options, language));
  return call(() => ({ parsed, about: JSON.parse(parsed.about()) }), language);
}

export async function readCapture(source: CaptureSource, options: CaptureOptions): Promise<Capture> {
  const { parsed, about } = await parseCapture(source, options, ENGLISH);
  const frameMs = call(() => parsed.frame_ms());
  call(() => parsed.free());
  return { ...about, frameMs: Array.from(frameMs) };
}
