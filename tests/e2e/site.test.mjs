import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { CHROMIUM_ONLY, englishPages, open, report, seek, serve, until, visit } from "./helpers.mjs";

const allPages = () => englishPages().flatMap((path) => [path, `zh/${path}`]);
const fileOf = (path) => `dist/${path.replace(/(^|\/)$/, "$1index.html")}`;

test("every page has its own title and description, a picture, and no address that leads nowhere", () => {
  const [titles, descriptions] = [new Set(), new Set()];
  for (const path of allPages()) {
    const html = readFileSync(fileOf(path), "utf8");
    const meta = (name) => new RegExp(`="${name}" content="([^"]+)"`).exec(html)[1];
    titles.add(/<title>(.+?)<\/title>/.exec(html)[1]);
    descriptions.add(meta("description"));
    assert.equal(/[\u4e00-\u9fff]/.test(meta("og:title") + meta("og:description")), path.startsWith("zh/"), path);
    const local = (address) => fileOf(new URL(address, `http://site/${path}`).pathname.slice(1));
    const picture = readFileSync(local(meta("og:image")));
    assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [1200, 630]);
    for (const [, address] of html.matchAll(/<(?:a|link|img|source|script) [^>]*?(?:href|src|srcset)="([^"]+)"/g)) {
      if (address.startsWith("#")) assert.ok(html.includes(`id="${address.slice(1)}"`), `${path}: ${address}`);
      else
        assert.ok(
          address.startsWith("data:") || (address[0] === "." && existsSync(local(address))),
          `${path}: ${address}`,
        );
    }
  }
  assert.deepEqual([titles.size, descriptions.size], Array(2).fill(allPages().length));
});

