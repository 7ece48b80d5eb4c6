import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { englishStrings } from "../../scripts/strings.mjs";
import { open, playground, report, seek, serve, until, verdicts } from "./helpers.mjs";

for (const file of readdirSync("www/lang")) {
  test(`${file} has every string and no other, each with its numbers and marks`, () => {
    const { words } = JSON.parse(readFileSync(`www/lang/${file}`, "utf8"));
    const english = englishStrings();
    assert.deepEqual(
      english.filter((text) => !words[text]),
      [],
      "missing",
    );
    assert.deepEqual(
      Object.keys(words).filter((text) => !english.includes(text)),
      [],
      "no longer used",
    );
    const slots = (text) => [...new Set(text.match(/\{\d+\}|\]\(.+?\)|`.+?`/g))].sort();
    for (const text of english) assert.deepEqual(slots(words[text]), slots(text), text);
  });
}

test("a Chinese browser gets the whole page in Chinese, marked as model-translated", async (t) => {
  const page = await playground(t, { locale: "zh-CN" });
  const first = page.locator("#first");
  await seek(first, 1300);
  assert.match(await first.locator("canvas").getAttribute("aria-label"), /固定帧率模式.*跑得太慢.*追赶模式.*穿墙了/s);
  assert.equal((await verdicts(first))[1], "Catches up", "reports stay in English for programs");
  assert.ok(await page.getByText("model-translated").isVisible());
  await page.getByRole("button", { name: "试用生成的样例" }).click();
  await page.getByText("孤立的卡顿").waitFor();
  const sentences = await page
    .getByText(/\b[a-z]+ [a-z]+ [a-z]+\b/)
    .filter({ visible: true })
    .allInnerTexts();
  assert.deepEqual(
    sentences.filter((text) => !text.includes("<script")),
    [],
  );
});

test("the switch changes the language and keeps the sandbox's run", async (t) => {
  const page = await playground(t, {}, "#v=1&loop=godot&at=2s&end");
  await page.getByRole("link", { name: "中文" }).click();
  await page.getByRole("heading", { name: "沙盒" }).waitFor();
  await until(async () => (await report(page.locator("#sandbox-figure"))).scenario === "loop=godot");
  assert.equal(await page.locator("html").getAttribute("lang"), "zh");
});

test("figures on one page keep their own languages, and a translation loads only when used", async (t) => {
  const body =
    '<html lang="en"><script type="module" src="looplab.js"></script><loop-lab paused></loop-lab><loop-lab paused></loop-lab>';
  const { url, requests } = await serve(t, { "/post": body });
  const [english, chinese] = await (await open(t, `${url}post`, { locale: "zh-CN" })).locator("loop-lab").all();
  await report(chinese);
  assert.ok(!requests.includes("/looplab-zh.js"));
  await chinese.evaluate((element) => element.setAttribute("lang", "zh-Hans"));
  await chinese.getByRole("button", { name: "播放" }).waitFor();
  for (const figure of [chinese, english]) await seek(figure, 1000);
  assert.match(await english.locator("canvas").getAttribute("aria-label"), /^Catch-up/);
  assert.match(await chinese.locator("canvas").getAttribute("aria-label"), /^追赶模式/);
});
