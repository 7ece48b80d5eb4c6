import assert from "node:assert/strict";
import { test } from "node:test";
import { overflowsSideways, pixels, report, seek, until, visit } from "../helpers/browser.mjs";

test("the table compares the engines, and agrees with the lesson's text", async (t) => {
  const page = await visit(t, "lessons/engines/");
  const cellsOf = (name) => page.locator(".engines tbody tr", { hasText: name }).locator("td").allInnerTexts();
  const prose = await page.locator("#engines .prose").innerText();
  const [, updates, lost] = /step limit, runs (\d+) and loses (\d+) ms/.exec(prose);
  const [step, afterLongFrame, interpolation, evidence] = await cellsOf("Godot");
  assert.deepEqual(
    [step, afterLongFrame],
    ["16.7 ms (60\u00a0Hz)", `Limits the steps\n${updates} updates, ${lost} ms lost`],
  );
  assert.match(interpolation, /Off by default/);
  assert.match(evidence, /delta smoothing off, which is not its default/);
  assert.equal((await cellsOf("Bevy"))[0], "15.6 ms (64\u00a0Hz)");
  assert.equal((await cellsOf("PixiJS"))[0], "Variable, up to 100 ms");
  assert.match((await cellsOf("MainLoop.js"))[1], /^Pays the whole debt\n6\d updates, 0 ms lost$/);
  assert.match((await cellsOf("Phaser"))[1], /\n1 update, 99\d ms lost$/);
});

test("the table fits a phone, with a heading beside each cell, and a tablet, in columns", async (t) => {
  const page = await visit(t, "lessons/engines/", { viewport: { width: 360, height: 740 } });
  assert.equal(await overflowsSideways(page), false);
  const cell = page.locator(".engines td").nth(1);
  assert.equal(await cell.evaluate((td) => getComputedStyle(td, "::before").content), '"After a long frame"');
  assert.ok((await cell.boundingBox()).width > 300);
  await page.setViewportSize({ width: 760, height: 740 });
  await page.locator(".engines thead").waitFor();
  await until(async () => !(await overflowsSideways(page)));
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
  await settings.getByText("delta smoothing off, which is not its default").waitFor();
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
