// Passing one value to the next page in this tab.

import { gzipIn, packed } from "./tab-storage";

const KEY = "looplab.handover";

/** The value goes as JSON. It is packed because it may hold a whole game's code. */
export async function leave(address: string, value: unknown): Promise<void> {
  sessionStorage.setItem(KEY, await packed(new Blob([JSON.stringify({ [address]: value })])));
}

/** What was left for this address. Nothing is kept afterwards. */
export async function take<T>(address: string): Promise<T | undefined> {
  const text = sessionStorage.getItem(KEY);
  sessionStorage.removeItem(KEY);
  if (text === null) return undefined;
  return (await new Response(gzipIn(text).stream().pipeThrough(new DecompressionStream("gzip"))).json())[address];
}
