// A visitor's loop on a GPU.
import assert from "node:assert/strict";
import { test } from "node:test";
import { simulate } from "../../dist/looplab.js";

const FRAMES = "requestAnimationFrame(function f() { lab.update(1 / 60); lab.render(); requestAnimationFrame(f); });";
const TIMERS = "setInterval(() => { lab.update(1 / 250); lab.render(); }, 4);";

test("a browser holds a visitor's loop to the GPU's pace, never tears, and leaves it no say in the swap chain", async () => {
  for (const code of [FRAMES, TIMERS]) {
    const scenario = "loop=yours update=1ms render=1ms gpu=25ms present=immediate buffers=4";
    const { notes, lanes } = await simulate(scenario, { code });
    const [{ frames, tornFrames, displayLatencyMs, findings }] = lanes;
    assert.ok(Math.abs(frames - 400) <= 3, `${frames} frames`);
    assert.ok(tornFrames === 0 && displayLatencyMs > 25 && displayLatencyMs < 92, `${displayLatencyMs} ms`);
    assert.ok(findings.includes("low-rate"));
    assert.deepEqual(
      notes.map((note) => note.split(" ")[0]),
      ["present", "buffers"],
    );
  }
  const { lanes } = await simulate("loop=yours update=1ms render=1ms gpu=off,5ms,15ms", { code: FRAMES });
  assert.deepEqual(
    lanes.map((lane) => Math.round(lane.displayLatencyMs)),
    [17, 17, 33],
  );
});
