// Figures in a lecture hall: on a slide, on the whole screen, and as a presentation of the course.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import sirv from "sirv";
import { course } from "../../build/course.js";
import { afterFrames, open, pixels, post, report, SCRIPT, seek, serve, until, visit } from "../helpers/browser.mjs";

const HALL = { viewport: { width: 1600, height: 900 } };
const timeOf = (figure) => figure.evaluate((element) => element.currentTime);
const isFull = (page) => page.evaluate(() => document.fullscreenElement !== null);

/** The canvas's own pixels for each one of the screen. */
const sharpnessOf = (figure) =>
  figure.locator("canvas").evaluate((canvas) => {
    const { width, height } = canvas.getBoundingClientRect();
    return [canvas.width / width, canvas.height / height].map((ratio) => ratio / devicePixelRatio);
  });
const untilSharp = (figure) => until(async () => (await sharpnessOf(figure)).every((it) => Math.abs(it - 1) < 0.01));

async function deck(t, edit = (html) => html) {
  const [, html] = /```html not-run.*\n([^`]+)```/.exec(readFileSync("docs/slides.md", "utf8"));
  const library = sirv("node_modules", { dev: true });
  const others = (request, response, next) =>
    request.url.startsWith("/reveal.js/") ? library(request, response) : next();
  const { url } = await serve(t, { "/deck": edit(html), "*": others }, { base: "/looplab/" });
  const page = await open(t, new URL("/deck", url).href, HALL);
  const figure = page.locator("loop-lab");
  await report(figure);
  await page.locator(".reveal.ready").waitFor();
  const slide = () => page.locator("section").evaluateAll((all) => all.findIndex((it) => it.matches(".present")));
  return { page, figure, slide };
}

test("in the manual's reveal.js deck, a figure waits for its slide, is sharp, and lets the clicker through", async (t) => {
  const { page, figure, slide } = await deck(t);
  await afterFrames(figure, 30);
  assert.equal(await timeOf(figure), 0);
  await page.keyboard.press("PageDown");
  await until(async () => (await timeOf(figure)) > 0);
  await untilSharp(figure);
  assert.ok((await figure.boundingBox()).width > 1100, "the slide is scaled");
  await figure.getByRole("slider").focus();
  await page.keyboard.press("ArrowRight");
  assert.equal(await slide(), 1);
  await page.keyboard.press("PageDown");
  await until(async () => (await slide()) === 2);
  await page.keyboard.press("PageUp");
  await figure.getByRole("button", { name: "Full screen" }).click();
  await until(() => isFull(page));
  await page.keyboard.press("PageDown");
  await until(async () => !(await isFull(page)));
});

test("a figure waits for a slide that fades in, and for its turn as a fragment", async (t) => {
  const { page, figure } = await deck(t, (html) =>
    html.replace("initialize()", 'initialize({ transition: "fade" })').replace("<loop-lab", '$& class="fragment"'),
  );
  for (const _ of ["the title", "its slide"]) {
    await afterFrames(figure, 30);
    assert.equal(await timeOf(figure), 0);
    await page.keyboard.press("PageDown");
  }
  await until(async () => (await timeOf(figure)) > 0);
});

test("the scale enlarges the whole figure, and the pointer still finds its frame", async (t) => {
  const { page, figure } = await post(t, `${SCRIPT}<loop-lab lesson="hiccup" at="end"></loop-lab>`, HALL);
  await report(figure);
  const look = async (css, width, size) => {
    await figure.evaluate((element, text) => (element.style.cssText = text), `width:${width * size + 2}px;${css}`);
    await untilSharp(figure);
    await pixels(figure);
    const box = await figure.locator("canvas").boundingBox();
    await page.mouse.move(0, 0);
    await page.mouse.move(box.x + box.width * 0.7, box.y + box.height * 0.72);
    const tip = await figure.locator(".tip:not([hidden])").innerText();
    const button = await figure.getByRole("button").first().boundingBox();
    return { tip, shape: box.height / box.width, button: button.height / box.width };
  };
  for (const width of [400, 700]) {
    const plain = await look("", width, 1);
    const ways = [
      ["--looplab-scale:0.6", 0.6],
      ["--looplab-scale:calc(1 + 0.5)", 1.5],
      ["--looplab-scale:large", 1],
      ["transform:scale(1.37);transform-origin:0 0", 1],
      ["zoom:1.5", 1],
    ];
    for (const [css, size] of ways) {
      const { tip, shape, button } = await look(css, width, size);
      assert.equal(tip, plain.tip, css);
      assert.ok(Math.abs(shape / plain.shape - 1) < 0.01 && Math.abs(button / plain.button - 1) < 0.02, css);
    }
  }
});

test("a figure keeps only the keys that the focused control uses", async (t) => {
  const listener = "<script>heard = []; addEventListener('keydown', ({ key }) => heard.push(key))</script>";
  const tag = '<loop-lab panels="stage" controls="play scrub playback" duration="1s" paused></loop-lab>';
  const { page, figure } = await post(t, SCRIPT + listener + tag);
  await report(figure);
  const KEYS = ["PageDown", "PageUp", "ArrowRight", " ", "b"];
  for (const [control, kept] of [
    ["canvas", []],
    [".play", [" "]],
    ["input", ["ArrowRight"]],
  ]) {
    await figure.locator(control).focus();
    for (const key of KEYS) await page.keyboard.press(key);
    assert.deepEqual(
      await page.evaluate("heard.splice(0)"),
      KEYS.filter((key) => !kept.includes(key)),
      control,
    );
  }
});

test("on the whole screen a figure is as large as will fit, with its code too", async (t) => {
  const { figure } = await post(
    t,
    `${SCRIPT}<loop-lab lesson="hiccup" controls="code fullscreen" paused></loop-lab>`,
    HALL,
  );
  await report(figure);
  const [frame, button] = [figure.locator(".frame"), figure.getByRole("button", { name: "Full screen" })];
  const fills = () =>
    frame.evaluate((it) => {
      const used = [...it.children].reduce((sum, child) => sum + child.offsetHeight, 0);
      return used > innerHeight * 0.6 && it.scrollHeight <= it.clientHeight;
    });
  const before = await frame.boundingBox();
  await button.click();
  await until(fills);
  await untilSharp(figure);
  await figure.getByRole("button", { name: "Show code" }).click();
  await until(fills);
  await figure.getByRole("button", { name: "Show code" }).click();
  await button.click();
  await until(async () => (await frame.boundingBox()).height === before.height);
});

async function presenting(t, id, options) {
  const page = await visit(t, `lessons/${id}/`, { ...HALL, ...options });
  await report(page.locator("loop-lab").first());
  await page.getByRole("button", { name: "Present" }).click();
  const dialog = page.getByRole("dialog");
  await report(dialog.locator("loop-lab"));
  return { page, dialog, figure: dialog.locator("loop-lab") };
}

test("Present stops on a lesson's moments, follows its sliders, and goes on to the next lesson", async (t) => {
  const { page, dialog, figure } = await presenting(t, "tunnelling");
  const press = async (key) => {
    const before = await timeOf(figure);
    await page.keyboard.press(key);
    await until(() => figure.evaluate((it, then) => it.paused && it.currentTime !== then, before));
    return [await timeOf(figure), await dialog.locator(".caption").innerText()];
  };
  const stops = [];
  while (stops.at(-1)?.[0] !== 1.3) stops.push(await press("PageDown"));
  const times = stops.map(([seconds]) => seconds);
  assert.ok(times.includes(1.05) && times.includes(1.14) && times.length < 9, `${times}`);
  assert.equal(stops.filter(([, caption]) => /no test saw/.test(caption)).length, 1);
  await figure.getByRole("slider", { name: "Tick rate" }).fill("10");
  await seek(figure, 1300);
  const captions = [];
  while ((await timeOf(figure)) > 0) captions.push((await press("PageUp"))[1]);
  assert.match(captions.join(), /Catch-up: one update took the ball/);
  await seek(figure, 1300);
  await page.keyboard.press("PageDown");
  await dialog.getByRole("heading", { name: "Several updates a frame" }).waitFor();
  assert.ok(await isFull(page));
  await dialog.getByRole("button", { name: "Close" }).click();
  await page.getByRole("heading", { level: 1, name: "Several updates a frame" }).waitFor();
});

test("Page Down alone goes through the whole course, and every figure fits a projector", async (t) => {
  const projector = { viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" };
  const { page, dialog } = await presenting(t, "anatomy", projector);
  const seen = await dialog.evaluate(async (root) => {
    const overflows = {};
    for (let presses = 0; presses < 400 && !root.textContent.includes("last lesson"); presses++) {
      const [figure, box] = [root.querySelector("loop-lab"), root.querySelector(".box")];
      await figure.ready;
      overflows[figure.getAttribute("lesson")] = box.scrollHeight - box.clientHeight;
      dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
      await new Promise((resolve) => setTimeout(resolve));
    }
    return overflows;
  });
  assert.deepEqual(
    Object.keys(seen),
    course.map(({ id }) => id),
  );
  assert.deepEqual(
    Object.entries(seen).filter(([, beyond]) => beyond > 0),
    [],
  );
  assert.match(page.url(), /racing-vs-mmo/);
});
