import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { simulate } from "../../dist/looplab.js";
import { readLessons, readStory } from "../../scripts/lessons.mjs";
import { loadBuiltCore } from "../../scripts/tables.mjs";
import { open, pixels, playground, report, seek, serve, until } from "../helpers/browser.mjs";

const steps = readStory();
const listingOf = (id) => steps.find((step) => step.id === id).blocks.find((block) => block.is === "code").lines;
const sourceOf = (id) =>
  listingOf(id)
    .map(({ text }) => text)
    .join("\n");

test("each listing does what the simulated loop does, frame for frame", async () => {
  const lengths = [16, 17.5, 3, 40.25, 151, 16, 9, 9, 9, 700.5, 16, 33];
  for (const [id, scenario] of [
    ["one-update", "loop=frame"],
    ["elapsed-time", "loop=variable"],
    ["fixed-rate", "loop=capped"],
    ["catching-up", "loop=catch-up"],
    ["whole-loop", "loop=interpolate clamp=250ms"],
  ]) {
    const rows = [];
    const idle = () => {};
    const element = { style: {}, prepend: idle };
    const world = { requestAnimationFrame: idle, setTimeout: idle, readInput: idle, performance };
    runInNewContext(sourceOf(id), Object.assign(world, { document: { body: element, createElement: () => element } }));
    let [now, gameMs] = [1000, 0];
    world.update = (step) => (gameMs += step);
    world.draw = (alpha) => rows.push({ gameMs, alpha });
    for (const length of [0, ...lengths]) {
      now += length;
      world.frame(now);
    }
    const wanted = (await simulate(`${scenario} frames=${lengths}`, { rows: true })).lanes[0].rows;
    assert.equal(rows.length, wanted.length);
    for (const [i, row] of rows.entries()) {
      assert.ok(Math.abs(row.gameMs - wanted[i].gameMs) < 0.001, `${id}, frame ${i}`);
      assert.ok(row.alpha === undefined || Math.abs(row.alpha - wanted[i].alpha) < 0.001, `${id}, frame ${i}`);
    }
  }
});

test("a line that is not marked as new has been shown before, and the whole loop has every cure", () => {
  const seen = new Set(["while (true) {", "}"]);
  for (const { id } of steps.slice(0, -1)) {
    for (const { text, isNew } of listingOf(id)) assert.ok(isNew || seen.has(text.trim()), `${id}: ${text}`);
    for (const { text } of listingOf(id)) seen.add(text.trim());
  }
  for (const { text } of [...listingOf("the-clamp"), ...listingOf("in-between")])
    assert.ok(sourceOf("whole-loop").includes(text), text);
});

test("every mark that a text points at lights something up in its figure", async () => {
  const { Stepper } = await loadBuiltCore();
  for (const { id, scenario, fields, paragraphs } of [...readLessons(), ...steps]) {
    const marks = paragraphs
      .flat()
      .flatMap(({ text }) => [...text.matchAll(/\]\(([^#@].*?)\)/g)].map((match) => match[1]));
    for (const mark of marks) {
      // The first lesson speaks of what its slider will bring about.
      const stepper = new Stepper(
        `${scenario} ${{ "anatomy dropped": "render=30ms", "anatomy unshown": "render=2ms" }[`${id} ${mark}`] ?? ""}`,
      );
      stepper.set_view(
        `panels=${(fields.panels ?? "stage timeline").replaceAll(" ", ",")} window=${fields.window ?? "450ms"}`,
      );
      stepper.show_outcome();
      while (stepper.seek_on());
      const plain = stepper.svg(900, "");
      stepper.light(mark);
      assert.notEqual(stepper.svg(900, ""), plain, `${id}: ${mark}`);
      stepper.free();
    }
  }
});

test("a figure waits for the reader's prediction, which the run then marks right or wrong", async (t) => {
  const step = (await playground(t)).locator("#the-wall");
  const figure = step.locator("loop-lab");
  await pixels(figure);
  await step.page().waitForTimeout(500);
  assert.equal((await report(figure)).lanes[0].frames, 0);
  const blur = () =>
    step
      .locator("> p")
      .last()
      .evaluate((answer) => getComputedStyle(answer).filter);
  assert.match(await blur(), /blur/);
  await step.getByLabel("It bounces").check();
  assert.equal(await blur(), "none");
  await step.getByText("Not so.").waitFor();
  await until(async () => (await report(figure)).lanes[0].tunnels === 1);
  await step.getByLabel("behind the wall").check();
  await step.getByText("Right.").waitFor();
  assert.equal(await step.getByText("Not so.").isVisible(), false);
  await step.getByRole("slider", { name: "Wall thickness" }).fill("100");
  await step.locator("s", { hasText: "no test ever said yes" }).waitFor();
});

test("pointing at a phrase lights up its mark, and pointing away puts it out", async (t) => {
  const step = (await playground(t)).locator("#fixed-rate");
  const figure = step.locator("loop-lab");
  await seek(figure, 1350);
  const plain = await pixels(figure);
  // Without scrolling, which would move the phrase from under the pointer.
  const isPlain = () => figure.locator("canvas").evaluate((canvas, plain) => canvas.toDataURL() === plain, plain);
  await step.locator(".mark.ghost").hover();
  await until(async () => !(await isPlain()));
  await step.locator(".ask legend").hover();
  await until(isPlain);
});

test("the flipbook waits, turns one page, and then flips", async (t) => {
  const book = (await playground(t)).locator(".flipbook");
  const page = () => book.locator(".top").getAttribute("data-number");
  await book.getByRole("button", { name: "Turn one page" }).click();
  assert.equal(await page(), "2");
  await book.getByRole("slider").fill("30");
  await until(async () => (await page()) === "12" || (await page()) === "7");
  await book.getByRole("button", { name: "Pause" }).click();
});

test("the copied loop runs as it is", async (t) => {
  const page = await playground(t);
  await page.evaluate(
    () => (navigator.clipboard.writeText = async (text) => Object.assign(globalThis, { copied: text })),
  );
  await page.locator("#whole-loop").getByRole("button", { name: "Copy" }).click();
  const copied = await page.evaluate("copied");
  assert.equal(copied.trim(), sourceOf("whole-loop"));
  const pasted = await open(t, (await serve(t, { "/": `<!doctype html><body><script>${copied}</script>` })).url);
  await until(async () => (await pasted.getByText("●").boundingBox()).x > 40);
});

test("the ball that the reader is told to watch is said to fall through", async (t) => {
  const step = (await playground(t)).locator("#elapsed-time");
  await report(step.locator("loop-lab"));
  await step.getByRole("slider").press("Home");
  await seek(step.locator("loop-lab"), 8000);
  assert.equal((await report(step.locator("loop-lab"))).lanes[1].verdict, "Fell through the floor");
  await step.getByText("takes 10 to cover").waitFor();
  assert.equal(await step.locator("s").count(), 0);
});