test("the site's public address is a build option, and a bad one is refused", CHROMIUM_ONLY, (t) => {
  const build = (LOOPLAB_SITE) =>
    spawnSync("node", ["scripts/task.mjs", "build"], { env: { ...process.env, LOOPLAB_SITE }, encoding: "utf8" });
  assert.match(build("example.org").stderr, /"example.org" is not a site's address/);
  t.after(() => build(""));
  assert.equal(build("https://example.org/lab").status, 0);
  const html = readFileSync("dist/zh/lessons/spiral/index.html", "utf8");
  assert.match(html, /"og:image" content="https:\/\/example.org\/lab\/pictures\/[^"]+\.png"/);
  assert.match(html, /"og:url" content="https:\/\/example.org\/lab\/zh\/lessons\/spiral\/"/);
  assert.match(html, /<script type="module" src="\.\./);
});

test("with no scripts, a page has its prose, its numbers and its pictures", CHROMIUM_ONLY, async (t) => {
  const { url } = await serve(t, {}, { base: "/a/b/" });
  const page = await open(t, `${url}lessons/camera/`, { javaScriptEnabled: false });
  assert.match(await page.locator(".prose").innerText(), /96\.3% of the way.*88\.8%.*86\.5%/s);
  assert.ok(await page.getByRole("img", { name: /Shakes/ }).isVisible());
  assert.equal(await page.getByRole("button").count(), 0);
  await page.getByRole("link", { name: "中文" }).click();
  await page.getByRole("link", { name: "looplab" }).click();
  assert.equal(page.url(), `${url}zh/`);
  const poster = page.locator("#in-between img");
  await poster.scrollIntoViewIfNeeded();
  await until(() => poster.evaluate((image) => image.naturalWidth > 0));
});

for (const width of [360, 700, 1280]) {
  test(`at ${width} px nothing moves as a page's scripts arrive`, CHROMIUM_ONLY, async (t) => {
    for (const path of ["", "zh/", "play/", "lessons/anatomy/", "zh/lessons/lifecycle/", "sandbox/", "lessons/"]) {
      let release;
      const held = new Promise((resolve) => (release = resolve));
      const hold = (request, _, next) => (/\.(js|wasm)$/.test(request.url) ? held.then(next) : next());
      const { url } = await serve(t, { "*": hold });
      const page = await open(t, "about:blank", { viewport: { width, height: 800 } });
      await page.goto(url + path, { waitUntil: "commit" });
      await page.locator("footer").waitFor();
      await until(() => page.evaluate(() => performance.getEntriesByName("first-contentful-paint").length > 0));
      if (path !== "lessons/") assert.equal(await page.locator("loop-lab > svg:visible").count(), 1, path);
      const boxes = () =>
        page.locator("loop-lab").evaluateAll((all) => all.map((each) => [each.offsetTop, each.offsetHeight]));
      const before = await boxes();
      release();
      for (const figure of await page.locator("loop-lab").all()) await report(figure);
      await page.waitForTimeout(400);
      assert.deepEqual(await boxes(), before, path);
      const shifts = await page.evaluate(() => {
        const observer = new PerformanceObserver(() => {});
        observer.observe({ type: "layout-shift", buffered: true });
        return observer
          .takeRecords()
          .flatMap(({ sources }) => sources.map(({ node }) => node?.outerHTML?.slice(0, 80)));
      });
      assert.deepEqual(shifts, [], path);
      await page.close();
    }
  });
}

test("every address of the one-page site still leads to what it did", async (t) => {
  const { url } = await serve(t, {}, { base: "/deep/" });
  const page = await open(t, url);
  const LINK = "#v=1&loop=godot&at=2s&end";
  for (const [old, now] of [
    ["#spiral", "lessons/spiral/"],
    ["index.html#engines", "lessons/engines/"],
    ["#course", "lessons/"],
    ["#sandbox", "sandbox/"],
    ["#your-frames", "your-frames/"],
    ["#embed", "embedding/"],
    ["#which-loop", "#which-loop"],
    ["?lang=zh", "zh/"],
    ["?lang=zh-CN#vsync", "zh/lessons/vsync/"],
    ["?lang=zh#which-loop", "zh/#which-loop"],
    ["?lang=en#constructor", "?lang=en#constructor"],
    ["#v", "sandbox/#v"],
    [`?lang=zh${LINK}`, `zh/sandbox/${LINK}`],
    [`index.html${LINK}`, `sandbox/${LINK}`],
  ]) {
    await page.goto("about:blank");
    await page.evaluate((address) => void setTimeout(() => location.assign(address)), url + old);
    await until(() => page.url() === url + now);
  }
  await until(async () => (await report(page.locator("#sandbox-figure"))).scenario === "loop=godot");
  await page.goto(url);
  await page.evaluate(() => (location.hash = "#beat"));
  await page.locator("#beat").waitFor();
});

test("a Chinese browser is sent to the Chinese pages, and may choose to stay on the English ones", async (t) => {
  const page = await visit(t, "zh/lessons/spiral/", { locale: "zh-CN" });
  await page.getByRole("link", { name: "English" }).click();
  await page.getByRole("link", { name: "Next" }).click();
  await page.getByRole("heading", { name: "One huge dt" }).waitFor();
});

const toChinese = async (page) => {
  await page.waitForFunction(() => customElements.get("loop-lab"));
  await page.getByRole("link", { name: "中文" }).dispatchEvent("click");
  await page.locator("html[lang=zh]").waitFor();
};

test("changing language keeps the place in the story, its answers and its figures", async (t) => {
  const page = await visit(t, "");
  const [step, figure] = [page.locator("#catching-up"), page.locator("#catching-up loop-lab")];
  await report(page.locator("#game"));
  await step.locator(".ask input").last().check();
  await step.getByRole("slider").fill("50");
  await seek(figure, 4321);
  await step.locator("h3").evaluate((heading) => heading.scrollIntoView());
  await page.waitForTimeout(100);
  await page.evaluate(() => scrollBy(0, -10));
  const before = await report(figure);
  await page.locator("#languages.floating a").click();
  await page.locator("html[lang=zh]").waitFor();
  await until(async () => Math.abs((await step.locator("h3").boundingBox()).y - 10) < 2);
  assert.deepEqual(await report(figure), before);
  assert.ok(await step.locator(".ask input").last().isChecked());
  await step.getByText("每秒绘制 30 帧").waitFor();
});

test("changing language keeps the sandbox's run and a loaded capture, and stores neither", async (t) => {
  const sandbox = await visit(t, "sandbox/#v=1&loop=godot&at=2s&end");
  await until(async () => (await report(sandbox.locator("loop-lab"))).scenario === "loop=godot");
  await toChinese(sandbox);
  await until(async () => (await report(sandbox.locator("loop-lab"))).scenario === "loop=godot");

  const page = await visit(t, "your-frames/");
  await page.getByRole("textbox", { name: "Frame times as text" }).fill(`${"16\n".repeat(300)}90\n16`);
  await page.getByRole("button", { name: "Read", exact: true }).click();
  await page.getByRole("button", { name: "Try collision=swept" }).click();
  await page.getByLabel("Replaying frame").fill("7");
  await page.getByLabel("Replaying frame").press("Enter");
  const before = await report(page.locator("#replay"));
  await toChinese(page);
  await page.getByText("孤立的卡顿").waitFor();
  assert.doesNotMatch(await page.locator("#captures h2").first().innerText(), /Pasted/);
  assert.equal(await page.locator("input[type=number]").inputValue(), "7");
  assert.deepEqual(await report(page.locator("#replay")), before);
  const stored = () =>
    new Promise((resolve) => {
      indexedDB.open("looplab").onsuccess = ({ target }) => {
        target.result.transaction("handover").objectStore("handover").count().onsuccess = (done) =>
          resolve(done.target.result);
      };
    });
  assert.equal(await page.evaluate(stored), 0);
});

test("the example post works in Chinese", async (t) => {
  const page = await visit(t, "examples/fix-the-tunnel.html");
  await page.getByRole("link", { name: "中文" }).click();
  await page.getByRole("heading", { name: "穿墙" }).waitFor();
  await report(page.locator("#broken"));
  await page.getByRole("button", { name: "它之后" }).click();
  assert.match(await page.locator("#broken canvas").getAttribute("aria-label"), /穿墙了/);
});
