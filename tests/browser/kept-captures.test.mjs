// What the page Your frames keeps for the life of its tab, and the advice that it can take back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { enter, report, until, visit } from "../helpers/browser.mjs";
import { presentMon, steady } from "../helpers/captures.mjs";
import { drop, withSample } from "../helpers/your-frames.mjs";

const HITCHED = steady(900, 1000 / 60).with(500, 90);
const press = (page, name) => page.getByRole("button", { name }).click();
const settingsOf = async (figure) => (await report(figure)).scenario.replace(/ frames=\S+/, "");

test("two captures, their choices and what was tried last through a link and Back, in the tab's storage alone", async (t) => {
  const page = await visit(t, "your-frames/");
  const figure = page.locator("#replay");
  const withCompositor = `${presentMon(steady(1000, 8))}${"dwm.exe,1,0x1,16.667,Radeon\n".repeat(300)}dwm.exe,1,0x1,90,Radeon\n`;
  await drop(page, "old.csv", presentMon(HITCHED), "new.csv", withCompositor);
  await page.getByRole("combobox", { name: "Process" }).selectOption("dwm.exe 1 0x1");
  await press(page, "Try clamp=50ms");
  await enter(page.getByLabel("Replaying frame"), "7");
  const shown = async () => [await page.locator(".comparison").first().innerText(), await report(figure)];
  const before = await shown();
  await page.getByRole("link", { name: "Read the lesson" }).first().click();
  await page.waitForURL(/lessons/);
  await page.goBack();
  await page.getByRole("button", { name: "Undo clamp=50ms" }).waitFor();
  assert.deepEqual(await shown(), before);
  await page.getByRole("combobox", { name: "Process" }).selectOption("Secret<b>.exe 77 0xC0FFEE");
  await page.getByText("Used Secret<b>.exe").waitFor();

  const stored = () =>
    page.evaluate(async () => [
      sessionStorage.length > 0,
      Object.keys(localStorage).filter((key) => !key.startsWith("looplab.read.")),
      await indexedDB.databases(),
    ]);
  assert.deepEqual(await stored(), [true, [], []]);
  await press(page, "Close this capture");
  assert.deepEqual(await stored(), [false, [], []]);
});

test("where there is little room only the frames are kept, and where there is none the page says so", async (t) => {
  const page = await visit(t, "your-frames/");
  const limitTo = (most) =>
    page.evaluate((most) => {
      const set = Storage.prototype.setItem;
      Storage.prototype.setItem = function (key, value) {
        if (key.endsWith("captures") && value.length > most) throw new DOMException("", "QuotaExceededError");
        set.call(this, key, value);
      };
    }, most);
  const noise = steady(HITCHED.length * 8, 1);
  const wide = HITCHED.map((ms, i) => `${ms},${noise.slice(i * 8, i * 8 + 8)}\n`);
  await limitTo(10_000);
  await drop(page, "wide.csv", `MsBetweenPresents,a,b,c,d,e,f,g,h\n${wide.join("")}`);
  const diagnosis = () => page.locator(".findings:has(li)").innerText();
  const before = await diagnosis();
  await page.reload();
  await page.getByText("only its frames were kept").waitFor();
  assert.equal(await diagnosis(), before);
  assert.equal(await page.getByRole("combobox", { name: "Unit" }).count(), 0);

  await limitTo(500);
  await drop(page, "long.csv", presentMon(HITCHED));
  await page.getByText("long.csv: this is too large for the tab").waitFor();
  await page.reload();
  await page.getByText("long.csv: this was too large for the tab").waitFor();
});

test("a recording that is under way lasts through a reload", async (t) => {
  const page = await visit(t, "your-frames/");
  await press(page, "Use this browser's frames");
  await page.getByText(/giving this page [\d.]+ frames a second/).waitFor();
  await until(async () => (await report(page.locator("#replay"))).lanes[0].gameMs > 1100);
  await page.reload();
  await page.getByRole("heading", { name: "This browser" }).waitFor();
  await page.locator(".findings li").first().waitFor();
});

test("Undo follows lanes that are removed or copied, and leaves what the visitor has set", async (t) => {
  const { page, figure } = await withSample(t);
  const lane = (number) => press(page, new RegExp(`^${number} [A-Z]`));
  await press(page, /^Try max-steps=/);
  await lane(1);
  await press(page, "Remove lane 1");
  await lane(1);
  await press(page, "Add a lane");
  assert.match(await settingsOf(figure), /loop=catch-up,unity,godot,catch-up .*max-steps=/);
  await press(page, /^Undo max-steps=/);
  assert.doesNotMatch(await settingsOf(figure), /max-steps/);

  await press(page, "Try clamp=50ms");
  await press(page, "All lanes");
  await enter(page.locator("input[name=clamp]"), "70ms");
  assert.equal(await page.getByRole("button", { name: "Undo" }).count(), 0);
});
