// `checkLoop`, `sweep`, and their commands.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { checkLoop, simulate, sweep } from "../../dist/looplab.js";
import { accumulating, eachFrame, FRAME_BASED, SOUND, VARIABLE } from "../helpers/loops.mjs";
import { scratch } from "../helpers/scratch.mjs";

const looplab = (cwd, ...words) => spawnSync("node", [resolve("dist/cli.js"), ...words], { cwd, encoding: "utf8" });

async function failures(code) {
  const { ok, checks } = await checkLoop(code);
  const failed = checks.filter((check) => !check.ok);
  assert.equal(ok, failed.length === 0);
  return Object.fromEntries(failed.map(({ id, detail }) => [id, detail]));
}

const scaled = (factor) => eachFrame(`lab.update(Math.min(elapsed, 0.1) * ${factor}); lab.render();`);
const clamped = (seconds) => eachFrame(`lab.update(Math.min(elapsed, ${seconds})); lab.render();`);

test("each check turns at the limit that it states", async () => {
  const shaking = (ms) =>
    eachFrame(
      `lab.update(Math.min(elapsed, 0.1)); lab.render(1 + (side = -side) * ${ms / 2000} / elapsed);`,
      "let side = 1;",
    );
  for (const [id, holding, failing] of [
    ["speed", scaled(1.014), scaled(1.016)],
    ["speed", scaled(0.986), scaled(0.984)],
    ["smooth", shaking(1.6), shaking(2.05)],
    // Such a frame takes three refreshes, which is 50 ms.
    ["slow-machine", clamped(0.0491), clamped(0.0489)],
    ["hitch", clamped(0.11), clamped(0.111)],
    ["hidden-tab", accumulating({ clamp: 2.9 }), accumulating({ clamp: 3.1 })],
    // 39 updates of 25 ms fit in a second, and 40 do not.
    ["overload", accumulating({ clamp: 38.5 / 60 }), accumulating({ clamp: 40 / 60 })],
  ])
    assert.deepEqual(
      [id in (await failures(holding)), id in (await failures(failing))],
      [false, true],
      `${id}: ${failing}`,
    );
});

test("a sound loop holds at any tick rate, and a failure gives its figure and its cure", async () => {
  for (const hz of [10, 30, 50, 120])
    assert.deepEqual(await failures(accumulating({ step: `1 / ${hz}` })), {}, `${hz}`);
  assert.match((await failures(FRAME_BASED)).speed, /240 Hz display, the game runs at 400% .* keep the remainder/);
  assert.match((await failures(VARIABLE)).hitch, /longest step is 516.7 ms.* Clamp/);
  assert.match((await failures(accumulating({ alpha: "" }))).smooth, /judder is [\d.]+ ms.* lab.render\(lag \/ step\)/);
  const unclamped = await failures(accumulating({ clamp: Infinity }));
  assert.deepEqual(Object.keys(unclamped), ["hidden-tab", "overload"]);
  assert.match(unclamped["hidden-tab"], /moves on by 32 s/);
  assert.match(unclamped.overload, /spiral of death/);
  assert.match((await failures(scaled(1000))).speed, /Did you pass milliseconds/);
});

test("the advice fits the loop", async () => {
  const timed = `let last = performance.now();
    setInterval(() => { const now = performance.now(); lab.update((now - last) / 1000); last = now; lab.render(); }, 16);`;
  assert.match((await failures(timed)).smooth, /Run the loop from requestAnimationFrame/);
  const ticking = await failures("setInterval(() => { lab.update(1 / 60); lab.render(); }, 1000 / 60);");
  assert.match(ticking.speed, /^On every display, the game runs at 104.2% .* whole milliseconds/);
  assert.match((await failures(accumulating({ alpha: "lag" }))).smooth, /Check alpha/);
  assert.match((await failures(accumulating({ step: "0.2" }))).hitch, /Use a shorter one/);
});

