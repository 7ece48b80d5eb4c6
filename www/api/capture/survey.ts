// The passes over all of a capture's frames. Each frame is judged by a window that is centred on it, so
// nothing depends on where in the file it stands. docs/diagnosis.md gives the rules.
import { sum } from "./statistics";

const NEIGHBOURS = 31;
/** A run of long frames is one hitch up to this many, and a slow stretch beyond. */
const LONGEST_HITCH = 7;
/** Over two, so that one missed refresh is not a hitch. */
const HITCH_FACTOR = 2.1;
const SMALLEST_HITCH_EXCESS_MS = 8;
const FRAMES_BETWEEN_HITCHES = 3;
/** Patterns of two, three and four frames all fit it a whole number of times. */
const PACE_FRAMES = 12;
const DIP_FACTOR = 1.25;
const UNEVEN_FACTOR = 1.3;
const SMALLEST_UNEVEN_MS = 3;
const STEADY_WITHIN = 0.1;
const STEADY_SHARE = 0.85;

/** The frames from `from` up to but not including `to`. */
export interface Stretch {
  from: number;
  to: number;
}

export interface Spell extends Stretch {
  ms: number;
}

/** A spell, and how many of its frames are themselves slow. */
export interface SlowSpell extends Spell {
  slow: number;
}

export interface Hitch extends Spell {
  usualMs: number;
}

export interface Survey {
  frameMs: number[];
  totalMs: number;
  medianMs: number;
  /** The frames with each hitch cut to the length of its neighbours, and their running mean. */
  calm: Float32Array;
  pace: Float32Array;
  /** The pace that the capture keeps for most of its time. */
  usualMs: number;
  hitches: Hitch[];
  dips: Spell[];
  /** Frames that are much longer than their neighbours, those of them that last whole refreshes, and where they are thickest. */
  uneven: { count: number; doubled: number; frame: number };
  /** The mean rate of the frames near the median. */
  commonFps: number;
}

/** Calls `each` with every frame's index, and its neighbourhood in order of length. */
function slide(frameMs: number[], each: (frame: number, sorted: Float64Array) => void): void {
  const sorted = Float64Array.from(frameMs.slice(0, NEIGHBOURS)).sort();
  const half = NEIGHBOURS >> 1;
  for (let frame = 0; frame < frameMs.length; frame++) {
    const entering = frameMs[frame + half];
    if (frame > half && entering !== undefined) {
      let place = sorted.indexOf(frameMs[frame - half - 1] ?? 0);
      for (; place > 0 && (sorted[place - 1] ?? 0) > entering; place--) sorted[place] = sorted[place - 1] ?? 0;
      for (; place < NEIGHBOURS - 1 && (sorted[place + 1] ?? 0) < entering; place++)
        sorted[place] = sorted[place + 1] ?? 0;
      sorted[place] = entering;
    }
    each(frame, sorted);
  }
}

function runningMean(values: Float32Array): Float32Array {
  const count = Math.min(PACE_FRAMES, values.length);
  const means = new Float32Array(values.length);
  let total = sum(values.subarray(0, count));
  for (let frame = 0; frame < values.length; frame++) {
    const first = frame - (count >> 1);
    if (first > 0 && first + count <= values.length)
      total += (values[first + count - 1] ?? 0) - (values[first - 1] ?? 0);
    means[frame] = total / count;
  }
  return means;
}

/** The length that half of the time is spent at or under. By count, a menu at 500 fps would outvote the game. */
function medianByTime(pace: Float32Array): number {
  const sorted = pace.slice().sort();
  let left = sum(sorted) / 2;
  for (const ms of sorted) {
    left -= ms;
    if (left <= 0) return ms;
  }
  return 0;
}

/** The stretches in which the pace is slower than `ms`, hitches apart. */
export function stretchesOver({ calm, pace }: Pick<Survey, "calm" | "pace">, ms: number): SlowSpell[] {
  const found: SlowSpell[] = [];
  for (let frame = 0; frame < pace.length; frame++) {
    if ((pace[frame] ?? 0) <= ms || (calm[frame] ?? 0) <= ms) continue;
    const last = found.at(-1);
    if (last && frame - last.to < PACE_FRAMES) Object.assign(last, { to: frame + 1, slow: last.slow + 1 });
    else found.push({ from: frame, to: frame + 1, ms: 0, slow: 1 });
  }
  return found
    .map(({ from, to, slow }) => {
      // The mean blurs each end, so the frames themselves say where it is.
      const [first, last] = [from, to];
      while ((calm[from - 1] ?? 0) > ms && first - from < PACE_FRAMES) from--;
      while ((calm[to] ?? 0) > ms && to - last < PACE_FRAMES) to++;
      return { from, to, slow: slow + first - from + to - last };
    })
    .filter(({ slow }) => slow > LONGEST_HITCH)
    .map(({ from, to, slow }) => ({ from, to, slow, ms: sum(calm.subarray(from, to)) }));
}

