// The page Your loop, and its atlas.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { checkLoop, simulate } from "../../dist/looplab.js";
import {
  CHROMIUM_ONLY,
  leave,
  ONE_BROWSER,
  open,
  report,
  seek,
  serve,
  settled,
  until,
  visit,
} from "../helpers/browser.mjs";
import { accumulating, FRAME_BASED, INTRICATE, SOUND, VARIABLE } from "../helpers/loops.mjs";

const checked = (page) => page.locator(".report-card:not([aria-busy]) .score strong:not(:empty)").waitFor();
/** The editor has its text, and the checks have begun. */
const opened = (page) =>
  page.locator(".report-card[aria-busy], .report-card .score strong:not(:empty)").first().waitFor();
const editorText = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");

async function openYourLoop(t, path = "your-loop/", options = {}) {
  const page = await visit(t, path, options);
  await opened(page);
  return page;
}

async function paste(page, code) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.locator(".cm-content").evaluate((content, code) => {
    const event = new Event("paste", { bubbles: true, cancelable: true });
    content.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => code } }));
  }, code);
}

async function type(page, code) {
  await paste(page, code);
  await checked(page);
}

async function sharedLink(page) {
  await page.getByRole("button", { name: "Share", exact: true }).click();
  const texts = await page
    .getByRole("dialog")
    .locator("textarea")
    .evaluateAll((all) => all.map((each) => each.value));
  await page.keyboard.press("Escape");
  return texts;
}

test("the card says what Node says, and an error marks its line", async (t) => {
  const page = await openYourLoop(t);
  for (const code of [VARIABLE, INTRICATE]) {
    await type(page, code);
    const { checks } = await checkLoop(code);
    assert.deepEqual(
      await page.locator(".report-card small").allTextContents(),
      checks.map(({ detail }) => detail),
    );
    assert.equal(await page.getByRole("button", { name: /^Show me/ }).count(), checks.filter(({ ok }) => !ok).length);
  }
  await type(page, "let a = 1;\nfor (;;) {}\nlet b;");
  assert.match(await page.locator(".report-card [role=alert]").innerText(), /^Line 2: The code never yields/);
  assert.equal(await page.locator(".faulty").innerText(), "for (;;) {}");
});

test("Show me stops on each check's bad frame, beside a sound loop", ONE_BROWSER, async (t) => {
  const page = await openYourLoop(t);
  const figure = page.locator("#your-figure");
  for (const [code, name, isShown] of [
    [FRAME_BASED, /Same speed/, (lane) => lane.findings.includes("fast")],
    [FRAME_BASED, /slow machine/, (lane) => lane.findings.includes("slow")],
    [accumulating({ alpha: "" }), /Smooth/, (lane) => lane.judderMs > 2],
    [VARIABLE, /hitch/, (lane) => lane.longestStepMs > 500 && lane.tunnels === 1],
    [VARIABLE, /hidden tab/, (lane) => lane.gameMs > 30_000],
    [accumulating({ clamp: Infinity }), /overload/, (lane) => lane.findings.includes("spiral")],
  ]) {
    if (code !== (await editorText(page))) await type(page, code);
    await page.getByRole("button", { name }).and(page.locator(".report-card button")).click();
    await settled(figure);
    assert.deepEqual((await report(figure)).lanes.map(isShown), [true, false], `${name}`);
    assert.equal(await figure.evaluate((element) => element.paused), true);
    assert.equal((await report(figure)).lanes[0].sinceMs, undefined, "it is a run of its own");
  }
  await page.locator(".cm-line.running").waitFor();
  assert.match(await page.locator("#shown").innerText(), /^Survives overload/);
  await figure.getByRole("slider", { name: "Render cost" }).fill("9");
  await until(async () => (await page.locator("#shown").innerText()) === "");
});

test("the draft outlasts a reload, a starter, an exercise, a link and a change of language", async (t) => {
  const page = await openYourLoop(t);
  await paste(page, SOUND);
  const [link] = await sharedLink(page);
  await paste(page, VARIABLE);
  await page.getByRole("button", { name: "A spiral" }).click();
  await paste(page, "// my attempt");
  await page.goto("about:blank");
  await page.goto(link);
  await page.getByText("This code came with the link").waitFor();
  assert.equal(await editorText(page), SOUND);
  await page.getByRole("button", { name: "Back to my loop" }).click();
  await page.reload();
  await opened(page);
  assert.equal(await editorText(page), VARIABLE);
  await page.getByLabel("Start from").selectOption("frame");
  await page.getByText("What you had before is kept").waitFor();
  await paste(page, "// a second draft");
  for (const loop of ["frame", "snap"]) await page.getByLabel("Start from").selectOption(loop);
  await page.reload();
  await opened(page);
  assert.match(await editorText(page), /nearest/);
  await page.getByLabel("Earlier drafts").selectOption("1");
  assert.equal(await editorText(page), VARIABLE);
  await page.getByRole("button", { name: "A spiral" }).click();
  await page.getByRole("link", { name: "中文" }).click();
  await until(async () => page.url().includes("/zh/") && (await editorText(page).catch(() => "")) === "// my attempt");
});