test("a loop that a hidden tab leaves paused fails, and one that resumes holds", async () => {
  const pausing = (onReturn) => `let request, last;
    const frame = (now) => { lab.update(Math.min(now - (last ?? now), 100) / 1000); last = now; lab.render(); request = requestAnimationFrame(frame); };
    document.onvisibilitychange = () => (document.hidden ? cancelAnimationFrame(request) : ${onReturn});
    requestAnimationFrame(frame);`;
  assert.deepEqual(await failures(pausing("requestAnimationFrame(frame)")), {});
  assert.match(JSON.stringify(await failures(pausing("0"))), /^{"hidden-tab":"[^"]*does not start again[^"]*"}$/);
});

test("a loop that has stopped survives nothing, and one that lacks a call is refused", async () => {
  const stopped = await failures("requestAnimationFrame(() => { lab.update(0.01); lab.render(); });");
  assert.equal(Object.values(stopped).filter((detail) => /has stopped/.test(detail)).length, 6);
  await assert.rejects(checkLoop(eachFrame("lab.render();")), {
    name: "LoopError",
    message: /never calls lab.update\./,
  });
  await assert.rejects(checkLoop(eachFrame("lab.update(elapsed);")), {
    name: "LoopError",
    message: /never calls lab.render/,
  });
});

test("a check's scenario is its worst case", async () => {
  const { checks } = await checkLoop(FRAME_BASED);
  const { lanes } = await simulate(checks[0].scenario, { code: FRAME_BASED });
  assert.ok(Math.abs(lanes[0].gameMs / 10_000 - 4) < 0.01);
});

test("looplab check exits with 0, 2 or 1, and can skip checks", (t) => {
  const { folder, write } = scratch(t);
  const check = (code, ...flags) => looplab(folder, "check", write("loop.js", code) && "loop.js", ...flags);
  assert.deepEqual([check(SOUND).status, check(VARIABLE).status, check("\nnull.x").status], [0, 2, 1]);
  assert.match(check("\nnull.x").stderr, /^looplab: loop.js:2: The code threw/);
  const skipping = check(VARIABLE, "--skip", "hitch,hidden-tab", "--json");
  assert.deepEqual([skipping.status, JSON.parse(skipping.stdout).checks.length], [0, 4]);
  assert.match(check(SOUND, "--skip", "sped").stderr, /"sped" is not a check/);
  assert.equal(check(`console.log("a\\x1b[2Jb", { n: 1 });${SOUND}`).stderr, 'console.log: a [2Jb {"n":1}\n');
  assert.equal(check(Buffer.from(`\ufeff#!/bin/node\r\n${SOUND}`, "utf16le")).status, 0);
  assert.match(looplab(folder, "check", "none.js").stderr, /no file "none.js"/);
  const [, hint] = /See it: looplab (.*)/.exec(check(VARIABLE).stdout);
  assert.match(looplab(folder, ...hint.split(" ")).stdout, /longestStepMs +516.667/);
});

test("the manual's three-line file checks a game's own module", (t) => {
  const { folder, write } = scratch(t);
  const [, three] = /```js file=loop.check.js\n(.*?)```/s.exec(readFileSync("docs/your-loop.md", "utf8"));
  mkdirSync(join(folder, "src"));
  write("src/rates.json", '{ "most": 0.1 }');
  const module = (dt) => `import rates from "./rates.json" with { type: "json" };
export function startLoop({ update, render }) {\n${eachFrame(`update(${dt}); render();`)}\n}`;
  write("loop.check.js", three);
  const statusWith = (dt) => write("src/loop.js", module(dt)) && looplab(folder, "check", "loop.check.js");
  assert.deepEqual([statusWith("Math.min(elapsed, rates.most)").status, statusWith("elapsed").status], [0, 2]);
  assert.match(statusWith("rates.none.x").stderr, /src.loop.js:7: The code threw TypeError/);
  write("loop.check.js", '\nimport "node:fs";');
  assert.match(looplab(folder, "check", "loop.check.js").stderr, /loop.check.js:2: "node:fs" was not found/);
});

