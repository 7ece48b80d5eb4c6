// What is wrong with a capture, in plain words. docs/diagnosis.md gives the rules.

import { grouped, rounded } from "../../core/dom";
import type { Say } from "../../core/words";
import { median, sum } from "./statistics";
import type { Study } from "./study";
import { type Hitch, isSteady, type Spell, type Stretch, type Survey, shareNearMedian, stretchesOver } from "./survey";

export interface Finding {
  kind: "hitches" | "overload" | "dips" | "uneven" | "capped" | "beat" | "samples" | "short" | "clean";
  text: string;
  /** The lesson that explains it. */
  lesson?: string;
  /** What shows it: a frame to aim the ball by, or a stretch to replay whole. */
  place?: number | Stretch;
  /** It holds for most of the capture, so a setting could be chosen to suit it. */
  prevailingMs?: number;
}

/** Frames are too slow for the step beyond these: the first if they keep to one rate, which makes less a beat. */
const [STEADY_OVERLOAD, OVERLOAD] = [1.15, 1.05];
const SHORTEST_OVERLOAD_MS = 1000;
const MOST = 0.55;
const REGULAR_WITHIN = 0.1;
const START_UP_MS = 2000;
const USUAL_CAPS = [15, 20, 24, 25, 30, 36, 40, 45, 48, 50, 60, 72, 90];
/** Frames at any other rate must be this steady to pass for a cap. */
const CAPPED_WITHIN = 0.04;
const LEAST_UNEVEN = { count: 3, share: 0.001 };
/** A clean bill needs this much evidence. */
const ENOUGH = { frames: 100, ms: 3000 };
const FRAMES_TO_SHOW = 60;

const seconds = (ms: number) => rounded(ms / 1000, ms < 1000 ? 2 : 1);
const fpsOf = (ms: number) => rounded(1000 / ms, ms > 100 ? 1 : 0);
const meanOf = ({ from, to, ms }: Spell) => ms / (to - from);
const longestOf = <T extends Spell>(spells: T[]): T | undefined =>
  spells.reduce<T | undefined>((most, each) => (most && most.ms >= each.ms ? most : each), undefined);

export function diagnose(studied: Study, tickHz: number, t: Say): Finding[] {
  const { capture, survey: frames, bottleneck } = studied;
  if (capture.sampled) return [tellOfSamples(studied, t)];
  const [stepMs, keepsToRate] = [1000 / tickHz, isSteady(frames)];
  const isCapped = frames.medianMs > stepMs * STEADY_OVERLOAD && looksCapped(frames) && bottleneck?.kind !== "gpu";
  const limitMs = isCapped ? frames.medianMs * STEADY_OVERLOAD : stepMs * (keepsToRate ? STEADY_OVERLOAD : OVERLOAD);
  // A pace that some long frames drag down is unevenness: most frames are on time.
  const overloads = stretchesOver(frames, limitMs).filter(
    ({ from, to, slow, ms }) => ms >= SHORTEST_OVERLOAD_MS && slow > (to - from) * MOST,
  );
  const findings = [
    findHitches(frames, t),
    findOverload(frames, overloads, stepMs, t),
    findDips(frames, overloads, t),
    findUneven(frames, t),
    isCapped && tellOfCap(keepsToRate ? frames.commonFps : 1000 / frames.medianMs, tickHz, t),
    keepsToRate && findBeat(frames, tickHz, t),
  ].filter((finding) => finding !== undefined && finding !== false);
  if (findings.length > 0) return findings;
  // Rates are often means over many frames, and nothing in the file says whether these are.
  return [capture.unit === "fps" ? tellOfRates(t) : tellOfNothing(frames, tickHz, t)];
}

function looksCapped(frames: Survey): boolean {
  const isUsual = (fps: number) => USUAL_CAPS.some((cap) => Math.abs(fps / cap - 1) < 0.015);
  if (isSteady(frames)) return isUsual(frames.commonFps) || isSteady(frames, CAPPED_WITHIN);
  // A cap that is badly paced still holds the mean.
  const holdsMean = Math.abs((frames.medianMs * frames.frameMs.length) / frames.totalMs - 1) < 0.02;
  return holdsMean && isUsual(1000 / frames.medianMs) && shareNearMedian(frames, CAPPED_WITHIN) > MOST;
}

