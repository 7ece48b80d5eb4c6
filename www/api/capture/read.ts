// Feeds a file to the core's reader a slice at a time, so that the page stays responsive and the file is never held whole.
import { CaptureReader } from "../../../build/tools/looplab.js";
import { call, hasCrashed, loadCore } from "../../core/wasm";
import { ENGLISH } from "../../core/words";
import type { Capture, CaptureOptions, CaptureSource } from "../../types";

const SLICE = 1 << 20;
const MOST_BYTES = 2 ** 31;

const captureError = (message: string): Error => Object.assign(new Error(message), { name: "CaptureError" });

/** A Blob stays as it is; anything else becomes bytes without being copied. */
function contentOf(source: CaptureSource): Blob | Uint8Array {
  if (typeof source === "string") return new TextEncoder().encode(source);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (source instanceof Blob) return source;
  throw captureError(`A capture is text, bytes or a Blob, not ${source === null ? "null" : typeof source}.`);
}

export async function readCapture(
  source: CaptureSource,
  options: CaptureOptions,
  language = ENGLISH,
): Promise<Capture> {
  const { format = "", column = "", unit = "", stream = "", onProgress, signal } = options;
  const content = contentOf(source);
  const size = content instanceof Blob ? content.size : content.length;
  if (size > MOST_BYTES)
    throw captureError(language.t("This file is over 2 GB, which is the limit. Cut it to the part that matters."));
  const sliceAt = async (start: number): Promise<Uint8Array> => {
    if (content instanceof Blob) {
      const unreadable = () =>
        Promise.reject(
          captureError(
            language.t("The file could not be read. It may be a folder, or have changed since it was chosen."),
          ),
        );
      return new Uint8Array(
        await content
          .slice(start, start + SLICE)
          .arrayBuffer()
          .catch(unreadable),
      );
    }
    if (start > 0) await new Promise((resolve) => setTimeout(resolve));
    return content.subarray(start, start + SLICE);
  };
  await loadCore();
  const reader = call(() => new CaptureReader(String(format), String(column), String(unit), String(stream)), language);
  try {
    for (let start = 0; start < size; start += SLICE) {
      const slice = await sliceAt(start);
      signal?.throwIfAborted();
      call(() => reader.push(slice), language);
      onProgress?.(Math.min(1, (start + SLICE) / size));
    }
    return call(() => ({ ...JSON.parse(reader.finish()), frameMs: Array.from(reader.take_frame_ms()) }), language);
  } finally {
    if (!hasCrashed()) reader.free();
  }
}