test("the unmodified MainLoop.js, imported or required, does what its model does", (t) => {
  const { folder, write } = scratch(t);
  cpSync("node_modules/mainloop.js", join(folder, "node_modules/mainloop.js"), { recursive: true });
  const start = "MainLoop.setUpdate((ms) => lab.update(ms / 1000)).setDraw(lab.render).start();";
  for (const head of ['import MainLoop from "mainloop.js";', 'const MainLoop = require("mainloop.js");']) {
    const words = ["run", "loop=yours,mainloop", "frames=16,17,16,120,16,40,9,9", "--rows", "--json"];
    const { lanes } = JSON.parse(looplab(folder, ...words, "--code", write("game.js", head + start)).stdout);
    const [real, model] = lanes.map(({ rows }) => rows.map((row) => row.updates));
    assert.deepEqual(real, model);
    assert.ok(Math.max(...real) >= 7, "the long frame is caught up on");
  }
});

test("a sweep equals its runs, with the first key outermost and in the scenario's place", async () => {
  const shares = [];
  const code = accumulating({ step: "lab.step" });
  const axes = { tick: [30, "64Hz"], loop: ["catch-up", "yours"], refresh: [59.94, 144] };
  const cells = await sweep("tick=7 vsync=on render=2ms duration=2s", axes, {
    code,
    onProgress: (share) => shares.push(share),
  });
  assert.deepEqual(cells[6].at, { tick: "64Hz", loop: "yours", refresh: 59.94 });
  assert.equal(cells.length, 8);
  for (const { at, lanes } of cells) {
    const pairs = Object.entries(at).map((pair) => pair.join("="));
    assert.deepEqual(lanes, (await simulate(`vsync=on render=2ms duration=2s ${pairs.join(" ")}`, { code })).lanes);
  }
  assert.deepEqual([shares.at(-1), shares], [1, shares.toSorted()]);
});

test("a sweep can be cancelled, and names what it cannot run", async () => {
  const [controller, shares] = [new AbortController(), []];
  const onProgress = (share) => shares.push(share) && controller.abort();
  const many = Array.from({ length: 200 }, (_, i) => 30 + i);
  await assert.rejects(
    sweep("duration=60s", { tick: many, refresh: many }, { signal: controller.signal, onProgress }),
    { name: "AbortError" },
  );
  assert.equal(shares.length, 1);
  await assert.rejects(sweep("", { tick: [30] }, { signal: controller.signal }), { name: "AbortError" });
  for (const [axes, message] of [
    [{}, /needs keys/],
    [{ tick: [] }, /tick: a sweep needs a list/],
    [{ tick: [30, 0] }, /tick: /],
    [{ tcik: [30] }, /tcik/],
    [{ tick: ["30 loop=frame"] }, /no = in it/],
    [{ tick: many, refresh: many, seed: many }, /8,000,000 runs/],
    [{ loop: ["yours"] }, /needs code/],
  ])
    await assert.rejects(sweep("", axes), { name: "ScenarioError", message });
  await assert.rejects(sweep("loop=yours", { tick: [30, 60] }, { code: "null.x" }), { name: "LoopError" });
});

test("looplab sweep prints a table, or CSV", async () => {
  const words = [
    "sweep",
    "loop=catch-up",
    "vsync=on",
    "render=2ms",
    "--over",
    "tick=30..60:30",
    "--over",
    "refresh=60,144",
  ];
  const { lanes } = await simulate("loop=catch-up vsync=on render=2ms tick=60 refresh=144");
  const table = looplab(".", ...words, "--field", "frames")
    .stdout.trim()
    .split("\n");
  assert.deepEqual(
    table
      .slice(1)
      .map((line) => line.split(/ {2,}/))
      .at(-1),
    ["60", "600", String(lanes[0].frames)],
  );
  const rows = looplab(".", ...words, "--csv")
    .stdout.trim()
    .split("\n");
  assert.match(rows[0], /^tick,refresh,lane,loop,verdict,/);
  assert.match(rows[4], new RegExp(`^60,144,1,catch-up,"${lanes[0].verdict}",.*,${lanes[0].judderMs},`));
  assert.match(looplab(".", ...words, "--field", "jdder").stderr, /no "jdder". They have .*judderMs/);
  assert.match(looplab(".", "sweep", "--over", "tick=60..30").stderr, /not a rising range/);
});
