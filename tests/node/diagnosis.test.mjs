// The diagnosis of a capture, through the command.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { simulate } from "../../dist/looplab.js";
import { presentMon, runs, steady } from "../helpers/captures.mjs";
import { scratch } from "../helpers/scratch.mjs";
import { seeded } from "../helpers/seeded.mjs";

function diagnosed(t, capture, ...args) {
  const file = scratch(t).write("capture.csv", Array.isArray(capture) ? presentMon(capture) : capture);
  const { stdout, stderr } = spawnSync("node", ["dist/cli.js", "run", "--capture", file, "--json", ...args], {
    encoding: "utf8",
  });
  assert.equal(stderr, "");
  const { capture: found, lanes, scenario } = JSON.parse(stdout);
  return {
    ...found,
    lanes,
    scenario,
    kinds: found.findings.map((finding) => finding.kind),
    text: found.findings.map((finding) => finding.text).join(),
    advice: found.findings.flatMap((finding) => finding.advice),
  };
}

/** The rules alone, for tests of hundreds of captures. */
const rules = await import(
  `data:text/javascript,${encodeURIComponent(
    buildSync({
      stdin: {
        contents: ["diagnosis", "survey", "statistics"].map((name) => `export * from "./${name}";`).join(""),
        resolveDir: "www/api/capture",
      },
      bundle: true,
      format: "esm",
      write: false,
    }).outputFiles[0].text,
  )}`
);
function findingsIn(frameMs, tickHz = 60) {
  const figures = rules.statistics(frameMs);
  const studied = { capture: { frameMs }, figures, survey: rules.survey(frameMs, figures.medianMs) };
  return rules.diagnose(studied, tickHz, (text, ...values) => text.replace(/\{(\d)\}/g, (_, i) => values[i]));
}
const kindsIn = (frameMs, tickHz) => findingsIn(frameMs, tickHz).map(({ kind }) => kind);
const SIXTY = 1000 / 60;

test("the diagnosis finds the cause that was put in, and no other", () => {
  const sixty = steady(3000, SIXTY);
  for (const [kinds, frames, words] of [
    ["clean", sixty, /Uneven frames: 0 of 3,000/],
    ["clean", steady(3000, 1000 / 120)],
    ["short", steady(60, SIXTY)],
    ["short", [16]],
    ["hitches", Array(200).fill(0).with(100, 16)],
    [
      "hitches",
      sixty.with(500, 80).with(1700, 45).with(2999, 50),
      /hitches: 3\. The worst is frame 501, which took 80 ms/,
    ],
    [
      "hitches",
      sixty.toSpliced(500, 4, 90, 200, SIXTY, 60),
      /hitches: 1\. The worst spans frames 501 to 504, which took 366.7 ms/,
    ],
    ["hitches", sixty.with(3, 900).with(800, 70), /may be start-up.*after that is 70 ms, at frame 801/],
    ["overload", [...sixty, ...steady(155, 40), ...sixty], /for 6.2 s of 106\.2 s, frames took about 40 ms/],
    ["dips", runs(12, [SIXTY, 282], [40, 18]), /Dips: 12\..* from 60 to 25 fps for 0.72 s/],
    ["dips", runs(1, [1000 / 240, 4000], [10, 400], [1000 / 240, 4000]), /from 240 to 100 fps for 4 s/],
    ["uneven", runs(400, [SIXTY, 2], [SIXTY * 2, 1]), /400 of 1,200 .* 45 fps.* misses a refresh/],
    ["uneven capped", runs(120, [SIXTY * 2, 3], [SIXTY, 1], [SIXTY * 3, 1]), /Held at 30 fps/],
    ["hitches", runs(9, [SIXTY, 57], [50, 1]), /hitches: 9\. [^.]*16\.7 ms\. They come about every 1 s, .*garbage\.$/],
    ["uneven", runs(10, [SIXTY, 200], [SIXTY * 2, 1]), /10 of 2,010/],
    ["uneven", runs(600, [SIXTY / 2, 1], [SIXTY * 1.5, 1]), /alternate/],
    ["uneven", runs(1, [SIXTY, 600], [30, 7], [SIXTY, 600])],
    ["capped", steady(900, SIXTY * 2), /Held at 30 fps.* 2 updates a frame/],
    ["overload capped", runs(1, [SIXTY * 2, 900], [80, 30], [SIXTY * 2, 900]), /for 2.4 s of 62.4 s/],
  ]) {
    const findings = findingsIn(frames);
    assert.equal(findings.map(({ kind }) => kind).join(" "), kinds, findings[0].text);
    assert.match(findings.map(({ text }) => text).join(" "), words ?? /./);
  }
  assert.deepEqual(kindsIn(steady(900, SIXTY * 2), 30), ["clean"]);
});

