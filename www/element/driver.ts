// One requestAnimationFrame loop for every figure. It runs only while one of them is playing in view, or seeking.
import { TURN_MS } from "../core/slices";
import { unlessCrashed } from "../core/wasm";

export interface Animated {
  /** Returns whether it wants another frame. After `deadline` it does only what it must. */
  onFrame(timestamp: number, deadline: number): boolean;
}

/** Frames further apart than this, for a couple of seconds, mean a browser held at about 30 Hz. */
const SLOW_HOST_MS = 28;
const LONGEST_ORDINARY_GAP_MS = 100;

const playing = new Set<Animated>();
let request = 0;
let lastTimestamp = 0;
let usualGap = 0;

export function startAnimating(figure: Animated): void {
  playing.add(figure);
  request ||= requestAnimationFrame(onFrame);
}

export function stopAnimating(figure: Animated): void {
  playing.delete(figure);
  if (playing.size > 0) return;
  cancelAnimationFrame(request);
  request = 0;
}

export const hostIsSlow = (): boolean => usualGap > SLOW_HOST_MS;

function onFrame(timestamp: number): void {
  const gap = timestamp - lastTimestamp;
  if (gap < LONGEST_ORDINARY_GAP_MS) usualGap += (gap - usualGap) / 32;
  lastTimestamp = timestamp;
  const deadline = performance.now() + TURN_MS;
  try {
    for (const figure of playing) if (!unlessCrashed(() => figure.onFrame(timestamp, deadline))) playing.delete(figure);
  } finally {
    request = playing.size > 0 ? requestAnimationFrame(onFrame) : 0;
  }
}
