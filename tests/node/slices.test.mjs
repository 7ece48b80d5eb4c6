// Long work leaves other tasks their turn, and no call can stop the core.
import assert from "node:assert/strict";
import { test } from "node:test";
import { renderSvg, simulate } from "../../dist/looplab.js";
import { loadBuiltCore } from "../../scripts/tables.mjs";
import { seeded } from "../helpers/seeded.mjs";

test("simulate and renderSvg let other tasks run", async () => {
  for (const run of [simulate, renderSvg]) {
    await run("");
    let turns = 0;
    const timer = setInterval(() => turns++);
    await run("render=0.5ms duration=3600s");
    clearInterval(timer);
    assert.ok(turns > 3, `${run.name}: ${turns}`);
  }
});

test("no order of calls, with any arguments, traps", async () => {
  const { Stepper } = await loadBuiltCore();
  const random = seeded(3);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const NUMBERS = [
    0,
    1,
    -1,
    7,
    0.5,
    900,
    2 ** 31,
    -(2 ** 31),
    1e300,
    Number.NaN,
    Number.POSITIVE_INFINITY,
    Number.NEGATIVE_INFINITY,
    undefined,
  ];
  const TEXTS = [
    "",
    "line",
    "frame",
    "press",
    "tick",
    "0.02",
    "cpu=50%",
    "panels=stage,timeline,code",
    "lesson=hiccup",
    "lesson=lifecycle",
    "scene=crowd",
    "scene=runner",
    "loop=godot",
    "loop=yours,catch-up",
    "panels=stage,strip,motion",
    "dot",
    "frames=5,5",
    "duration=2s change=1s:cpu:50%",
    "1:900",
    "end",
  ];
  const takesText =
    /^(edit|edit_in_seconds|replace|reset|set_view|act|step_code|light|set_code|set_labels|set_cursor|check_mark|moment|stage|staged|open_at)$/;
  const methods = Object.getOwnPropertyNames(Stepper.prototype).filter((name) => !/^(constructor|free|__)/.test(name));
  const threw = new Set();
  const stepper = new Stepper("scene=wall loop=variable,catch-up");
  for (let call = 0; call < 20_000; call++) {
    const name = pick(methods);
    const args = [pick(NUMBERS), pick(NUMBERS), pick(NUMBERS)];
    if (takesText.test(name)) args[0] = pick(TEXTS);
    if (/^(edit_in_seconds|svg|moment|stage)$/.test(name)) args[1] = pick(TEXTS);
    if (name === "stretched_svg") args[2] = pick(TEXTS);
    if (name === "deliver") args.splice(2, 1, Float64Array.from(args), pick(TEXTS), pick(TEXTS));
    if (name === "set_lanes") args[0] = Uint32Array.from(args);
    // Finishing a seek of days is allowed, and would only make this slow.
    if (name === "report" && stepper.playhead() > 60_000) continue;
    try {
      stepper[name](...args)?.free?.();
    } catch (error) {
      assert.equal(error.name, "ScenarioError", `${name}(${args}): ${error.stack}`);
      threw.add(name);
    }
  }
  for (const name of ["seek", "set_speed", "set_code_lane", "step_code", "svg"]) assert.ok(threw.has(name), name);
});