function tellOfSamples({ figures, capture: { frameMs } }: Study, t: Say): Finding {
  const text = t(
    "These are {0} samples, not every frame. They average {1} ms ({2} fps), and the slowest is {3} ms. What happened between them is unknown, so hitches and beats can be neither found nor ruled out. Log every frame for a diagnosis.",
    grouped(figures.frames),
    rounded(figures.meanMs, 1),
    fpsOf(figures.meanMs),
    rounded(frameMs[figures.worst[0] ?? 0] ?? 0, 1),
  );
  return { kind: "samples", text };
}

function tellOfRates(t: Say): Finding {
  const text = t(
    "Nothing stands out, but a column of rates may hold averages, which hide hitches. Log frame times to be sure.",
  );
  return { kind: "samples", text };
}

function tellOfNothing({ frameMs, totalMs, uneven }: Survey, tickHz: number, t: Say): Finding {
  if (frameMs.length < ENOUGH.frames || totalMs < ENOUGH.ms) {
    const text = t("Nothing stands out, but {0} s is too short to tell. Capture a minute of play.", seconds(totalMs));
    return { kind: "short", text };
  }
  const text = t(
    "A clean bill for these {0} s: no hitch, no slow stretch, and no steady beat against {1} ticks a second. Uneven frames: {2} of {3}.",
    seconds(totalMs),
    rounded(tickHz, 2),
    uneven.count,
    grouped(frameMs.length),
  );
  return { kind: "clean", text };
}

/** The time between hitches, if there are several and most keep to one. */
function periodOf(hitches: Hitch[], frameMs: number[]): number | undefined {
  const gaps = hitches.slice(1).map(({ from }, i) => sum(frameMs.slice(hitches[i]?.from, from)));
  const usual = median(gaps);
  const regular = gaps.filter((gap) => Math.abs(gap - usual) <= usual * REGULAR_WITHIN);
  return regular.length >= Math.max(3, gaps.length * 0.75) ? usual : undefined;
}

function findHitches({ hitches, frameMs, totalMs }: Survey, t: Say): Finding | undefined {
  const worst = longestOf(hitches);
  if (!worst) return undefined;
  let [afterStartUp, elapsed] = [0, 0];
  while (afterStartUp < frameMs.length && elapsed < Math.min(START_UP_MS, totalMs / 4))
    elapsed += frameMs[afterStartUp++] ?? 0;
  const later = longestOf(hitches.filter(({ from }) => from >= afterStartUp));
  const isStartUp = worst.from < afterStartUp && worst.ms > (later?.ms ?? 0) * 1.5;
  const everyMs = periodOf(hitches, frameMs);
  const [ms, usual] = [rounded(worst.ms, 1), rounded(worst.usualMs, 1)];
  const sentences = [
    t("Isolated hitches: {0}.", hitches.length),
    worst.to - worst.from === 1
      ? t("The worst is frame {0}, which took {1} ms among frames of {2} ms.", worst.to, ms, usual)
      : t(
          "The worst spans frames {0} to {1}, which took {2} ms together, among frames of {3} ms.",
          worst.from + 1,
          worst.to,
          ms,
          usual,
        ),
    everyMs !== undefined &&
      t(
        "They come about every {0} s, which points to work on a timer, such as saving or collecting garbage.",
        seconds(everyMs),
      ),
    isStartUp && t("It comes in the first {0} s, so it may be start-up and not play.", START_UP_MS / 1000),
    isStartUp && later && t("The worst after that is {0} ms, at frame {1}.", rounded(later.ms, 1), later.from + 1),
  ];
  const longestFrame = ({ from, to }: Hitch) => {
    const part = frameMs.slice(from, to);
    return from + part.indexOf(part.reduce((most, each) => Math.max(most, each)));
  };
  return {
    kind: "hitches",
    text: sentences.filter(Boolean).join(" "),
    place: longestFrame(worst),
    lesson: "tunnelling",
  };
}

function findOverload({ totalMs }: Survey, overloads: Spell[], stepMs: number, t: Say): Finding | undefined {
  const longest = longestOf(overloads);
  if (!longest) return undefined;
  const slowMs = sum(overloads.map(({ ms }) => ms));
  const meanMs = slowMs / sum(overloads.map(({ from, to }) => to - from));
  const text = t(
    "Sustained overload: for {0} s of {1} s, frames took about {2} ms against a step of {3} ms. A fixed rate would run slow there, and a catch-up loop would need extra updates.",
    seconds(slowMs),
    seconds(totalMs),
    rounded(meanMs, 1),
    rounded(stepMs, 1),
  );
  return {
    kind: "overload",
    text,
    place: longest,
    lesson: "catch-up",
    prevailingMs: slowMs * 2 > totalMs ? meanMs : undefined,
  };
}

