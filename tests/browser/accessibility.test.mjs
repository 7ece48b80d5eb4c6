import assert from "node:assert/strict";
import { test } from "node:test";
import { simulate } from "../../dist/looplab.js";
import {
  leave,
  open,
  overflowsSideways,
  pixels,
  playground,
  report,
  seek,
  serve,
  until,
  visit,
  withHiccupFirst,
} from "../helpers/browser.mjs";
import { englishPages } from "../helpers/pages.mjs";

async function violations(page, axeUrl) {
  // From one address, the browser can keep the compiled script between pages.
  if (await page.evaluate(() => !globalThis.axe)) await page.addScriptTag({ url: axeUrl });
  // Every rule runs. Describing the thousands of elements that pass would take longer than checking them.
  const found = await page.evaluate(async () => (await axe.run({ resultTypes: ["violations"] })).violations);
  return found.map(
    ({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map((node) => `${node.target} ${node.failureSummary}`)}`,
  );
}

for (const [colorScheme, width, folder] of [
  ["light", 1280, ""],
  ["dark", 320, "zh/"],
]) {
  const options = { colorScheme, viewport: { width, height: 720 }, reducedMotion: "reduce" };
  const checker = async (t) => {
    const { url } = await serve(t, {}, { folder: "node_modules/axe-core" });
    return async (page) => {
      assert.deepEqual(await violations(page, `${url}axe.min.js`), [], page.url());
      assert.equal(await overflowsSideways(page), false, page.url());
    };
  };

  test(`axe finds nothing on any page: ${colorScheme}, ${width} px`, async (t) => {
    const isClean = await checker(t);
    const { url } = await serve(t);
    const page = await open(t, url, options);
    for (const path of ["embed.html?lesson=hiccup", ...englishPages().map((path) => folder + path)]) {
      await page.goto(url + path);
      for (const figure of await page.locator("loop-lab").all())
        await figure.evaluate((element) => customElements.whenDefined("loop-lab").then(() => element.ready));
      assert.deepEqual(await page.getByRole("alert").filter({ hasText: /./ }).allInnerTexts(), [], path);
      await isClean(page);
    }
    await page.goto(`${url}lessons/`);
    await page.getByText("You have opened 36 of 36 lessons, and solved 0 of 28").waitFor();
  });

  test(`nor in what a visitor opens: ${colorScheme}, ${width} px`, async (t) => {
    const isClean = await checker(t);
    const front = await visit(t, folder, options);
    await report(front.locator("#game"));
    for (const toggle of await front.locator("#first [aria-pressed]").all()) await toggle.click();
    for (const ask of await front.locator(".ask").all()) await ask.locator("input").last().check();
    await isClean(front);
    await front.locator("#first .viewing button").last().click();
    await front.getByRole("dialog").waitFor();
    await isClean(front);
    await leave(front);

    const play = await visit(t, `${folder}play/`, options);
    await play.locator("[data-scenario]").last().click();
    await seek(play.locator("#game"), 9000);
    await play.locator(".failure").click();
    await play.locator(".blind button").first().click();
    await play.locator(".letter").first().waitFor();
    await isClean(play);
    await leave(play);

    const editor = await visit(t, `${folder}your-loop/`, options);
    await editor.locator("#exercises button").last().click();
    await editor.locator(".report-card:not([aria-busy]) .fails button").click();
    await editor.locator(".cm-line.running").waitFor();
    await editor.getByRole("grid").scrollIntoViewIfNeeded();
    // The progress bar is also hidden before the atlas starts.
    await editor.locator("#atlas td[class^=shade]").first().waitFor();
    await editor.locator("#atlas progress").waitFor({ state: "hidden" });
    await isClean(editor);
    await leave(editor);

    for (const path of ["your-frames/", "sandbox/"]) {
      const page = await visit(t, folder + path, options);
      await report(page.locator("loop-lab"));
      if (path === "your-frames/") await page.locator(".drop button").nth(1).click();
      await page.locator(".findings li, #sandbox details").first().waitFor();
      await page.locator("details").evaluateAll((all) => all.map((details) => (details.open = true)));
      await isClean(page);
      await leave(page);
    }
  });
}

test("under reduced motion a figure starts paused on its outcome", async (t) => {
  const first = (await playground(t, { reducedMotion: "reduce" })).locator("#first");
  const figures = ({ lanes }) => lanes.map(({ verdict, ...rest }) => rest);
  assert.deepEqual(figures(await report(first)), figures(await simulate("lesson=throttle")));
  assert.equal(await first.evaluate((element) => element.paused), true);
});

test("a figure works by keyboard alone, and announces its outcome once", async (t) => {
  const page = await withHiccupFirst(t, { reducedMotion: "reduce" });
  const first = page.locator("#first");
  await pixels(first);
  const announcer = first.locator(".sheet").getByRole("status");
  assert.equal(await announcer.textContent(), "", "silent until it is touched");
  await announcer.evaluate((element) => {
    globalThis.announcements = [];
    new MutationObserver(() => announcements.push(element.textContent)).observe(element, { childList: true });
  });
  const tabTo = (control) =>
    until(async () => {
      await page.keyboard.press("Tab");
      return control.evaluate((element) => element.matches(":focus"));
    });
  await tabTo(first.locator("canvas"));
  assert.ok(await first.locator(".tip").isVisible());
  await tabTo(first.getByRole("button", { name: "Cause a hitch" }));
  await page.keyboard.press("Enter");
  await until(() => page.evaluate("announcements.length > 0"));
  assert.equal(await page.evaluate("announcements.length"), 1);
  assert.match(await announcer.textContent(), /Went through the wall/);
  await tabTo(first.getByRole("button", { name: "Share" }));
  await page.keyboard.press("Space");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Escape");
  await until(() => first.getByRole("button", { name: "Share" }).evaluate((element) => element.matches(":focus")));
});

test("it works by touch", async (t) => {
  const first = (
    await withHiccupFirst(t, {
      hasTouch: true,
      isMobile: true,
      viewport: { width: 360, height: 640 },
      reducedMotion: "reduce",
    })
  ).locator("#first");
  await pixels(first);
  await first.locator("canvas").tap({ position: { x: 250, y: 473 } });
  assert.match(await first.locator(".tip").innerText(), /frame \d+/);
  const before = (await report(first)).scenario;
  await first.getByRole("slider", { name: "Frame cost" }).tap();
  assert.notEqual((await report(first)).scenario, before);
});