test("no finding depends on where in the file its cause stands", () => {
  const random = seeded(4);
  for (let length = 1; length <= 45; length++) {
    const cause = Array.from({ length }, () => 38 + random() * 6);
    const told = Array.from({ length: 62 }, (_, shift) => {
      const findings = findingsIn([...runs(1, [SIXTY, 300 + shift]), ...cause, ...runs(1, [SIXTY, 400 - shift])]);
      return findings.map(({ kind, text }) => `${kind} ${text.replace(/frames? \d+( to \d+)?/g, "")}`).join();
    });
    assert.equal(new Set(told).size, 1, `${length} frames: ${[...new Set(told)]}`);
    assert.match(told[0], length < 8 ? /^hitches Isolated hitches: 1\./ : /^(dips|overload) /);
  }
});

test("a game that is well short of its tick rate never gets a clean bill, however its frames vary", () => {
  const random = seeded(9);
  for (let fps = 20; fps <= 55; fps++) {
    for (const spread of [0, 0.05, 0.15, 0.3, 0.8]) {
      const kinds = kindsIn(Array.from({ length: 1200 }, () => (1000 / fps) * (1 + (random() * 2 - 1) * spread)));
      assert.ok(!kinds.includes("clean"), `${fps} fps within ${spread}`);
      if (spread >= 0.15) assert.ok(!kinds.includes("capped"), `${fps} fps within ${spread}`);
    }
  }
});

test("a beat is reported at the period that the simulation shows", async (t) => {
  for (const [refresh, tick, words] of [
    [60, 50, "100 ms"],
    [60, 64, "250 ms"],
    [59.94, 60, "16.7 s"],
  ]) {
    const beat = diagnosed(t, Array(4000).fill(1000 / refresh), `tick=${tick}`);
    assert.deepEqual(beat.kinds, ["beat"]);
    assert.ok(beat.text.includes(`every ${words}`), beat.text);
    const { lanes } = await simulate(`tick=${tick} refresh=${refresh} vsync=on duration=60s`);
    assert.ok(
      Math.abs(lanes[0].stutterEveryMs / (Number.parseFloat(words) * (words.endsWith("ms") ? 1 : 1000)) - 1) < 0.01,
    );
  }
});

test("a heavy stretch does not move the beat", (t) => {
  const calm = Array(1500).fill(1000 / 59.94);
  assert.match(diagnosed(t, [...calm, ...steady(100, 24), ...calm]).text, /at 59\.94 a second.*every 16\.7 s/);
});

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
  assert.equal(diagnosed(t, steady(1500, 11.7)).refreshHz, null);
});

test("PresentMon's other columns say what holds the game back", (t) => {
  const file = (frame, cpu, gpu, sync) =>
    `Application,ProcessID,SwapChainAddress,SyncInterval,AllowsTearing,PresentMode,FrameTime,CPUBusy,CPUWait,GPUBusy,DisplayLatency,DisplayedTime\n${`a.exe,1,0x1,${sync},1,Hardware: Independent Flip,${frame},${cpu},${frame - cpu},${gpu},44,${frame}\n`.repeat(300)}`;
  for (const [kind, ...costs] of [
    ["gpu", 22, 4, 21.8, 0],
    ["cpu", 22, 21.5, 6, 0],
    ["display", 16.667, 4, 5, 1],
    ["unknown", 22, 4, 5, 0],
  ]) {
    const { bottleneck, kinds } = diagnosed(t, file(...costs));
    assert.equal(bottleneck.kind, kind);
    assert.match(bottleneck.text, /44 ms after it starts\. Present mode: Hardware: Independent Flip\./);
    if (kind === "gpu") assert.ok(kinds.includes("overload") && !kinds.includes("capped"));
  }
  assert.equal(diagnosed(t, steady(300, 22)).bottleneck, null);
  const older = (rendered) =>
    `Application,ProcessID,SwapChainAddress,SyncInterval,MsBetweenPresents,MsInPresentAPI,MsUntilRenderComplete\n${`a.exe,1,0x1,0,22,0.2,${rendered}\n`.repeat(300)}`;
  assert.deepEqual(
    [30, 15, 4].map((ms) => diagnosed(t, older(ms)).bottleneck.kind),
    ["gpu", "unknown", "cpu"],
  );
});

test("samples get their statistics, and no verdict on frames", (t) => {
  const rows = Array.from({ length: 200 }, (_, i) => `${i === 90 ? "10,100" : "50,20"},${(i + 1) * 1e9}\n`);
  const { kinds, text } = diagnosed(t, `os,cpu,gpu\nLinux,a,b\nfps,frametime,elapsed\n${rows.join("")}`);
  assert.deepEqual(kinds, ["samples"]);
  assert.deepEqual(diagnosed(t, `FPS\n${"60\n".repeat(600)}`).kinds, ["samples"]);
  assert.match(text, /200 samples.* 20\.4 ms .* slowest is 100 ms/);
});