function findUneven(calm: Float32Array, medians: Float32Array, dips: Spell[], hitches: Hitch[]): Survey["uneven"] {
  const uneven = { count: 0, doubled: 0, frame: 0 };
  const recent: number[] = [];
  let [dip, hitch, thickest] = [0, 0, 0];
  for (let frame = 1; frame < calm.length; frame++) {
    if (frame >= (dips[dip]?.to ?? calm.length)) dip++;
    if (frame >= (hitches[hitch]?.to ?? calm.length) + FRAMES_BETWEEN_HITCHES) hitch++;
    const dipFrom = dips[dip]?.from ?? calm.length;
    // These are told of already, and so are the short frames that make up for a hitch.
    if (frame === dipFrom || frame >= (hitches[hitch]?.from ?? calm.length)) continue;
    const [ms = 0, before = 0] = [calm[frame], calm[frame - 1]];
    const usual = frame > dipFrom ? before : Math.min(before, medians[frame] ?? 0);
    if (ms <= usual * UNEVEN_FACTOR || ms <= usual + SMALLEST_UNEVEN_MS) continue;
    uneven.count++;
    if (Math.abs(ms / usual - 2) < 0.15) uneven.doubled++;
    recent.push(frame);
    while ((recent[0] ?? frame) < frame - NEIGHBOURS * 4) recent.shift();
    if (recent.length > thickest) [thickest, uneven.frame] = [recent.length, recent[recent.length >> 1] ?? frame];
  }
  return uneven;
}

export function survey(frameMs: number[], medianMs: number): Survey {
  const [calm, medians] = [Float32Array.from(frameMs), new Float32Array(frameMs.length)];
  const hitches: Hitch[] = [];
  const ordinary = { count: 0, totalMs: 0 };
  slide(frameMs, (frame, sorted) => {
    const [ms = 0, usualMs = 0] = [frameMs[frame], sorted[sorted.length >> 1]];
    // The longest frame that cannot be part of a hitch.
    const long = sorted[sorted.length - 1 - Math.min(LONGEST_HITCH, sorted.length >> 2)] ?? 0;
    medians[frame] = usualMs;
    if (ms > long * HITCH_FACTOR && ms > long + SMALLEST_HITCH_EXCESS_MS) {
      calm[frame] = usualMs;
      const last = hitches.at(-1);
      if (last && frame - last.to < FRAMES_BETWEEN_HITCHES)
        Object.assign(last, { ms: last.ms + sum(frameMs.slice(last.to, frame + 1)), to: frame + 1 });
      else hitches.push({ from: frame, to: frame + 1, ms, usualMs });
    }
    // A late frame and the short one after it both count, but only well inside steady stretches:
    // a beat of many seconds is a difference of one part in a thousand.
    const isAmongSteady = Math.abs(long - medianMs) <= medianMs * STEADY_WITHIN;
    if (isAmongSteady && Math.abs(ms - medianMs) < medianMs / 2) {
      ordinary.count++;
      ordinary.totalMs += ms;
    }
  });
  const pace = runningMean(calm);
  const usualMs = medianByTime(pace);
  const dips = stretchesOver({ calm, pace }, Math.max(usualMs * DIP_FACTOR, usualMs + SMALLEST_UNEVEN_MS));
  return {
    ...{ frameMs, medianMs, calm, pace, usualMs, hitches, dips },
    totalMs: sum(frameMs),
    uneven: findUneven(calm, medians, dips, hitches),
    commonFps: ordinary.totalMs > 0 ? (1000 * ordinary.count) / ordinary.totalMs : 1000 / medianMs,
  };
}

/** The share of frames that are within a share of the median. */
export function shareNearMedian({ frameMs, medianMs }: Survey, within: number): number {
  let count = 0;
  for (const ms of frameMs) if (Math.abs(ms - medianMs) <= medianMs * within) count++;
  return count / frameMs.length;
}

/** Whether the frames keep to one rate. */
export const isSteady = (capture: Survey, within = STEADY_WITHIN): boolean =>
  shareNearMedian(capture, within) >= STEADY_SHARE;
