import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { simulate } from "../../dist/looplab.js";
import { pixels, report, seeded, seek, until, visit } from "./helpers.mjs";

test("the MainLoop.js model matches the library on frame times that were never recorded", async () => {
  const random = seeded(5);
  const lengths = Array.from({ length: 3000 }, () =>
    Math.round(random() < 0.02 ? random() * 6e6 : 4000 + random() * 30_000),
  );
  let callback;
  const window = { requestAnimationFrame: (next) => (callback = next), cancelAnimationFrame() {} };
  const scope = { window, module: { exports: {} } };
  runInNewContext(readFileSync(createRequire(import.meta.url).resolve("mainloop.js"), "utf8"), scope);
  let updates = 0;
  scope.module.exports.setUpdate(() => updates++).start();
  let micros = 1_000_000;
  callback(micros / 1000);
  const real = lengths.map((length) => {
    updates = 0;
    micros += length;
    callback(micros / 1000);
    return updates;
  });
  const { lanes } = await simulate(`loop=mainloop frames=${lengths.map((length) => `${length}us`)}`, { rows: true });
  assert.deepEqual(
    lanes[0].rows.slice(1).map((row) => row.updates),
    real,
  );
});

test("the sandbox uses an engine's own words, and says how far its model can be trusted", async (t) => {
  const page = await visit(t, "sandbox/");
  const settings = page.locator("#sandbox-settings");
  await settings.locator("[name=loop]").selectOption("unity");
  await settings.getByText("Unity 6: Taken from its manual").waitFor();
  for (const name of ["Maximum Allowed Timestep", "targetFrameRate", "timeScale"])
    assert.ok(await settings.getByRole("textbox", { name }).isVisible(), name);
  await settings.getByRole("slider", { name: "Fixed Timestep" }).fill("10");
  assert.match((await report(page.locator("#sandbox-figure"))).scenario, /tick=100Hz/);
  await settings.getByRole("textbox", { name: "Fixed Timestep" }).fill("0.04");
  await settings.getByRole("textbox", { name: "Fixed Timestep" }).press("Enter");
  assert.match((await report(page.locator("#sandbox-figure"))).scenario, /tick=25Hz/);
  await settings.locator("[name=loop]").selectOption("godot");
  assert.equal(await settings.getByRole("textbox", { name: "max_physics_steps_per_frame" }).inputValue(), "8");
});

test("the visitor destroys and spawns a script, and Awake runs again", async (t) => {
  const figure = (await visit(t, "lessons/lifecycle/")).locator("#lifecycle loop-lab");
  await seek(figure, 165);
  await figure.getByRole("combobox", { name: "Playback" }).selectOption("1");
  await figure.getByRole("button", { name: "Spawn A" }).click();
  await until(async () => (await report(figure)).lanes[0].awakeCalls === 3);
  await figure.getByRole("button", { name: "Destroy B" }).click();
  await until(async () => (await report(figure)).lanes[0].destroyCalls === 2);
  await figure.getByRole("button", { name: "Spawn B" }).waitFor();
});

test("the template has the ticked callbacks in lifecycle order, and the rest commented out", async (t) => {
  const lesson = (await visit(t, "lessons/empty-callbacks/")).locator("#empty-callbacks");
  await lesson.getByLabel("LateUpdate").check();
  await lesson.getByLabel("FixedUpdate").check();
  await lesson.getByLabel("Start", { exact: true }).uncheck();
  const text = await lesson.getByRole("textbox").inputValue();
  assert.deepEqual(
    [...text.matchAll(/^ +private void (\w+)/gm)].map((match) => match[1]),
    ["Awake", "FixedUpdate", "LateUpdate"],
  );
  assert.match(text, /class #SCRIPTNAME# : MonoBehaviour.*\/\/ private void Update\(\)/s);
  assert.equal(text.match(/#region/g).length, text.match(/#endregion/g).length);
});

test("dragging the area of interest changes who is loaded", async (t) => {
  const page = await visit(t, "lessons/aoi/");
  const figure = page.locator("#aoi loop-lab");
  await seek(figure, 4000);
  await pixels(figure);
  const before = (await report(figure)).lanes[1].playersLoaded;
  const { x, y } = await figure.locator("canvas").boundingBox();
  await page.mouse.move(x + 689, y + 161);
  await page.mouse.down();
  await page.mouse.move(x + 729, y + 161, { steps: 4 });
  const { scenario, lanes } = await report(figure);
  assert.match(scenario, /radius=off,(19\d|20\d)px/);
  assert.ok(lanes[1].playersLoaded > before * 2);
});
