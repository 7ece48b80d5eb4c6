// The diagnosis of a capture, through the command. The core's own tests hold its rules.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { presentMon, steady } from "../helpers/captures.mjs";
import { looplab } from "../helpers/command.mjs";
import { scratch } from "../helpers/scratch.mjs";
import { seeded } from "../helpers/seeded.mjs";

function diagnosed(t, capture, ...args) {
  const file = scratch(t).write("capture.csv", Array.isArray(capture) ? presentMon(capture) : capture);
  const { stdout, stderr } = looplab(".", "run", "--capture", file, "--json", ...args);
  assert.equal(stderr, "");
  const { capture: found, lanes, scenario } = JSON.parse(stdout);
  return {
    ...found,
    lanes,
    scenario,
    kinds: found.findings.map((finding) => finding.kind),
    advice: found.findings.flatMap((finding) => finding.advice),
  };
}

const SIXTY = 1000 / 60;

test("the figures of a capture", (t) => {
  const { frames, meanMs, p99Ms, onePercentLowFps, maxMs } = diagnosed(t, [...Array(197).fill(10), 20, 30, 70]);
  assert.deepEqual(
    { frames, meanMs, p99Ms, onePercentLowFps, maxMs },
    { frames: 200, meanMs: 10.45, p99Ms: 20, onePercentLowFps: 20, maxMs: 70 },
  );
});

test("the command replays as much of a long capture as fits, and says so", (t) => {
  const { lanes, warnings } = diagnosed(t, steady(120_000, 8).with(110_000, 90), "loop=variable");
  assert.deepEqual([lanes[0].frames, lanes[0].longestStepMs], [100_001, 90]);
  assert.match(warnings.join(), /replay frames 20001 to 120000/);
});

test("advice is offered only to the lanes that it helps", (t) => {
  const settings = (capture, ...args) => diagnosed(t, capture, ...args).advice.map(({ setting }) => setting);
  const hitch = steady(1200, SIXTY).with(600, 120);
  const { advice } = diagnosed(t, hitch, "loop=variable,godot,frame");
  assert.deepEqual(
    advice.map(({ setting }) => setting),
    ["clamp=50ms", "max-steps=3"],
  );
  assert.match(
    advice[0].effect,
    /^For Variable step, the longest step falls from 120 ms to 50, and 70 ms more is thrown away\.$/,
  );
  assert.match(
    advice[1].effect,
    /^For Godot \(max_physics_steps_per_frame\), the most updates in a frame fall from 7 to 3/,
  );
  assert.deepEqual(settings(hitch, "loop=variable", "clamp=40ms"), []);
  assert.deepEqual(settings(steady(3000, 1000 / 240).with(600, 16), "loop=variable,catch-up"), []);

  const random = seeded(2);
  const slow = (count) => Array.from({ length: count }, () => 24 + random() * 12);
  assert.deepEqual(settings(slow(600), "loop=interpolate"), ["tick=30Hz"]);
  assert.deepEqual(settings([...steady(2000, 11.8), ...slow(130), ...steady(2000, 11.8)], "loop=interpolate"), []);

  const beat = Array(1500).fill(1000 / 144);
  assert.deepEqual(settings(beat, "loop=catch-up"), ["loop=interpolate"]);
  for (const lanes of ["loop=interpolate", "loop=catch-up,interpolate", "loop=mainloop", "loop=variable"])
    assert.deepEqual(settings(beat, lanes), [], lanes);
});

test("the lanes get the display that was detected, unless the scenario names one", (t) => {
  const fast = steady(1500, 1000 / 144);
  assert.match(diagnosed(t, fast).scenario, /refresh=14(4|3\.9\d|4\.0\d)Hz/);
  assert.match(diagnosed(t, fast, "refresh=75").scenario, /refresh=75Hz/);
  const { refreshHz, bottleneck } = diagnosed(t, steady(1500, 11.7));
  assert.deepEqual([refreshHz, bottleneck], [null, null]);
});

test("a gzipped capture is diagnosed as the plain one is, with its bottleneck", (t) => {
  const file = `Application,ProcessID,SyncInterval,FrameTime,CPUBusy,GPUBusy\n${"a.exe,1,0,22,4,21.8\n".repeat(300)}`;
  const plain = diagnosed(t, file);
  assert.deepEqual([plain.bottleneck.kind, plain.kinds[0]], ["gpu", "overload"]);
  assert.deepEqual(diagnosed(t, gzipSync(file)), plain);
});
