// Unpacks a zip. fflate's readers either trust the sizes that it declares or guess where its files end,
// so the directory is read here, and each file is inflated as a stream that can be stopped.
import type { Say } from "../../../core/words";
import type { GameFiles } from "../../../game/frame/messages";
import { decodeText } from "../../../game/frame/sources";
import { fileCounter, isClutter } from "./limits";

const SIGNATURES = { end: 0x06054b50, end64: 0x06064b50, entry: 0x02014b50 };
/** The record at the end is followed by a comment of up to 64 KB. */
const TAIL_BYTES = 66_000;
const IN_ZIP64 = 0xffffffff;
const [STORED, DEFLATED] = [0, 8];

interface Entry {
  name: Uint8Array<ArrayBuffer>;
  isReadable: boolean;
  method: number;
  size: number;
  packedSize: number;
  headerAt: number;
}

async function fieldsOf(zip: Blob, start: number, end?: number) {
  const view = new DataView(await zip.slice(start, end).arrayBuffer());
  return {
    view,
    u16: (at: number) => view.getUint16(at, true),
    u32: (at: number) => view.getUint32(at, true),
    u64: (at: number) => Number(view.getBigUint64(at, true)),
  };
}

/** A zip that is cut short or damaged throws a `RangeError`. */
async function* entriesOf(zip: Blob): AsyncGenerator<Entry> {
  const tail = await fieldsOf(zip, Math.max(zip.size - TAIL_BYTES, 0));
  let end = tail.view.byteLength - 22;
  while (tail.u32(end) !== SIGNATURES.end) end--;
  const end64 = end - 76;
  const isZip64 = end64 >= 0 && tail.u32(end64) === SIGNATURES.end64;
  const length = isZip64 ? tail.u64(end64 + 40) : tail.u32(end + 12);
  const start = isZip64 ? tail.u64(end64 + 48) : tail.u32(end + 16);
  const { view, u16, u32, u64 } = await fieldsOf(zip, start, start + length);
  for (let at = 0; at < length; ) {
    if (u32(at) !== SIGNATURES.entry) throw new RangeError();
    const extraAt = at + 46 + u16(at + 28);
    const extraEnd = extraAt + u16(at + 30);
    let wide = extraAt;
    while (wide < extraEnd && u16(wide) !== 1) wide += 4 + u16(wide + 2);
    let wideCount = 0;
    const [size = 0, packedSize = 0, headerAt = 0] = [24, 20, 42].map((field) =>
      u32(at + field) === IN_ZIP64 ? u64(wide + 4 + 8 * wideCount++) : u32(at + field),
    );
    const method = u16(at + 10);
    const isReadable = (u16(at + 8) & 1) === 0 && (method === STORED || method === DEFLATED);
    yield { name: new Uint8Array(view.buffer.slice(at + 46, extraAt)), isReadable, method, size, packedSize, headerAt };
    at = extraEnd + u16(at + 32);
  }
}

async function contentOf(zip: Blob, { method, size, packedSize, headerAt }: Entry): Promise<Blob> {
  const { u16 } = await fieldsOf(zip, headerAt, headerAt + 30);
  const start = headerAt + 30 + u16(26) + u16(28);
  const packed = zip.slice(start, start + packedSize).stream();
  const reader = (method === STORED ? packed : packed.pipeThrough(new DecompressionStream("deflate-raw"))).getReader();
  const bytes = new Uint8Array(size);
  let filled = 0;
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      // This throws for a file that is larger than it was declared to be.
      bytes.set(part.value, filled);
      filled += part.value.length;
    }
  } finally {
    await reader.cancel();
  }
  if (filled < size) throw new RangeError();
  return new Blob([bytes]);
}

export async function unzip(zip: Blob, t: Say, signal?: AbortSignal): Promise<GameFiles> {
  const damaged = () =>
    new Error(t("This zip is damaged, or its files are not of the sizes that it declares. Try the folder instead."));
  const count = fileCounter(t);
  const wanted = new Map<string, Entry>();
  try {
    for await (const entry of entriesOf(zip)) {
      // Windows writes names in its own code page, and of the site's languages only Chinese needs one.
      const path = decodeText(entry.name, "gbk")
        .replaceAll("\\", "/")
        .replace(/^(\.?\/)+/, "");
      if (path === "" || path.endsWith("/") || isClutter(path)) continue;
      count(entry.size);
      if (!entry.isReadable)
        throw new Error(t("This zip has a password or an unusual compression. Unpack it, and give the folder."));
      wanted.set(path, entry);
    }
  } catch (error) {
    throw error instanceof RangeError ? damaged() : error;
  }
  const files: GameFiles = new Map();
  for (const [path, entry] of wanted) {
    signal?.throwIfAborted();
    files.set(path, await contentOf(zip, entry).catch(() => Promise.reject(damaged())));
  }
  return files;
}
