// What is wrong with a capture, in plain words. docs/captures.md gives the rules.
import type { Say } from "../core/words";
import { rounded } from "../dom";
import { median, sum } from "./statistics";

export interface Finding {
  kind: "hitches" | "overload" | "beat" | "clean";
  text: string;
  /** The lesson that explains it. */
  lesson?: string;
  /** Scenario pairs that help. */
  remedy?: string;
  /** A frame that shows it. */
  frame?: number;
}

/** Frames are judged against the median of their block, so that a slow stretch is not a row of hitches. */
const BLOCK = 31;
const HITCH_FACTOR = 2;
const SMALLEST_HITCH_EXCESS_MS = 8;
const OVERLOAD_FACTOR = 1.15;
const SHORTEST_OVERLOAD_MS = 1000;
const STEADY_WITHIN = 0.1;
const STEADY_SHARE = 0.85;

interface Block {
  start: number;
  medianMs: number;
  totalMs: number;
}

/** The part of a diagnosis that does not depend on the visitor's settings. It is the only part that visits every frame. */
export interface Survey {
  blocks: Block[];
  totalMs: number;
  hitches: { count: number; frame: number; ms: number; usualMs: number };
  /** The frame rate, if the frames keep to one. */
  steadyFps: number | undefined;
}

export function survey(frameMs: number[], medianMs: number): Survey {
  const blocks: Block[] = [];
  for (let start = 0; start < frameMs.length; start += BLOCK) {
    // A short last block borrows frames, or its own hitch could be its median.
    const sample = frameMs.slice(Math.max(0, Math.min(start, frameMs.length - BLOCK)), start + BLOCK);
    blocks.push({ start, medianMs: median(sample), totalMs: sum(frameMs.slice(start, start + BLOCK)) });
  }
  const hitches = { count: 0, frame: 0, ms: 0, usualMs: 0 };
  const isSteady = (ms: number) => Math.abs(ms - medianMs) <= medianMs * STEADY_WITHIN;
  let steadyFrames = 0;
  const ordinary = { count: 0, totalMs: 0 };
  frameMs.forEach((ms, frame) => {
    const block = Math.floor(frame / BLOCK);
    const usualMs = Math.max(
      blocks[block - 1]?.medianMs ?? 0,
      blocks[block]?.medianMs ?? 0,
      blocks[block + 1]?.medianMs ?? 0,
    );
    if (ms > usualMs * HITCH_FACTOR && ms > usualMs + SMALLEST_HITCH_EXCESS_MS) {
      hitches.count++;
      if (ms > hitches.ms) Object.assign(hitches, { frame, ms, usualMs });
    }
    if (isSteady(ms)) steadyFrames++;
    // The rate itself takes a wider net, so that a late frame and the short one after it both count,
    // but only well inside steady stretches: a beat of many seconds is a difference of one part in a thousand.
    if (
      Math.abs(ms - medianMs) < medianMs / 2 &&
      usualMs <= medianMs * (1 + STEADY_WITHIN) &&
      isSteady(blocks[block]?.medianMs ?? 0)
    ) {
      ordinary.count++;
      ordinary.totalMs += ms;
    }
  });
  const keepsToRate = steadyFrames >= frameMs.length * STEADY_SHARE && ordinary.totalMs > 0;
  return {
    blocks,
    hitches,
    totalMs: sum(frameMs),
    steadyFps: keepsToRate ? (1000 * ordinary.count) / ordinary.totalMs : undefined,
  };
}

export function diagnose(capture: Survey, tickHz: number, t: Say): Finding[] {
  const findings = [findHitches(capture, t), findOverload(capture, tickHz, t), findBeat(capture, tickHz, t)].filter(
    (finding) => finding !== undefined,
  );
  const text = t(
    "A clean bill: no hitches, no stretch slower than {0} ticks a second, and no steady beat against that rate.",
    rounded(tickHz, 2),
  );
  return findings.length > 0 ? findings : [{ kind: "clean", text }];
}

function findHitches({ hitches: { count, frame, ms, usualMs } }: Survey, t: Say): Finding | undefined {
  if (count === 0) return undefined;
  const text = t(
    "Isolated hitches: {0}. The worst is frame {1}, which took {2} ms among frames of {3} ms. A variable step takes that as one leap; catch-up takes it in small steps.",
    count,
    frame + 1,
    rounded(ms, 1),
    rounded(usualMs, 1),
  );
  return {
    kind: "hitches",
    text,
    frame,
    lesson: "tunnelling",
    remedy: `clamp=${Math.max(20, Math.ceil(usualMs * HITCH_FACTOR))}ms`,
  };
}

function findOverload({ blocks, totalMs }: Survey, tickHz: number, t: Say): Finding | undefined {
  const stretches: Block[][] = [[]];
  for (const block of blocks) {
    if (block.medianMs > (1000 / tickHz) * OVERLOAD_FACTOR) stretches.at(-1)?.push(block);
    else if (stretches.at(-1)?.length) stretches.push([]);
  }
  const slow = stretches.filter((stretch) => sum(stretch.map((block) => block.totalMs)) >= SHORTEST_OVERLOAD_MS).flat();
  const middle = slow[slow.length >> 1];
  if (!middle) return undefined;
  const [slowMs, usualMs] = [sum(slow.map((block) => block.totalMs)), median(slow.map((block) => block.medianMs))];
  const text = t(
    "Sustained overload: for {0} s of {1} s, frames took about {2} ms against a step of {3} ms. A fixed rate would run slow there, and a catch-up loop would need extra updates in every frame or two.",
    rounded(slowMs / 1000, 1),
    rounded(totalMs / 1000, 1),
    rounded(usualMs, 1),
    rounded(1000 / tickHz, 1),
  );
  return {
    kind: "overload",
    text,
    frame: middle.start,
    lesson: "catch-up",
    remedy: `tick=${Math.max(1, Math.round(1000 / usualMs))}Hz`,
  };
}

function findBeat({ steadyFps: fps, totalMs }: Survey, tickHz: number, t: Say): Finding | undefined {
  if (fps === undefined) return undefined;
  // The faster rate against the nearest whole multiple of the slower.
  const [slower, faster] = [Math.min(fps, tickHz), Math.max(fps, tickHz)];
  const everyMs = 1000 / Math.abs(faster - slower * Math.round(faster / slower));
  if (everyMs * 2 > totalMs) return undefined;
  const every = everyMs < 1000 ? `${rounded(everyMs)} ms` : `${rounded(everyMs / 1000, 1)} s`;
  const text = t(
    "A beat: steady frames at {0} a second do not line up with {1} ticks a second, so motion slips about every {2} even where no frame is late. Drawing between updates hides it.",
    rounded(fps, 2),
    rounded(tickHz, 2),
    every,
  );
  return { kind: "beat", text, lesson: "beat", remedy: "loop=interpolate" };
}
