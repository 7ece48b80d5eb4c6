// The runs that each listing is put through, and how it is compared with the Rust loop's.
import assert from "node:assert/strict";
import { simulate } from "../../dist/looplab.js";

/** The listings' ball, in pixels a second. */
const SPEED = 120;
/** The core rounds a step down to whole nanoseconds, which adds up to less than this many seconds in a run. */
const TOLERANCE = 1e-6;
const SLEEPERS = ["capped", "substep", "inverted-sleep"];

// No frame ends exactly on a step, where floating point and whole nanoseconds may fall on either side.
const FRAMES = [
  16.1, 17.53, 3.07, 40.26, 151.3, 16.9, 9.01, 9.02, 9.4, 703.57, 16.2, 33.9, 0.4, 21.7, 12.6, 47.1, 14.3,
];
const REFRESH = 143.7;

const SETTINGS = [
  { tick: 60, fps: 60, substeps: 4, clamp: null, maxSteps: null },
  { tick: 60, fps: 30, substeps: 1, clamp: 240, maxSteps: null },
  { tick: 23.5, fps: 59.94, substeps: 7, clamp: null, maxSteps: 3 },
  { tick: 144, fps: 100, substeps: 2, clamp: 45, maxSteps: 5 },
];

function replay() {
  let sum = 0;
  const refreshes = [...FRAMES, 1000].map((ms) => (sum += ms / 1000));
  const costs = { updateCost: 0, renderCost: 0, hitchAt: 0, hitchLength: 0 };
  return { keys: `frames=${FRAMES}`, script: { ...costs, end: refreshes.at(-2), vsync: true, refreshes } };
}

function modelled(loop, update, render) {
  const vsync = !SLEEPERS.includes(loop);
  const refreshes = Array.from({ length: 500 }, (_, i) => (i + 1) / REFRESH);
  const costs = { updateCost: update / 1000, renderCost: render / 1000, hitchAt: 0.3013, hitchLength: 0.4127 };
  const machine = `update=${update}ms render=${render}ms hitch=412.7ms@301.3ms`;
  return {
    keys: `${machine} refresh=${REFRESH} vsync=${vsync ? "on" : "off"} duration=1.5s`,
    script: { ...costs, end: 1.5, vsync, refreshes },
  };
}

/** A replay leaves sleeps out, so the loops that sleep meet only modelled machines: a quick one and a slow one. */
const machinesFor = (loop) => [
  modelled(loop, 0.7, 3.1),
  modelled(loop, 1.3, 21.9),
  ...(SLEEPERS.includes(loop) ? [] : [replay()]),
];

export function trialsOf(loop, settings = SETTINGS) {
  const trials = settings.flatMap(({ tick, fps, substeps, clamp, maxSteps }) =>
    machinesFor(loop).map(async ({ keys, script }) => {
      const limits = `clamp=${clamp ? `${clamp}ms` : "off"} max-steps=${maxSteps ?? "off"}`;
      const scenario = `loop=${loop} tick=${tick} fps=${fps} substeps=${substeps} ${limits} ${keys}`;
      const { rows } = (await simulate(scenario, { rows: true })).lanes[0];
      // The simulated clock is exact, so the listings need no slack here.
      const constants = { step: tick, budget: fps, substeps, clamp: clamp && clamp / 1000, maxSteps, slack: 0 };
      // In a replay, a callback that was skipped has a row too.
      const drawn = rows.filter((row) => row.updates > 0 || !loop.startsWith("raf-"));
      return { loop, scenario, script, constants, rows: drawn };
    }),
  );
  return Promise.all(trials);
}

/** Runs of the scene `wall`, with where each frame leaves the ball. In the last, one step crosses the arena many times. */
export function trialsOfWall() {
  const arenas = [
    { speed: 480, ball: 12, at: 120, wall: 8 },
    { speed: 1333.3, ball: 5, at: 200, wall: 30 },
    { speed: 9000, ball: 20, at: 150, wall: 170 },
  ];
  const trial = async (loop, collision, { speed, ball, at, wall }) => {
    const scenario = `scene=wall loop=${loop} tick=11.3 collision=${collision} speed=${speed} ball=${ball} wall-at=${at} wall=${wall}`;
    const after = async (_, i) => (await simulate(`${scenario} frames=${FRAMES.slice(0, i + 1)}`)).lanes[0];
    const lanes = await Promise.all(FRAMES.map(after));
    const game = { speed, front: at - ball / 2, back: at + wall + ball / 2, edge: at * 1.5 };
    const constants = { step: 11.3, clamp: null, maxSteps: null, slack: 0, ...game };
    const places = [0, ...lanes.map(({ positionPx }) => positionPx)];
    return { loop, collision, scenario, constants, places, tunnels: lanes.at(-1).tunnels, script: replay().script };
  };
  const ways = ["variable", "catch-up"].flatMap((loop) => ["overlap", "swept"].map((collision) => [loop, collision]));
  return Promise.all(ways.flatMap((way) => arenas.map((arena) => trial(...way, arena))));
}

export function framesIn(events) {
  const frames = [{ steps: [] }];
  for (const [what, value] of events) {
    if (what === "input") frames.at(-1).start = value;
    else if (what === "update") frames.at(-1).steps.push(value);
    else frames.splice(-1, 1, { ...frames.at(-1), drawn: value }, { steps: [] });
  }
  return frames.slice(0, -1);
}

/** A starter reads no input, and draws an alpha where a listing draws a place. */
export function assertSameSteps(events, { loop, scenario, script, constants, rows }, { isStarter = false } = {}) {
  const frames = framesIn(events).filter(({ start = 0 }) => start <= script.end);
  // The listing finishes the frame that the end of the run cuts short.
  assert.ok(rows.length > 5 && [0, 1].includes(frames.length - rows.length), `the number of frames of ${scenario}`);
  const step = 1 / constants.step;
  for (const [i, { startMs, updates, gameMs, alpha }] of rows.entries()) {
    const { start, steps, drawn } = frames[i];
    const near = (what, found, wanted, tolerance = TOLERANCE) =>
      assert.ok(
        Math.abs(found - wanted) < tolerance,
        `${what} is ${found}, not ${wanted}, in frame ${i} of ${scenario}`,
      );
    near("the number of updates", steps.length, updates);
    const [game, gained] = [gameMs / 1000, (gameMs - (rows[i - 1]?.gameMs ?? 0)) / 1000];
    for (const [k, dt] of steps.entries())
      near("dt", dt, loop === "semi-fixed" ? Math.min(step, gained - k * step) : gained / updates);
    const share = { interpolate: alpha, extrapolate: 1 + alpha }[loop] ?? 1;
    if (isStarter) {
      near("alpha", drawn ?? 1, share, TOLERANCE / step);
    } else {
      near("the start", start, startMs / 1000);
      near("the time drawn", drawn / SPEED, Math.max(0, game + (share - 1) * step));
    }
  }
}
