// Whether the visitor's own display can show the simulated one.

import type { Say } from "../../../core/words";

const SIMULATED_HZ = 60;
const FRAMES_TO_MEASURE = 60;
/** Takes in 59.94 Hz, and timestamps that are rounded to a millisecond. */
const TOLERANCE = 0.02;

/** The rate of the usual frame. A few long ones are the page's own doing, and are left out. */
function usualRate(timestamps: number[]): number {
  const gaps = timestamps.slice(1).map((time, i) => time - (timestamps[i] ?? time));
  const median = gaps.toSorted((a, b) => a - b)[gaps.length >> 1] ?? 0;
  const usual = gaps.filter((gap) => Math.abs(gap - median) <= Math.max(1.1, median / 4));
  return (1000 * usual.length) / usual.reduce((sum, gap) => sum + gap, 0);
}

/** Empty if each simulated refresh gets the same number of real ones. */
export async function displayWarning(t: Say): Promise<string> {
  const timestamps: number[] = [];
  while (timestamps.length <= FRAMES_TO_MEASURE) timestamps.push(await new Promise(requestAnimationFrame));
  const rate = usualRate(timestamps);
  const whole = Math.max(1, Math.round(rate / SIMULATED_HZ)) * SIMULATED_HZ;
  if (Math.abs(rate / whole - 1) <= TOLERANCE) return "";
  return t(
    "Your browser is drawing about {0} frames a second, so it cannot show the simulated {1} Hz display evenly. Every lane will stutter more than it should.",
    Math.round(rate),
    SIMULATED_HZ,
  );
}
