// The figures of a whole capture.

export interface Statistics {
  frames: number;
  totalMs: number;
  meanMs: number;
  medianMs: number;
  /** 99% of frames are no longer than this. */
  p99Ms: number;
  /** The frame rate of the slowest 1% of frames taken together. */
  onePercentLowFps: number;
  /** Indices, longest first. */
  worst: number[];
}

const WORST_LISTED = 5;

export const sum = (values: ArrayLike<number> & Iterable<number>): number => {
  let total = 0;
  for (const value of values) total += value;
  return total;
};

export const median = (values: number[]): number => Float64Array.from(values).sort()[values.length >> 1] ?? 0;

export function statistics(frameMs: number[]): Statistics {
  const sorted = Float64Array.from(frameMs).sort();
  const frames = sorted.length;
  const totalMs = sum(sorted);
  const slowest = sorted.subarray(frames - Math.ceil(frames / 100));
  const worst: number[] = [];
  for (const ms of sorted.slice(-WORST_LISTED).reverse()) {
    const equal = worst.findLast((index) => frameMs[index] === ms) ?? -1;
    worst.push(frameMs.indexOf(ms, equal + 1));
  }
  return {
    frames,
    totalMs,
    meanMs: totalMs / frames,
    medianMs: sorted[frames >> 1] ?? 0,
    p99Ms: sorted[Math.ceil(frames * 0.99) - 1] ?? 0,
    onePercentLowFps: (1000 * slowest.length) / sum(slowest),
    worst,
  };
}
