// `sweep`, and its command.
import assert from "node:assert/strict";
import { test } from "node:test";
import { simulate, sweep } from "../../dist/looplab.js";
import { looplab } from "../helpers/command.mjs";
import { accumulating } from "../helpers/loops.mjs";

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