test("a run that is changed as it goes equals the run that its link opens", ONE_BROWSER, async (t) => {
  const page = await openYourLoop(t);
  const figure = page.locator("#your-figure");
  await type(page, INTRICATE);
  await figure.scrollIntoViewIfNeeded();
  const slide = (name, value) => figure.getByRole("slider", { name }).fill(String(value));
  for (const [ms, change] of [
    [1003, () => slide("Render cost", 30)],
    [2500, () => figure.getByRole("button", { name: "Cause a hitch" }).click()],
    [15_000, () => slide("Render cost", 9)],
    [6000, () => slide("Render cost", 60)],
    [9000, () => slide("Render cost", 2)],
  ]) {
    await seek(figure, ms);
    await settled(figure);
    await change();
  }
  await seek(figure, 19_000);
  await settled(figure);
  const [link] = await sharedLink(page);
  assert.match(link, /your-loop\/\?lang=en#v=2&.*change=.*change=.*&code=[\w-]+&end$/);
  const { lanes } = await report(figure);
  await leave(page);
  for (const [address, id] of [
    [link, "#your-figure"],
    [link.replace("your-loop/", "sandbox/"), "#sandbox-figure"],
  ]) {
    const other = (await open(t, address)).locator(id);
    await until(async () => (await report(other).catch(() => {}))?.lanes[0].gameMs > 15_000);
    assert.deepEqual((await report(other)).lanes, lanes);
    await leave(other.page());
  }
});

test("the frames of the visitor's lane are saved as CSV", CHROMIUM_ONLY, async (t) => {
  const page = await openYourLoop(t);
  await type(page, VARIABLE);
  await seek(page.locator("#your-figure"), 1005);
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await page.getByLabel("Up to").fill("1.005");
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save frames as CSV" }).click(),
  ]);
  assert.equal(readFileSync(await saved.path(), "utf8").match(/^1,yours,/gm).length, 145);
});

test("the tag and the iframe carry the code, whatever is in its strings", async (t) => {
  const page = await openYourLoop(t);
  await type(page, `const text = "</script><!--<script>";\nif (text.length !== 21) throw text;\n${SOUND}`);
  const [, tag, iframe] = await sharedLink(page);
  await leave(page);
  const { url } = await serve(t, {
    "/post": `<!doctype html>${tag.replace(/src="http[^"]*looplab.js"/, 'src="looplab.js"')}${iframe}`,
  });
  const post = await open(t, `${url}post`);
  for (const figure of [post.locator("loop-lab"), post.frameLocator("iframe").locator("loop-lab[controls]")]) {
    await figure.scrollIntoViewIfNeeded();
    await figure.getByRole("button", { name: /^(Play|Replay)$/ }).click();
    await until(async () => {
      const lane = (await report(figure).catch(() => {}))?.lanes[0];
      return lane?.loop === "yours" && lane.frames > 20;
    });
  }
});

test("an exercise's extra check heads its card, and only the cure marks it as mended", async (t) => {
  const page = await openYourLoop(t);
  const name = "A cap of 60 that gives 48";
  await page.getByRole("button", { name }).click();
  await checked(page);
  assert.match(
    await page.locator(".report-card li").first().textContent(),
    /^✕Capped at 60 frames a secondOn a 144 Hz display, it draws 48 frames/,
  );
  assert.equal(await page.locator(".score strong").innerText(), "6 of 7 checks hold");
  assert.equal(await page.locator("#banner .solved").innerText(), "");
  const mended = (await editorText(page))
    .replace("if (now - last < interval) return;", "if (now < due - 1) return;\ndue = Math.max(due + interval, now);")
    .replace("let last", "let due = 0, last");
  await type(page, mended);
  await page.getByRole("button", { name: `✓ ${name}` }).waitFor();
});

