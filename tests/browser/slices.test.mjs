// Long work leaves the page its turn, and no call can stop the other figures.
import assert from "node:assert/strict";
import { test } from "node:test";
import { renderSvg, simulate } from "../../dist/looplab.js";
import { loadBuiltCore } from "../../scripts/tables.mjs";
import { open, pixels, report, serve, until, visit } from "../helpers/browser.mjs";
import { seeded } from "../helpers/seeded.mjs";

const FAR = "#v=1&loop=frame&update=0ms&render=0.01ms&at=3600s&end";
const isSeeking = (figure) => figure.evaluate((element) => element.seeking);

test("a link to a far moment shows progress, can be shared meanwhile, and can be stopped", async (t) => {
  const page = await visit(t, `sandbox/${FAR}`);
  const sandbox = page.locator("#sandbox-figure");
  const progress = sandbox.getByRole("progressbar", { name: /Simulating: [\d.]+ s of 3600 s/ });
  const share = () => progress.evaluate((bar) => bar.position);
  const atFirst = await share();
  await until(async () => (await share()) > atFirst);
  await sandbox.getByText(/^Updates so far: \d{1,3}(,\d{3})+$/).waitFor();
  await assert.rejects(report(sandbox), /still being simulated.*of 3600 s/);

  await sandbox.getByRole("button", { name: "Share" }).click();
  const dialog = page.getByRole("dialog");
  assert.match(await dialog.getByRole("textbox", { name: "Link" }).inputValue(), /&at=3600s&end$/);
  assert.doesNotMatch(await dialog.getByRole("textbox", { name: "Tag" }).inputValue(), /<img/);
  for (const [name, words] of [
    ["Save SVG", "has reached"],
    ["Save frames as CSV", "million steps"],
    ["Save PNG", "has reached"],
  ]) {
    await dialog.getByRole("button", { name }).click();
    await dialog.getByRole("alert").getByText(words).waitFor();
  }
  await dialog.getByRole("button", { name: "Close" }).click();

  await sandbox.getByRole("button", { name: "Show code" }).click();
  await sandbox.getByRole("button", { name: "Share" }).scrollIntoViewIfNeeded();
  const { y, height } = await progress.boundingBox();
  assert.ok(y >= 0 && y + height <= 720, "it stays in view");
  await sandbox.getByRole("button", { name: "Stop here" }).click();
  await progress.waitFor({ state: "hidden" });
  const stopped = await report(sandbox);
  assert.ok(stopped.lanes[0].frames > 0);
  await until(() => !page.url().includes("at=3600s"));
  const opened = (await open(t, page.url())).locator("#sandbox-figure");
  await until(
    async () =>
      (await opened.evaluate((element) => element.ready.then(() => element.paused))) && !(await isSeeking(opened)),
  );
  assert.deepEqual(await report(opened), stopped);
});

test("a burst of millions of updates is spread over frames, and Share gets its poster afterwards", async (t) => {
  const page = await visit(
    t,
    "sandbox/#v=1&loop=catch-up,catch-up,catch-up,catch-up&tick=1000Hz&update=0ms&hitch=3600s@1s&at=3602s&end",
  );
  const sandbox = page.locator("#sandbox-figure");
  const wasSeeking = await sandbox.evaluate(async (element) => {
    await element.ready;
    await new Promise(requestAnimationFrame);
    [...element.shadowRoot.querySelectorAll("button")].find((button) => button.textContent === "Share").click();
    return element.seeking;
  });
  assert.equal(wasSeeking, true);
  await page.getByRole("checkbox", { name: "poster" }).check();
  await until(async () => /<img/.test(await page.getByRole("textbox", { name: "Tag" }).inputValue()));
  assert.ok((await report(sandbox)).lanes.every((lane) => lane.mostUpdates > 3_600_000));
});

test("a seek out of reach throws, and one within reach finishes even out of view", async (t) => {
  const body =
    '<script type="module" src="looplab.js"></script><div style="height:3000px"></div><loop-lab paused></loop-lab>';
  const figure = (await open(t, `${(await serve(t, { "/post": body })).url}post`)).locator("loop-lab");
  const before = await report(figure);
  await assert.rejects(
    figure.evaluate((element) => element.seek(Number.POSITIVE_INFINITY)),
    /no end/,
  );
  assert.deepEqual(await report(figure), before);
  await figure.evaluate((element) => element.seek(3_600_000));
  await until(async () => !(await isSeeking(figure)));
  assert.deepEqual((await report(figure)).lanes, (await simulate("duration=3600s")).lanes);
  await pixels(figure);
});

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
