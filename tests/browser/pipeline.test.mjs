// The way to the screen on the page: following frames, and the sandbox's presets.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, pixels, report, seek, serve, until, visit } from "../helpers/browser.mjs";

/** Keeps the words of the canvas's latest picture in `window.words`. */
const noteWords = (page) =>
  page.addInitScript(() => {
    const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
    Object.assign(CanvasRenderingContext2D.prototype, {
      clearRect(...area) {
        window.words = [];
        clearRect.apply(this, area);
      },
      fillText(text, ...place) {
        window.words.push(text);
        fillText.call(this, text, ...place);
      },
    });
  });
const says = (page, pattern) => until(async () => pattern.test(await page.evaluate(() => window.words?.join("\n"))));

test("a press is followed to the screen, and pointing at a paused frame follows that and presses nothing", async (t) => {
  const page = await visit(t, "lessons/vsync-lag/", { before: noteWords });
  const figure = page.locator("loop-lab");
  await seek(figure, 3008);
  const before = await pixels(figure);
  await says(page, /input to screen: 60 ms/);
  await figure.locator("canvas").click({ position: { x: 620, y: 36 } });
  await says(page, /on its way/);
  assert.notEqual(await pixels(figure), before);
  assert.equal((await report(figure)).lanes[0].presses, undefined);
  await figure.getByRole("button", { name: /^Press/ }).click();
  await says(page, /press to screen: (6\d|7[0-6])/);
});

test("the keyboard picks frames in the pipeline, and each is read aloud", async (t) => {
  const page = await visit(t, "lessons/buffers/");
  const figure = page.locator("loop-lab");
  await seek(figure, 3008);
  await figure.locator("canvas").focus();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("ArrowLeft");
  await figure
    .getByRole("status")
    .filter({ hasText: /GPU: 20 ms, after waiting/ })
    .waitFor({ state: "attached" });
});

test("the sandbox's presets set the keys, bring the pipeline, and go into the link", async (t) => {
  const page = await visit(t, "sandbox/", { before: noteWords });
  const figure = page.locator("#sandbox-figure");
  const scenario = async () => (await report(figure)).scenario;
  const preset = (name) => page.getByRole("button", { name, exact: true });
  await scenario();
  await page.locator("summary", { hasText: "GPU" }).click();
  await preset("G-Sync or FreeSync").click();
  assert.match(await scenario(), /gpu=8ms .*vrr=30Hz/);
  await pixels(figure);
  await says(page, /input to screen/);
  // At the start, an edit is a setting and no change in mid-run.
  await seek(figure, 0);
  await preset("Reflex").click();
  await preset("Triple buffering").click();
  assert.match(await scenario(), /buffers=3 vrr=off wait=gpu/);
  const pressed = page.locator('.presets [aria-pressed="true"]');
  assert.deepEqual(await pressed.allTextContents(), ["Triple buffering", "Reflex"]);
  await until(() => /buffers=3.*panels=stage,pipeline/.test(page.url()));
  await preset("Reflex").click();
  assert.doesNotMatch(await scenario(), /wait=/);
  await page.getByRole("slider", { name: "GPU time slider" }).press("End");
  assert.match(await scenario(), /gpu=40ms/);
  await preset("No GPU").click();
  await until(() => page.url().includes("panels=stage,timeline"));
  assert.deepEqual(await pressed.allTextContents(), ["No GPU"]);
  await page.locator("summary", { hasText: "Scenario as text" }).click();
  await page.getByRole("textbox", { name: "Scenario as text" }).fill("vsync=3");
  await preset("Run this").click();
  await page.getByText("Triple buffering is buffers=3.").waitFor();
});

test("an embedded figure points a nickname to its keys, as a value or as an attribute", async (t) => {
  const html = `<script type="module" src="/looplab.js"></script>
    <loop-lab vsync="triple"></loop-lab><loop-lab gsync></loop-lab>`;
  const page = await open(t, (await serve(t, { "/": html })).url);
  for (const keys of ["vsync=on buffers=3", "vsync=on vrr=30Hz"])
    await page.getByRole("alert").filter({ hasText: keys }).waitFor();
});