test("the draft is a loop in the sandbox, and on a capture's frames", async (t) => {
  const page = await visit(t, "sandbox/");
  const menu = () => page.locator("select[name=loop]");
  await menu().waitFor();
  assert.equal(await menu().locator("option[value=yours]").count(), 0);
  const site = page.url().replace("sandbox/", "");
  await page.goto(`${site}your-loop/`);
  await checked(page);
  await type(page, VARIABLE);
  await page.goto(`${site}your-frames/`);
  await page.locator(".drop button").nth(1).click();
  await page.getByRole("button", { name: /^2 / }).click();
  await menu().selectOption("yours");
  await page.locator(".findings li li").filter({ hasText: "Your loop" }).waitFor();
  await settled(page.locator("#replay"));
  const [built, own] = (await report(page.locator("#replay"))).lanes;
  assert.deepEqual([own.loop, own.tunnels, own.frames], ["yours", built.tunnels, built.frames]);
  assert.ok(Math.abs(own.longestStepMs - built.longestStepMs) < 1e-3 && own.longestStepMs > 50);
  await page.getByRole("button", { name: "Use this browser's frames" }).click();
  await page.getByText("Your display is giving").waitFor();
  await until(async () => {
    const lanes = (await report(page.locator("#replay")).catch(() => {}))?.lanes;
    return (
      lanes?.[1].frames > 60 && lanes[1].frames === lanes[0].frames && lanes[1].longestStepMs !== own.longestStepMs
    );
  });
});

const drawn = (page) => until(async () => (await page.locator("#atlas td[class^=shade]").count()) === 208);

for (const [width, keys] of [
  [1280, ["ArrowRight", "ArrowUp"]],
  [360, ["ArrowDown", "ArrowLeft"]],
]) {
  test(`the atlas shows each run's figure, and opens it by keyboard, at ${width} px`, async (t) => {
    const page = await visit(t, "lessons/tick-rate/", { viewport: { width, height: 720 } });
    await page.getByRole("grid").scrollIntoViewIfNeeded();
    await drawn(page);
    await page.locator("#atlas td[tabindex='0']").focus();
    for (const key of [...keys, "Enter"]) await page.keyboard.press(key);
    assert.match((await report(page.locator("#atlas-figure"))).scenario, /loop=catch-up.* tick=64Hz.* refresh=120Hz/);
    await seek(page.locator("#atlas-figure"), 3000);
    for (const key of [keys[0], "Enter", keys[0] === "ArrowRight" ? "ArrowLeft" : "ArrowUp", "Enter"])
      await page.keyboard.press(key);
    assert.equal((await report(page.locator("#atlas-figure"))).lanes[0].sinceMs, undefined, "it is a run of its own");
    const cell = page.locator("#atlas [aria-selected=true]");
    for (const loop of ["catch-up", "interpolate"]) {
      await page.locator("#atlas select").selectOption(loop);
      await drawn(page);
      const [lane] = (await simulate(`loop=${loop} tick=64 refresh=120 update=1ms render=2ms vsync=on duration=20s`))
        .lanes;
      for (const [name, value] of [
        ["Judder", lane.judderMs],
        ["Delay", lane.drawnBehindMs],
        ["CPU", lane.cpuBusy * 100],
      ]) {
        await page.locator("#atlas").getByRole("button", { name }).click();
        assert.match(
          await cell.getAttribute("title"),
          new RegExp(`^Tick rate 64 Hz, display 120 Hz: ${Number(value.toFixed(2))}( ms|%)$`),
        );
        assert.ok(Math.abs((await cell.innerText()) - value) <= 0.5);
      }
    }
    await page.locator("#atlas select").selectOption("variable");
    await page.getByText("This loop has no tick rate").waitFor();
  });
}

test("the atlas runs the visitor's loop, and can be cancelled", async (t) => {
  const page = await openYourLoop(t);
  const code = accumulating({ step: "lab.step", alpha: "" });
  await type(page, code);
  await page.locator("#atlas select").selectOption("yours");
  await page.getByRole("grid").scrollIntoViewIfNeeded();
  const first = page.locator("#atlas td").first();
  await until(async () => (await first.innerText()) !== "");
  await page.getByRole("button", { name: "Cancel" }).click();
  const count = () => page.locator("#atlas td[class^=shade]").count();
  const before = await count();
  const [lane] = (await simulate("loop=yours tick=20 refresh=59.94 update=1ms render=2ms duration=20s", { code }))
    .lanes;
  assert.match(await first.getAttribute("title"), new RegExp(`: ${Number(lane.judderMs.toFixed(2))} ms$`));
  await page.waitForTimeout(500);
  assert.ok((await count()) === before && before < 208);
  await page.getByRole("button", { name: "Work it out" }).waitFor();
});
