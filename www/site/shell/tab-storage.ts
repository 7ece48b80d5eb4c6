// The tab's own storage. The browser empties it when the tab goes, but it holds only a few megabytes, and only text.

import { nextTask } from "../../core/slices";

/** So much is compressed between the page's turns. */
const SLICE = 1 << 17;
/** The quota counts characters, so each carries this many bits. From `FIRST` on, JSON need escape none of them. */
const BITS = 15;
const FIRST = 0x100;

/** Undefined if storage is refused or full. */
export function inStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

async function gzipped(content: Blob): Promise<ArrayBuffer> {
  const [first, second] = new Uint8Array(await content.slice(0, 2).arrayBuffer());
  if (first === 0x1f && second === 0x8b) return content.arrayBuffer();
  let taken = 0;
  const slices = new ReadableStream<BufferSource>({
    async pull(controller) {
      if (taken >= content.size) return controller.close();
      await nextTask();
      controller.enqueue(await content.slice(taken, taken + SLICE).arrayBuffer());
      taken += SLICE;
    },
  });
  return new Response(slices.pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
}

/** Regroups bits. Those left over at the end are dropped. */
function regroup(from: ArrayLike<number>, fromBits: number, to: Uint8Array | Uint16Array, toBits: number): void {
  for (let i = 0, taken = 0, held = 0, count = 0; i < to.length; i++) {
    for (; count < toBits; count += fromBits) held = (held << fromBits) | (from[taken++] ?? 0);
    count -= toBits;
    to[i] = (held >>> count) & ((1 << toBits) - 1);
  }
}

/** Content as gzip, in text that storage can hold. */
export async function packed(content: Blob): Promise<string> {
  const bytes = new Uint8Array(await gzipped(content));
  const codes = new Uint16Array(Math.ceil((bytes.length * 8) / BITS));
  regroup(bytes, 8, codes, BITS);
  return `${bytes.length} ${new TextDecoder("utf-16le").decode(codes.map((code) => code + FIRST))}`;
}

/** The gzip that `packed` wrote as this text. */
export function gzipIn(text: string): Blob {
  const start = text.indexOf(" ") + 1;
  const bytes = new Uint8Array(Number(text.slice(0, start)));
  const codes = new Uint16Array(text.length - start).map((_, i) => text.charCodeAt(start + i) - FIRST);
  regroup(codes, BITS, bytes, 8);
  return new Blob([bytes]);
}
