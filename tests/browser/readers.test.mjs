// What a reader must not be misled by, or lose, on the site's own pages.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GifReader } from "omggif";
import { simulate } from "../../dist/looplab.js";
import { downloadOf, enter, post, report, SCRIPT, seek, until, visit } from "../helpers/browser.mjs";

const PHONE = { viewport: { width: 360, height: 640 } };
const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

test("the code panel has the figure's own numbers, and marks the test that a step has missed", async (t) => {
  const run = 'scene="wall" loop="variable" speed="600" wall-at="465" ball="10" hitch="150ms@700ms"';
  const { figure } = await post(t, `${SCRIPT}<loop-lab ${run} panels="stage code" at="3s"></loop-lab>`);
  await press(figure, "Go to the next incident");
  await press(figure, "Go to the last incident");
  const stepPx = (await report(figure)).lanes[0].longestStepMs * 0.6;
  for (const language of ["JavaScript", "C#", "C++"]) {
    await figure.getByRole("tab", { name: language }).click();
    const code = await figure.locator(".listing").innerText();
    for (const line of ["speed = 600;", "front = 460;", "back = 478;"]) assert.ok(code.includes(line), line);
    const [missed, box] = [figure.locator(".missed"), await figure.locator(".listing").boundingBox()];
    assert.match(await missed.innerText(), /hit = x > front && x <= back/);
    const { y } = await missed.boundingBox();
    assert.ok(y >= box.y && y < box.y + box.height, "it is scrolled into view");
    const [, from, to] = /x ([\d.]+) → ([\d.]+).*hit false/s.exec(await figure.locator(".variables").innerText());
    assert.ok(from <= 460 && to > 478 && Math.abs(to - from - stepPx) < 0.02, `${from} to ${to}`);
  }
  await figure.evaluate((element) => element.setAttribute("scene", "jump"));
  await figure.getByText("It stands in for the figure's game").waitFor();
  assert.doesNotMatch(await figure.locator(".variables").innerText(), /speed/);
});

test("a struck passage is replaced, the slider stays put, and going back keeps the focus", async (t) => {
  const page = await visit(t, "lessons/vsync/", PHONE);
  const slider = page.getByRole("slider", { name: "Render cost" });
  await report(page.locator("loop-lab"));
  await slider.scrollIntoViewIfNeeded();
  const before = await slider.boundingBox();
  await slider.fill("35");
  await page.locator(".prose s").waitFor();
  assert.match(await page.locator(".instead:not(:empty)").innerText(), /35 ms.* 20/s);
  assert.ok(Math.abs((await slider.boundingBox()).y - before.y) <= 1);
  await page.getByRole("button", { name: "Back to the start" }).press("Enter");
  await page.locator(".prose s").waitFor({ state: "detached" });
  assert.equal(await page.locator(".instead:not(:empty)").count(), 0);
  assert.equal(await page.evaluate(() => document.activeElement.localName), "loop-lab");
});

test("the sandbox keeps and lists a change in mid-run, and Reset takes the lanes' names away", async (t) => {
  const page = await visit(t, "sandbox/#v=3&loop=frame,capped&render=4ms&labels=Mine,Theirs&at=1s&end");
  const [figure, text] = [page.locator("#sandbox-figure"), page.locator("textarea")];
  await until(async () => (await report(figure)).lanes.length === 2);
  await enter(page.locator("[name=render]"), "20ms");
  await page.getByText("Render cost becomes 20ms at 1 s.").waitFor();
  await press(page, "Add a lane");
  await page.locator("[name=loop]").selectOption("catch-up");
  await page.getByText("Run", { exact: true }).click();
  await enter(page.locator("[name=duration]"), "3s");
  assert.match(await text.inputValue(), /render=4ms.* change=1s:render:20ms$/);
  await seek(figure, 3000);
  assert.deepEqual((await report(figure)).lanes, (await simulate(await text.inputValue())).lanes);
  await press(page, "Use from the start");
  assert.match(await text.inputValue(), /^(?!.*change).*render=20ms/);
  await press(figure, "Reset");
  assert.doesNotMatch(await figure.locator(".readouts").innerText(), /Mine|Theirs/);
});

test("saved files cover the chosen stretch in the chosen look, and the dialog remembers", async (t) => {
  const page = await visit(t, "lessons/vsync/");
  await report(page.locator("loop-lab"));
  const dialog = page.getByRole("dialog");
  const save = (name) => downloadOf(page, dialog.getByRole("button", { name }));
  await press(page, "Share");
  await dialog.getByLabel("Lane names").fill('=1+1, say "a\\, b"');
  await dialog.getByLabel("Theme").selectOption("dark");
  await dialog.getByLabel("Language").selectOption("zh");
  for (const [from, to, problem] of [
    ["0.5", "0.2", /later end/],
    ["", "1", /later end/],
    ["0", "7", /ends at 1 s/],
  ]) {
    await dialog.getByLabel("from (s)").fill(from);
    await dialog.getByLabel("Up to").fill(to);
    await press(dialog, "Save frames as CSV");
    await dialog.getByText(problem).waitFor();
  }
  await dialog.getByLabel("from (s)").fill("0.2");
  await dialog.getByLabel("Up to").fill("0.6");
  const [head, ...rows] = String(await save("Save frames as CSV"))
    .trim()
    .split("\r\n");
  const { lanes } = await simulate("lesson=vsync duration=0.6s", { rows: true });
  const wanted = lanes.flatMap(({ rows }) =>
    rows.flatMap(({ startMs }, i) => (startMs >= 200 ? `${i},${startMs}` : [])),
  );
  assert.deepEqual(
    rows.map((row) => row.split(",").slice(2, 4).join()),
    wanted,
  );
  assert.ok(head.endsWith(",name") && rows[0].endsWith(`,"'=1+1"`) && /\p{sc=Han}/u.test(rows.at(-1)));
  assert.ok(rows.find((row) => row.startsWith("2,")).endsWith(',"say ""a, b"""'));
  assert.match(String(await save("Save SVG")), /^(?=.*#1b1d22)(?=.*\p{sc=Han})/su);
  const gif = new GifReader(await save("Save animation"));
  const first = new Uint8Array(gif.width * gif.height * 4);
  gif.decodeAndBlitFrameRGBA(0, first);
  assert.deepEqual([gif.numFrames(), first[0] < 40], [13, true]);

  await press(dialog, "Close");
  await press(page, "Share");
  assert.equal(await dialog.getByLabel("Up to").inputValue(), "0.6");
  await page.reload();
  await report(page.locator("loop-lab"));
  await press(page, "Share");
  assert.match(await dialog.getByLabel("Tag for your post", { exact: true }).inputValue(), /theme="dark" lang="zh"/);
});

test("on a phone, the atlas keeps its headings, and Your loop's card begins on the first screen", async (t) => {
  const page = await visit(t, "your-loop/", PHONE);
  await page.getByText("checks hold").waitFor();
  const { y, height } = await page.locator(".report-card .score").boundingBox();
  assert.ok(y + height <= 640, `it ends at ${y + height}`);
  await page
    .locator(".atlas tbody tr")
    .nth(8)
    .evaluate((row) => row.scrollIntoView({ block: "start" }));
  assert.ok(Math.abs((await page.locator(".atlas thead").boundingBox()).y) < 2);
});