function findDips({ dips: all, usualMs }: Survey, overloads: Spell[], t: Say): Finding | undefined {
  // Both lists are in order. A dip within an overload is told of there, unless the overload is the rule.
  let next = 0;
  const dips = all.filter((dip) => {
    while ((overloads[next]?.to ?? Number.POSITIVE_INFINITY) <= dip.from) next++;
    const around = overloads[next];
    return !around || around.from >= dip.to || meanOf(around) < usualMs * STEADY_OVERLOAD;
  });
  const lostIn = (dip: Spell) => dip.ms - (dip.to - dip.from) * usualMs;
  const worst = dips.reduce<Spell | undefined>(
    (most, dip) => (most && lostIn(most) >= lostIn(dip) ? most : dip),
    undefined,
  );
  if (!worst) return undefined;
  const text = t(
    "Dips: {0}. In the worst, the rate falls from {1} to {2} fps for {3} s, starting at frame {4}. Look at what the game was doing there: no loop can draw frames that it has no time for.",
    dips.length,
    fpsOf(usualMs),
    fpsOf(meanOf(worst)),
    seconds(worst.ms),
    worst.from + 1,
  );
  return { kind: "dips", text, place: worst, lesson: "catch-up" };
}

function findUneven({ uneven: { count, doubled, frame }, frameMs, totalMs }: Survey, t: Say): Finding | undefined {
  const share = count / frameMs.length;
  if (count < LEAST_UNEVEN.count || share < LEAST_UNEVEN.share) return undefined;
  const cause =
    share > 0.45
      ? t("Short and long frames alternate, so the mean rate looks better than the game does.")
      : doubled > count * 0.7
        ? t("Most last twice as long, as when a frame misses a refresh. A steady lower rate can look smoother.")
        : t("That shows as stutter, even at a high mean rate.");
  const text = t(
    "Uneven frames: {0} of {1} are much longer than the frames around them, and the mean is {2} fps.",
    grouped(count),
    grouped(frameMs.length),
    fpsOf(totalMs / frameMs.length),
  );
  const place = { from: Math.max(0, frame - FRAMES_TO_SHOW), to: Math.min(frameMs.length, frame + FRAMES_TO_SHOW) };
  return { kind: "uneven", text: `${text} ${cause}`, place, lesson: "steady-30" };
}

function tellOfCap(fps: number, tickHz: number, t: Say): Finding {
  const text = t(
    "Held at {0} fps, as a cap or vsync would hold it. If that is meant, it is no fault: at {1} ticks a second, a catch-up loop runs {2} updates a frame.",
    rounded(fps, 1),
    rounded(tickHz, 2),
    rounded(tickHz / fps, 1),
  );
  return { kind: "capped", text, lesson: "steady-30" };
}

/** The longest part of a capture with no hitch or dip in it, where a beat is all that there is to see. */
function calmest({ hitches, dips, frameMs: { length } }: Survey): Stretch {
  const upsets = [...hitches, ...dips, { from: length, to: length }].sort((a, b) => a.from - b.from);
  let [best, from] = [{ from: 0, to: 1 }, 0];
  for (const upset of upsets) {
    if (upset.from - from > best.to - best.from) best = { from, to: upset.from };
    from = Math.max(from, upset.to);
  }
  return best;
}

function findBeat(frames: Survey, tickHz: number, t: Say): Finding | undefined {
  const { commonFps: fps, totalMs } = frames;
  // The faster rate against the nearest whole multiple of the slower.
  const [slower, faster] = [Math.min(fps, tickHz), Math.max(fps, tickHz)];
  const everyMs = 1000 / Math.abs(faster - slower * Math.round(faster / slower));
  if (!Number.isFinite(everyMs) || everyMs * 2 > totalMs) return undefined;
  const every = everyMs < 1000 ? `${rounded(everyMs)} ms` : `${rounded(everyMs / 1000, 1)} s`;
  const text = t(
    "A beat: steady frames at {0} a second do not line up with {1} ticks a second, so about every {2} a frame gets one update more or fewer than the rest, even where none is late.",
    rounded(fps, 2),
    rounded(tickHz, 2),
    every,
  );
  const { from, to } = calmest(frames);
  const place = { from, to: Math.min(to, from + Math.ceil((fps * Math.max(ENOUGH.ms, everyMs * 4)) / 1000)) };
  return { kind: "beat", text, place, lesson: "beat" };
}
