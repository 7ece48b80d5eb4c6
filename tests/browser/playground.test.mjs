import assert from "node:assert/strict";
import { test } from "node:test";
import {
  CHROMIUM_ONLY,
  enter,
  overflowsSideways,
  pixels,
  playground,
  report,
  seek,
  until,
  verdicts,
  visit,
  withHiccupFirst,
} from "../helpers/browser.mjs";

const FOUR_OUTCOMES = ["Runs too fast", "Went through the wall", "Dropped frames", "Caught up"];

// Only the last test changes the run.
test("with the hiccup first", async (t) => {
  const first = (await withHiccupFirst(t)).locator("#first");

  await t.test("it plays by itself, slows down, and holds on four outcomes", async () => {
    await first.getByText("Slow motion").waitFor();
    await first.getByRole("button", { name: "Replay" }).waitFor();
    assert.deepEqual(await verdicts(first), FOUR_OUTCOMES);
    assert.match(await first.locator("canvas").getAttribute("aria-label"), /Variable step: Went through the wall/);
    const box = await first.boundingBox();
    assert.ok(box.y + box.height <= 720, "it fits 1280x720");
  });

  await t.test("hover and focus tell a frame's numbers", async () => {
    await seek(first, 1300);
    await pixels(first);
    await first.locator("canvas").hover({ position: { x: 660, y: 376 } });
    assert.match(await first.locator(".tip").innerText(), /Catch-up, frame \d+.*Updates: 10, costing 20 ms/s);
    await first.locator("canvas").press("ArrowUp");
    assert.match(await first.locator(".tip").innerText(), /^Fixed rate, frame/);
  });

  await t.test("step, scrub and playback speed move the playhead", async () => {
    await seek(first, 0);
    const time = first.getByRole("slider", { name: "Time" });
    await time.fill("500");
    await first.getByRole("button", { name: "Step forward" }).click();
    assert.equal(await time.getAttribute("aria-valuetext"), "0.517 s");
    await first.getByRole("button", { name: "Step back" }).click();
    assert.equal(await time.getAttribute("aria-valuetext"), "0.500 s");
    await first.getByRole("combobox", { name: "Playback speed" }).selectOption("0.01");
    await first.getByRole("button", { name: "Play", exact: true }).click();
    await first.getByText("playback at 1/100").waitFor();
    await until(async () => Number(await time.inputValue()) > 501);
  });

  await t.test("the sliders change the outcome", async () => {
    await seek(first, 1300);
    await first.getByRole("slider", { name: "Frame cost" }).fill("40");
    assert.equal((await verdicts(first))[0], "Runs too slow");
    await first.getByRole("slider", { name: "Frame budget" }).press("End");
    assert.match((await report(first)).scenario, /fps=5Hz tick=5Hz/);
    assert.equal((await verdicts(first))[0], "Went through the wall");
  });
});

test("it reflows to 320 px, and follows the dark scheme", CHROMIUM_ONLY, async (t) => {
  const page = await playground(t, { viewport: { width: 320, height: 640 } });
  const first = page.locator("#first");
  await seek(first, 1300);
  const light = await pixels(first);
  assert.equal(await overflowsSideways(page), false);
  await page.emulateMedia({ colorScheme: "dark" });
  await until(async () => (await pixels(first)) !== light);
});

test("a slider acts in mid-run and leaves the past alone", async (t) => {
  const first = (await withHiccupFirst(t)).locator("#first");
  await seek(first, 440);
  await first.getByRole("slider", { name: "Frame cost" }).fill("44");
  assert.equal((await report(first)).lanes[0].frames, 40);
  await seek(first, 880);
  assert.equal((await report(first)).lanes[0].frames, 50);
});

test("the moves of one drag merge, and the last one stands", async (t) => {
  const page = await visit(t, "sandbox/");
  const sandbox = page.locator("#sandbox-figure");
  await pixels(sandbox);
  await until(async () => (await report(sandbox)).lanes[0].frames > 5);
  const slider = sandbox.getByRole("slider", { name: "Frame cost" });
  // All in one task, so that no timer can fall between the moves; the seeks stand for time passing.
  await slider.evaluate((input) => {
    const figure = input.getRootNode().host;
    input.dispatchEvent(new PointerEvent("pointerdown"));
    for (let cost = 12; cost <= 44; cost++) {
      figure.seek(cost * 1000);
      input.value = cost;
      input.dispatchEvent(new Event("input", { composed: true }));
    }
    input.dispatchEvent(new PointerEvent("pointerup", { composed: true }));
  });
  await sandbox.getByRole("button", { name: "Share" }).click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  assert.deepEqual(link.match(/[^=]*:render/g), ["12s:render", "44s:render"]);
  assert.equal(await slider.inputValue(), "44");
});

test("a caused hitch sends the sandbox's variable step through the wall", async (t) => {
  const sandbox = (await visit(t, "sandbox/")).locator("#sandbox-figure");
  await sandbox.getByRole("button", { name: "Cause a hitch" }).click();
  await until(async () => (await report(sandbox)).lanes[0].tunnels === 1);
});

test("the sandbox adds, changes and removes lanes", async (t) => {
  const page = await visit(t, "sandbox/");
  const [sandbox, settings] = [page.locator("#sandbox-figure"), page.locator("#sandbox-settings")];
  // A change takes effect at the playhead, which must not have passed the moment that is read below.
  await seek(sandbox, 0);
  await settings.getByRole("button", { name: "Add a lane" }).click();
  await settings.locator("[name=loop]").selectOption("capped");
  await enter(settings.locator("[name=fps]"), "20 fps");
  await seek(sandbox, 3000);
  assert.match((await report(sandbox)).scenario, /fps=default,default,default,default,20Hz/);
  assert.equal(await sandbox.locator("tbody tr").nth(4).locator("td").first().innerText(), "20");
  await settings.getByRole("button", { name: "1 Variable step" }).click();
  await settings.getByRole("button", { name: "Remove lane 1" }).click();
  assert.deepEqual(
    (await report(sandbox)).lanes.map((lane) => lane.loop),
    ["capped", "catch-up", "interpolate", "capped"],
  );
});

test("bad input is refused beside its control, as text, and the last good run goes on", async (t) => {
  const page = await visit(t, "sandbox/");
  const [sandbox, field] = [page.locator("#sandbox-figure"), page.locator("#sandbox-settings [name=render]")];
  const before = await report(sandbox);
  await enter(field, "<b>16</b>");
  assert.match(
    await page
      .locator(".field", { has: page.locator("[name=render]") })
      .getByRole("alert")
      .first()
      .innerText(),
    /Render cost: cannot read "<b>16<\/b>"/,
  );
  await sandbox.scrollIntoViewIfNeeded();
  await until(async () => (await report(sandbox)).lanes[0].frames > before.lanes[0].frames + 5);
  assert.equal((await report(sandbox)).scenario, before.scenario);
});

test("without WebAssembly the figure says so", async (t) => {
  const page = await playground(t, { before: (page) => page.addInitScript(() => delete globalThis.WebAssembly) });
  await page.locator("#first").getByText("needs WebAssembly").waitFor();
});

test("a trap in the wasm stops every figure with a message", async (t) => {
  const page = await playground(t);
  await report(page.locator("#game"));
  await pixels(page.locator("#first"));
  await page.evaluate(() => {
    CanvasRenderingContext2D.prototype.beginPath = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
    document.querySelector("#first").play();
  });
  for (const id of ["#first", "#game"]) await page.locator(id).getByText("hit a bug and has stopped").waitFor();
});
