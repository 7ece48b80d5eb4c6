// Choosing which frames of a capture the lanes replay.

import { rounded } from "../../core/dom";
import { tables } from "../../core/tables";
import type { Report } from "../../types";
import { median } from "./statistics";
import type { Stretch } from "./survey";

/** Engines that smooth their frame times need a run-up: Phaser's cool-down is 120 frames. */
const RUN_UP_FRAMES = 130;
const MOST_FRAMES_BEFORE = 3000;
const AFTERMATH_MS = 250;
const LONGEST_FILLER_MS = 1000 / 30;
/** The longest run. */
const MOST_MS = 3_600_000;

export interface Window extends Stretch {
  /** Made-up frames that go before the capture's own. */
  filler?: number[];
}

/** The frames around `frame`, starting so that the ball is about to touch the wall when it comes. `toWallMs` is one way. */
export function windowAround(frameMs: number[], frame: number, toWallMs: number, refreshHz?: number): Window {
  let [from, before, arrival] = [frame, 0, toWallMs - (refreshHz ? 500 / refreshHz : 0)];
  let aimed: number | undefined;
  while (from > 0 && frame - from < MOST_FRAMES_BEFORE) {
    const next = before + (frameMs[from - 1] ?? 0);
    if (next > arrival) {
      aimed = from;
      if (frame - from >= RUN_UP_FRAMES) break;
      arrival += Math.ceil((next - arrival) / (toWallMs * 2)) * toWallMs * 2;
    }
    before = next;
    from--;
  }
  const { to } = runUpTo(frameMs, frame);
  if (aimed !== undefined || from > 0) return offTheBeat({ from: aimed ?? from, to }, refreshHz);
  // The capture begins too late for the ball to get there.
  const usualMs = Math.min(LONGEST_FILLER_MS, median(frameMs.slice(0, RUN_UP_FRAMES)));
  const length = Math.min(MOST_FRAMES_BEFORE, Math.floor((arrival - before) / usualMs));
  const filler = Array.from({ length: usualMs > 0 ? length : 0 }, () => usualMs);
  return offTheBeat({ from, to, filler }, refreshHz);
}

/**
 * Frames that keep to a display's rate would all fall on its refreshes, where the least noise drops one. So they
 * start half a refresh late.
 */
export const offTheBeat = (window: Window, refreshHz: number | undefined): Window =>
  refreshHz === undefined ? window : { ...window, filler: [500 / refreshHz, ...(window.filler ?? [])] };

/** A frame with its run-up and its aftermath. */
export function runUpTo(frameMs: number[], frame: number): Window {
  let to = frame + 1;
  for (let after = 0; to < frameMs.length && after < AFTERMATH_MS && to - frame < MOST_FRAMES_BEFORE; to++)
    after += frameMs[to] ?? 0;
  return { from: Math.max(0, frame - RUN_UP_FRAMES), to };
}

/** A stretch, or as much of its start as one run can hold. */
export function windowOver(frameMs: number[], { from, to }: Stretch, mostFrames = tables.most_frames - 1): Window {
  let [end, totalMs] = [from + 1, frameMs[from] ?? 0];
  for (; end < to && end - from < mostFrames && totalMs + (frameMs[end] ?? 0) < MOST_MS - 1000; end++)
    totalMs += frameMs[end] ?? 0;
  return { from, to: end };
}

/** As much of the capture as one run can hold, with `frame` in it. */
export function widestWindow(frameMs: number[], frame: number): Window {
  let [from, to, totalMs] = [frame, frame + 1, frameMs[frame] ?? 0];
  const fits = (index: number) => to - from < tables.most_frames && totalMs + (frameMs[index] ?? MOST_MS) < MOST_MS - 1;
  for (let grew = true; grew; ) {
    const before = to - from;
    if (fits(from - 1)) totalMs += frameMs[--from] ?? 0;
    if (fits(to)) totalMs += frameMs[to++] ?? 0;
    grew = to - from > before;
  }
  return { from, to };
}

export const framesPair = (frameMs: number[], { from, to, filler = [] }: Window): string =>
  `frames=${filler.concat(frameMs.slice(from, to)).map((ms) => rounded(ms, 6))}`;

/** A step tunnels only if it is longer than ball and wall together, so the longest step sets the thinnest wall. */
export const thinnestWall = (lane: Report["lanes"][number], speed: number, ball: number): number =>
  Math.max(0, Math.ceil((lane.longestStepMs * speed) / 100 - ball * 10 - 1e-6) / 10);
