import assert from "node:assert/strict";
import { test } from "node:test";
import { lessons, simulate } from "../../dist/looplab.js";
import {
  CHROMIUM_ONLY,
  pixels,
  post,
  report,
  SCRIPT,
  seek,
  until,
  visit,
  withHiccupFirst,
} from "../helpers/browser.mjs";

// tests/node/site.test.mjs follows the whole order, and the test of accessibility opens every lesson's page.
test("previous and next lead from lesson to lesson, and each counts as opened", async (t) => {
  const ids = (await lessons()).map(({ id }) => id).slice(-3);
  const page = await visit(t, `lessons/${ids[0]}/`);
  for (const id of ids) {
    await page.locator(`#${id}`).waitFor();
    await report(page.locator("loop-lab").first());
    assert.deepEqual(await page.getByRole("alert").filter({ hasText: /./ }).allInnerTexts(), []);
    if (id !== ids.at(-1)) await page.goto(await page.locator("[rel=next]").evaluate((link) => link.href));
  }
  await page.getByRole("link", { name: "Previous" }).click();
  await page.locator(`#${ids.at(-2)}`).waitFor();
  await page.getByRole("link", { name: "Lesson 42 of 43" }).click();
  await page.getByText("You have opened 3 of 43 lessons, and solved 0 of 35").waitFor();
});

test("every lesson's figure runs without complaint", async (t) => {
  const tags = (await lessons()).map(({ id }) => `<loop-lab lesson="${id}" at="end"></loop-lab>`);
  const { page } = await post(t, SCRIPT + tags.join(""));
  const frames = await page.evaluate(async () => {
    await customElements.whenDefined("loop-lab");
    const figures = [...document.querySelectorAll("loop-lab")];
    await Promise.all(figures.map((figure) => figure.ready));
    return figures.map((figure) => figure.report().lanes[0].frames > 0);
  });
  assert.deepEqual(frames, Array(tags.length).fill(true));
  assert.deepEqual(await page.getByRole("alert").filter({ hasText: /./ }).allInnerTexts(), []);
});

test("a challenge ticks itself, and the lesson opens in the sandbox as it stands", async (t) => {
  const page = await visit(t, "lessons/tunnelling/", { reducedMotion: "reduce" });
  const lesson = page.locator("#tunnelling");
  await report(lesson.locator("loop-lab"));
  assert.equal(await lesson.locator(".solved").innerText(), "");
  await lesson.getByRole("slider", { name: "Tick rate" }).fill("10");
  await lesson.getByText("Done.").waitFor();
  await lesson.getByRole("button", { name: "Reset" }).click();
  assert.equal((await report(lesson.locator("loop-lab"))).scenario, (await simulate("lesson=tunnelling")).scenario);
  await seek(lesson.locator("loop-lab"), 1300);
  await lesson.getByRole("slider", { name: "Tick rate" }).fill("10");
  await lesson.getByRole("button", { name: "Open in the sandbox" }).click();
  await until(async () => (await report(page.locator("#sandbox-figure"))).lanes[1].tunnels === 1);
  assert.ok(await page.locator("#sandbox-figure .readouts").isVisible());
});

test("a lesson's figure plays again by itself, until the reader takes the controls", async (t) => {
  const { page, figure } = await lessonAt(t, "busy-cpu", { before: (page) => page.clock.install() });
  const button = (name) => figure.getByRole("button", { name, exact: true });
  await button("Replay").waitFor();
  await page.clock.fastForward(4000);
  for (const name of ["Pause", "Replay"]) await button(name).waitFor();
  await figure.getByRole("button", { name: "Show code" }).click();
  await page.clock.fastForward(5000);
  assert.equal(await figure.evaluate((element) => element.paused && element.report().lanes[0].frames), 200);
});

