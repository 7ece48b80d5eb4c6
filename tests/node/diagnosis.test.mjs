// The diagnosis of a capture, through the command and the package. The core's own tests hold its rules.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { compare, diagnose } from "../../dist/looplab.js";
import { gpuBound, presentMon, steady } from "../helpers/captures.mjs";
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
    /^For Variable step, the longest step falls from 120 ms to 50, and 70 ms more is thrown away\. That is around the worst hitch alone\.$/,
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
  assert.deepEqual([plain.bottleneck.kind, plain.kinds, plain.advice], ["gpu", ["overload"], []]);
  assert.deepEqual(diagnosed(t, gzipSync(file)), plain);
});

const SLOWING = gpuBound([...Array(2880).fill(1000 / 144), ...Array(700).fill(1000 / 70)]);

test("the command and the function give the same stretches, causes and opening sentence", async (t) => {
  const [folder, diagnosis] = [scratch(t), await diagnose(SLOWING)];
  const file = folder.write("capture.csv", SLOWING);
  assert.deepEqual(JSON.parse(looplab(".", "run", "--capture", file, "--json").stdout).capture, diagnosis);
  assert.deepEqual(diagnosis.stretches, [
    { firstFrame: 1, lastFrame: 2880, meanMs: 6.944444, bottleneck: "gpu" },
    { firstFrame: 2881, lastFrame: 3580, meanMs: 14.285714, bottleneck: "gpu" },
  ]);
  assert.deepEqual(
    diagnosis.findings.map(({ kind, cause }) => [kind, cause]),
    [["slowdown", "gpu"]],
  );
  const { stdout } = looplab(".", "run", "--capture", file);
  assert.match(stdout, /^Runs at 144 fps for 20 s, then at 70, held back by the GPU\.\n/);
  assert.match(stdout, /frames 2881 to 3580 +14\.29 ms +70 fps +gpu/);
});

test("a beat is found only against a tick rate or a loop that was chosen", async () => {
  const capture = presentMon(Array(600).fill(1000 / 144));
  const kinds = {
    "": "clean",
    "loop=variable": "clean",
    "speed=100": "clean",
    "tick=60": "beat",
    "loop=unity": "beat",
  };
  for (const [scenario, kind] of Object.entries(kinds))
    assert.equal((await diagnose(capture, { scenario })).findings[0].kind, kind, scenario);
  await assert.rejects(diagnose(capture, { scenario: "tik=60" }), { name: "ScenarioError" });
});

test("a comparison exits with 2 if anything is worse, and names a file that it cannot read", async (t) => {
  const texts = { slow: steady(900, 20), fast: steady(900, 10), spiky: steady(900, 10).with(500, 200) };
  const folder = scratch(t);
  const [slow, fast, spiky] = Object.entries(texts).map(([name, frames]) => folder.write(name, gpuBound(frames)));
  for (const [files, sentence, status] of [
    [[slow, fast], /^Better: /, 0],
    [[fast, slow], /^Worse: .*\nGPU time a frame +9\.8 ms +19\.6 ms\n/s, 2],
    [[slow, slow], /^The same: /, 0],
  ]) {
    const result = looplab(".", "compare", ...files);
    assert.match(result.stdout, sentence);
    assert.equal(result.status, status);
  }
  const mixed = looplab(".", "compare", slow, spiky, "--json");
  assert.deepEqual(JSON.parse(mixed.stdout), await compare(gpuBound(texts.slow), gpuBound(texts.spiky)));
  assert.deepEqual([JSON.parse(mixed.stdout).verdict, mixed.status], ["mixed", 2]);

  for (const [files, message] of [
    [[slow], /two captures, not 1/],
    [[slow, "absent.csv"], /no file "absent\.csv"/],
    [[slow, folder.write("empty.csv", "")], /empty\.csv: The file is empty/],
  ]) {
    const { status, stderr } = looplab(".", "compare", ...files);
    assert.match(stderr, message);
    assert.equal(status, 1);
  }
  await assert.rejects(compare("", SLOWING), { name: "CaptureError", message: /^before: / });
});
