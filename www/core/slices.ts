// Long work in the core, done a slice at a time so that the page keeps its turn.
import { call } from "./wasm";

/** How long slices may follow each other. */
export const TURN_MS = 6;

/** Timers are held back in a hidden tab, and to 4 ms when nested. Messages are not. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** Calls `slice` until it returns false. Before each, it waits for anything that `loadCalls` is fetching. */
export async function inSlices(slice: () => boolean, loadCalls?: () => Promise<void> | undefined): Promise<void> {
  let turnEnds = performance.now() + TURN_MS;
  for (;;) {
    const fetching = loadCalls?.();
    if (fetching) await fetching;
    if (!call(slice)) return;
    if (performance.now() < turnEnds) continue;
    await nextTask();
    turnEnds = performance.now() + TURN_MS;
  }
}