test("Show code marks the running line, and the tank drains as it is stepped", async (t) => {
  const first = (await withHiccupFirst(t)).locator("#first");
  await seek(first, 1052);
  await first.getByRole("button", { name: "Show code" }).click();
  const [stage, code] = [await first.locator("canvas").boundingBox(), await first.locator(".code").boundingBox()];
  assert.ok(code.x >= stage.x + stage.width - 1, "beside the stage");
  await until(async () => {
    await first.getByRole("button", { name: "next incident" }).click();
    return first.getByText("about to run 10 updates").isVisible();
  });
  assert.equal((await first.locator("[aria-current]").innerText()).trim(), "update(step);");
  const level = () => first.locator(".level").evaluate((each) => each.offsetHeight / each.parentElement.offsetHeight);
  const full = await level();
  for (let i = 0; i < 5; i++) await first.getByRole("button", { name: "Forward: Update" }).click();
  assert.ok(Math.abs((await level()) / full - 0.5) < 0.06);
  await first.getByRole("button", { name: "Back: Line" }).click();
  assert.match(await first.locator("[aria-current]").innerText(), /while \(lag >= step\b/);
});

test("the input lesson can be played by click, touch and key", CHROMIUM_ONLY, async (t) => {
  const page = await visit(t, "lessons/lost-input/", { hasTouch: true });
  const figure = page.locator("#lost-input loop-lab");
  await seek(figure, 0);
  await pixels(figure);
  const press = figure.getByRole("button", { name: "Press" });
  let presses = 0;
  for (const play of [() => press.click(), () => figure.locator("canvas").tap(), () => press.press("Space")]) {
    await play();
    presses++;
    await until(async () => (await report(figure)).lanes[2].pressesCaught === presses);
  }
  await seek(figure, 60_000);
  assert.equal((await report(figure)).lanes[2].presses, 3, "the script stops once the visitor plays");
});

async function lessonAt(t, id, options) {
  const page = await visit(t, `lessons/${id}/`, options);
  const lesson = page.locator(`#${id}`);
  const figure = lesson.locator("loop-lab");
  await report(figure);
  return { page, lesson, figure };
}

test("the text's numbers follow a slider, even in mid-run", async (t) => {
  const { lesson, figure } = await lessonAt(t, "busy-cpu");
  await lesson.getByText(/here 25 ms.*busy for 20%/).waitFor();
  await seek(figure, 300);
  await lesson.getByRole("slider", { name: "Frame rate cap" }).fill("20");
  await lesson.getByText(/here 50 ms.*busy for 10%/).waitFor();
  await lesson.getByText("for a whole run at your settings").waitFor();
  await seek(figure, 1000);
  assert.equal((await report(figure)).lanes[1].frames, 20, "the figure is that same run");
});

test("a sentence that stops being true is struck out, moves nothing, and has a way back", async (t) => {
  const { lesson, figure } = await lessonAt(t, "spiral", { reducedMotion: "reduce" });
  await lesson.getByText(/Here one costs 20 ms/).waitFor();
  const top = async () => Math.round((await figure.boundingBox()).y);
  await lesson.getByRole("slider", { name: "Update cost" }).focus();
  const before = await top();
  await lesson.getByRole("slider", { name: "Update cost" }).fill("5");
  await lesson.locator("s", { hasText: "Here one costs 20 ms" }).waitFor();
  assert.ok(Math.abs((await top()) - before) <= 1);
  await lesson.getByRole("button", { name: "Back to the start" }).click();
  await until(async () => (await lesson.locator("s").count()) === 0);
});

test("a challenge is judged at once, and progress is kept apart from the present state", async (t) => {
  const { page, lesson, figure } = await lessonAt(t, "anatomy");
  await seek(figure, 400);
  await lesson.getByRole("slider", { name: "Render cost" }).fill("36");
  await lesson.getByText("Done.").waitFor();
  await lesson.getByRole("button", { name: "Reset" }).click();
  await lesson.getByText("You solved this before.").waitFor();
  await page.reload();
  await lesson.getByText("You solved this before.").waitFor();
  await page.getByRole("link", { name: "Lesson 1 of" }).click();
  await page.getByText("opened 1 of 43 lessons, and solved 1 of").waitFor();
  assert.deepEqual(await page.locator("#contents .achieved a").allInnerTexts(), ["Input, update, render"]);
});

test("a lesson's own buttons do not spoil its challenge, and nor does refused storage", async (t) => {
  const refuse = () => Object.defineProperty(globalThis, "localStorage", { get: () => assert.fail() });
  const { page, lesson } = await lessonAt(t, "lifecycle", { before: (page) => page.addInitScript(refuse) });
  await lesson.getByRole("button", { name: "Disable A" }).click();
  await lesson.getByRole("combobox", { name: "A uses B in" }).selectOption("start");
  await lesson.getByText("Done.").waitFor();
  await page.goto(new URL("../slow-or-late/", page.url()).href);
  const racing = page.locator("#slow-or-late");
  await racing.getByRole("button", { name: "Press" }).click();
  await racing.getByRole("slider", { name: "Players" }).fill("100");
  await racing.getByText("Done.").waitFor();
});

test("the lesson on lag opens the code that has it", async (t) => {
  const { lesson } = await lessonAt(t, "catch-up");
  await lesson.getByRole("button", { name: "Show code" }).click();
  assert.match(await lesson.locator(".variables").innerText(), /lag/);
});

test("after a click on the picture, Space presses and does not scroll", async (t) => {
  const { page, figure } = await lessonAt(t, "lost-input");
  await seek(figure, 0);
  await figure.locator("canvas").click();
  await until(async () => (await report(figure)).lanes[2].pressesCaught === 1);
  const top = await page.evaluate(() => scrollY);
  await page.keyboard.press("Space");
  await until(async () => (await report(figure)).lanes[2].pressesCaught === 2);
  assert.equal(await page.evaluate(() => scrollY), top);
});

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

/** A real touch drag, which the browser may take for scrolling. */
async function swipe(page, { x, y }, across, down) {
  const client = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => client.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  for (let i = 1; i <= 10; i++) await touch("touchMove", { x: x + (across * i) / 10, y: y + (down * i) / 10 });
  await touch("touchEnd");
}

test(
  "a finger that scrolls across a picture changes nothing, and one that drags sideways does",
  CHROMIUM_ONLY,
  async (t) => {
    const { page, figure } = await lessonAt(t, "aoi", PHONE);
    const spot = async (figure, x, y) => {
      await figure.evaluate((element) => element.scrollIntoView());
      const box = await figure.locator("canvas").boundingBox();
      return { x: box.x + x, y: box.y + y };
    };
    await swipe(page, await spot(figure, 170, 340), 60, 0);
    const { scenario } = await report(figure);
    assert.doesNotMatch(scenario, /radius=off,120px/);
    await swipe(page, await spot(figure, 150, 340), 3, -120);
    assert.equal((await report(figure)).scenario, scenario);

    await page.goto(new URL("../lost-input/", page.url()).href);
    const input = page.locator("#lost-input loop-lab");
    await report(input);
    await swipe(page, await spot(input, 150, 340), 3, -120);
    assert.doesNotMatch((await report(input)).scenario, /actions/);
  },
);

test("on a phone the code comes with its ball, whole, and with Chinese comments", CHROMIUM_ONLY, async (t) => {
  const { lesson } = await lessonAt(t, "catch-up", { ...PHONE, locale: "zh-CN" });
  await lesson.getByRole("button", { name: "显示代码" }).click();
  const [ball, listing] = [lesson.locator(".code canvas"), lesson.locator(".code .listing")];
  await until(() => ball.evaluate((canvas) => canvas.height > 0));
  for (const { y, height } of [await ball.boundingBox(), await listing.boundingBox()])
    assert.ok(y >= 0 && height > 40 && y + height <= 700);
  assert.ok(await listing.evaluate((element) => element.scrollWidth <= element.clientWidth));
  assert.match(await listing.innerText(), /没有时间上限/);
});
