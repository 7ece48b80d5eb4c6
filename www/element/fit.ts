// Keeping a figure at the largest scale at which it fits a box.
import type { Host } from "./part";
import { SCALE } from "./scale";

/** Any narrower, in its own px, and a figure that is wide on a desktop would squeeze its verdicts. */
const LEAST_WIDTH = 760;
/** Smaller text cannot be read, so beyond this the box scrolls. */
const LEAST_SCALE = 0.7;
const SHRINK = 0.97;

/** Returns what fits the figure again, if its panels or the box have changed. `box` must scroll what overflows it. */
export function fitter(box: HTMLElement, host: Host): () => void {
  let fittedFor = "";
  return () => {
    const { panels, lanes, scene } = host.player?.snapshot ?? {};
    const layout = [box.offsetWidth, box.offsetHeight, panels, lanes?.length, scene, host.controls].join();
    if (layout === fittedFor) return;
    fittedFor = layout;
    // Its height depends on how its controls wrap, so each scale is tried.
    for (let scale = Math.max(1, box.offsetWidth / LEAST_WIDTH); scale >= LEAST_SCALE; scale *= SHRINK) {
      box.style.setProperty(SCALE, scale.toFixed(3));
      if (box.scrollHeight <= box.clientHeight) return;
    }
  };
}
