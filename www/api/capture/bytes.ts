// A capture's bytes, a slice at a time, so that the page stays responsive and the file is never held whole.
import { nextTask, TURN_MS } from "../../core/slices";
import type { Say } from "../../core/words";
import type { CaptureOptions, CaptureSource } from "../../types";

const SLICE = 1 << 20;
/** A slice is unpacked all at once, and may grow a thousandfold. */
const PACKED_SLICE = 1 << 15;
/** So much of a gzip shows how tightly it is packed. */
const SAMPLE = 1 << 16;
const MOST_BYTES = 2 ** 31;
/** Gzip packs no tighter than this. */
const MOST_PACKING = 1032;
/** After a refusal, this much more is unpacked in search of damage. More would make the refusal slow. */
const MOST_BYTES_CHECKED = 1 << 25;

type Content = Blob | Uint8Array<ArrayBuffer>;
type Slices = AsyncGenerator<Uint8Array<ArrayBuffer>, void>;

const captureError = (message: string): Error =>
  Object.assign(new Error(message), { name: "CaptureError", choices: [] });

/** If a file was refused because it can be read in several ways, the options that give each. */
export const choicesIn = (error: unknown): CaptureOptions[] =>
  (error as { choices?: CaptureOptions[] } | undefined)?.choices ?? [];

/** A Blob stays as it is; anything else becomes bytes without being copied. */
function contentOf(source: CaptureSource): Content {
  if (typeof source === "string") return new TextEncoder().encode(source);
  if (ArrayBuffer.isView(source))
    return new Uint8Array(source.buffer as ArrayBuffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (source instanceof Blob) return source;
  throw captureError(`A capture is text, bytes or a Blob, not ${source === null ? "null" : typeof source}.`);
}

const sizeOf = (content: Content): number => (content instanceof Blob ? content.size : content.length);

async function sliceOf(content: Content, start: number, end: number, t: Say): Promise<Uint8Array<ArrayBuffer>> {
  if (!(content instanceof Blob)) return content.subarray(start, end);
  try {
    return new Uint8Array(await content.slice(start, end).arrayBuffer());
  } catch {
    throw captureError(t("The file could not be read. It may be a folder, or have changed since it was chosen."));
  }
}

/** `onTaken` hears where each slice ends. */
async function* slicesOf(content: Content, length: number, t: Say, onTaken?: (end: number) => void): Slices {
  const size = sizeOf(content);
  for (let start = 0; start < size; start += length) {
    const end = Math.min(size, start + length);
    onTaken?.(end);
    yield await sliceOf(content, start, end, t);
  }
}

const tooLargeUnpacked = (t: Say): Error =>
  captureError(t("This file unpacks to over 2 GB, which is the limit. Cut it to the part that matters."));

async function* unpacked(packed: Slices, t: Say): Slices {
  let failure = captureError(
    t(
      "This gzip file cannot be unpacked here. It is damaged, cut short, or several files joined together. Unpack it yourself, or save it again.",
    ),
  );
  const source = new ReadableStream<BufferSource>({
    async pull(controller) {
      try {
        const { done, value } = await packed.next();
        if (done) controller.close();
        else controller.enqueue(value);
      } catch (error) {
        // The reading failed or was cancelled, so the packing is not to blame.
        failure = error as Error;
        throw error;
      }
    },
  });
  const reader = source.pipeThrough(new DecompressionStream("gzip")).getReader();
  try {
    for (let size = 0; ; ) {
      const { done, value } = await reader.read().catch(() => Promise.reject(failure));
      if (done) return;
      size += value.length;
      if (size > MOST_BYTES) throw tooLargeUnpacked(t);
      yield value;
    }
  } finally {
    // A stream that has failed refuses to be cancelled, and has said why already.
    reader.cancel().catch(() => {});
  }
}

/** Gives the page a turn whenever it has waited long enough, and stops if the reading is cancelled. */
async function inTurns(slices: Slices, signal: AbortSignal | undefined, take: (bytes: Uint8Array) => void) {
  let turnEnds = performance.now() + TURN_MS;
  for await (const bytes of slices) {
    signal?.throwIfAborted();
    take(bytes);
    if (performance.now() < turnEnds) continue;
    await nextTask();
    turnEnds = performance.now() + TURN_MS;
  }
}

/**
 * Unpacking is far quicker than reading, so a gzip that looks set to pass the limit is only unpacked at first. It ends
 * with its unpacked size, which wraps at 4 GB: to outgrow that number is to be over the limit. In a cut file it is any
 * number at all.
 */
async function refuseIfTooLarge(content: Content, signal: AbortSignal | undefined, t: Say): Promise<void> {
  const size = sizeOf(content);
  if (size * MOST_PACKING <= MOST_BYTES) return;
  const { buffer, byteOffset } = await sliceOf(content, size - 4, size, t);
  const stated = new DataView(buffer, byteOffset).getUint32(0, true);
  if (stated > MOST_BYTES)
    throw captureError(
      t(
        "This gzip file says that it unpacks to over 2 GB, which is the limit. If it is not that large, it is damaged or cut short.",
      ),
    );
  let given = 0;
  const unpack = (part: Content, most: number) =>
    inTurns(unpacked(slicesOf(part, PACKED_SLICE, t), t), signal, ({ length }) => {
      given += length;
      if (given > most) throw tooLargeUnpacked(t);
    });
  // The sample is a cut file, so its end is always refused.
  await unpack(content.slice(0, SAMPLE), MOST_BYTES).catch(() => signal?.throwIfAborted());
  if ((given / SAMPLE) * size <= MOST_BYTES) return;
  given = 0;
  await unpack(content, stated);
}

/** Damage unpacks to nonsense, and only the checksum at the end gives it away. So a refusal waits a little for that. */
async function takeUnpacked(slices: Slices, signal: AbortSignal | undefined, take: (bytes: Uint8Array) => void) {
  let refusal: unknown;
  let checked = 0;
  await inTurns(slices, signal, (bytes) => {
    try {
      if (refusal) checked += bytes.length;
      else take(bytes);
    } catch (error) {
      refusal = error;
    }
    if (checked > MOST_BYTES_CHECKED) throw refusal;
  });
  if (refusal) throw refusal;
}

/** Hands `push` the file's bytes, unpacked if they are gzip. Progress is the share of the file itself. */
export async function feed(
  source: CaptureSource,
  { onProgress, signal }: CaptureOptions,
  t: Say,
  push: (bytes: Uint8Array) => void,
): Promise<void> {
  const content = contentOf(source);
  const size = sizeOf(content);
  if (size > MOST_BYTES)
    throw captureError(t("This file is over 2 GB, which is the limit. Cut it to the part that matters."));
  let taken = 0;
  const slices = (length: number) =>
    slicesOf(content, length, t, (end) => {
      signal?.throwIfAborted();
      taken = end;
    });
  const take = (bytes: Uint8Array) => {
    push(bytes);
    onProgress?.(taken / size);
  };
  const [first, second] = await sliceOf(content, 0, 2, t);
  if (first !== 0x1f || second !== 0x8b) return inTurns(slices(SLICE), signal, take);
  await refuseIfTooLarge(content, signal, t);
  await takeUnpacked(unpacked(slices(PACKED_SLICE), t), signal, take);
}
