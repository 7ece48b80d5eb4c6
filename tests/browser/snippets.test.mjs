// What the Share dialog offers, pasted exactly as it stands into a post on another origin.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import {
  allowAnyOrigin,
  downloadOf,
  enter,
  html,
  open,
  openSite,
  overflowsSideways,
  pixels,
  report,
  seek,
  serve,
  until,
  verdicts,
  visit,
} from "../helpers/browser.mjs";
import { serveByCommand } from "../helpers/command.mjs";
import { scratch } from "../helpers/scratch.mjs";
import { seeded } from "../helpers/seeded.mjs";

async function share(page, choices = {}) {
  await page
    .getByRole("button", { name: /^(Share|分享)$/ })
    .first()
    .click();
  for (const [name, label] of Object.entries(choices))
    await page.getByRole("combobox", { name }).selectOption({ label });
  const read = async () => {
    const [link, tag, iframe] = await page
      .locator("dialog textarea")
      .evaluateAll((all) => all.map((area) => area.value));
    return { link, tag, iframe };
  };
  return { ...(await read()), read };
}

async function paste(t, snippet, options) {
  const { url } = await serve(
    t,
    { "/": html(`<meta charset="utf-8"><body style="margin:8px">${snippet}`) },
    { folder: scratch(t).folder },
  );
  const page = await open(t, url, options);
  const figure = (snippet.includes("<iframe") ? page.frameLocator("iframe") : page).locator("loop-lab[controls]");
  return { page, figure };
}

/** All that a reader has of a figure, with the picture drawn at one width. */
async function seen(figure) {
  await report(figure);
  await figure.evaluate((element) => (element.style.width = "700px"));
  await until(() =>
    figure.evaluate((element) => !element.seeking && element.shadowRoot.querySelector("canvas").offsetWidth === 698),
  );
  const hasCode = (await figure.locator(".code").count()) > 0;
  return {
    report: await report(figure),
    picture: await pixels(figure),
    time: await figure.evaluate((element) => [element.currentTime, element.paused]),
    speed: await figure.locator("select.playback").inputValue(),
    code: hasCode && [
      await figure.locator("[aria-current=step]").textContent(),
      await figure.locator(".variables").textContent(),
    ],
  };
}

const EDITS = [
  (figure, random) => figure.getByRole("slider", { name: "Frame cost" }).fill(String(Math.ceil(random() * 60))),
  (figure) => figure.getByRole("button", { name: "Cause a hitch" }).click(),
  (figure, random) => seek(figure, random() * 2500),
  (figure, random) => figure.evaluate((element, by) => (element.currentTime += by), random()),
  (figure, random) =>
    enter(figure.page().getByRole("textbox", { name: "CPU speed" }), `${Math.ceil(20 + random() * 80)}%`),
  (figure, random) =>
    enter(figure.page().getByRole("textbox", { name: "Tick rate" }), `${Math.ceil(10 + random() * 99)}`),
  (figure, random) =>
    figure
      .page()
      .getByRole("button", { name: random() < 0.5 ? "All lanes" : /^3 / })
      .click(),
  (figure, random) => figure.locator("select.playback").selectOption({ index: Math.floor(random() * 5) }),
  (figure) => figure.locator("button.play").click(),
  async (figure, random) => {
    if ((await figure.locator(".code").count()) === 0) await figure.getByRole("button", { name: "Show code" }).click();
    await figure.getByRole("combobox", { name: "Lane whose code" }).selectOption(String(Math.floor(random() * 3)));
    if (random() < 0.5) await figure.getByRole("tab", { name: "C#" }).click();
    for (let steps = random() * 6; steps > 0; steps--)
      await figure.getByRole("button", { name: "Forward: Line" }).click();
  },
];

test("after any edits, the link, the tag and the iframe each give the author's report and picture", async (t) => {
  let changed = 0;
  for (let seed = 1; seed <= 10; seed++) {
    await t.test(`seed ${seed}`, async (t) => {
      const site = (await serve(t, { "*": allowAnyOrigin })).url;
      const random = seeded(seed * 7919);
      const start = seed % 2 ? "" : "#v=1&scene=wall&loop=variable,frame,catch-up&duration=3s&at=400ms&end";
      const page = await openSite(t, `${site}sandbox/${start}`);
      const figure = page.locator("#sandbox-figure");
      await report(figure);
      for (let i = 0; i < 9; i++) await EDITS[Math.floor(random() * EDITS.length)](figure, random);
      if (seed % 3 === 0) await EDITS.at(-1)(figure, random);
      const { read } = await share(page);
      if (random() < 0.5) await page.getByRole("textbox", { name: "Lane names" }).fill('<b>"A" & 50%, 之后\\, x=1');
      const { link, tag, iframe } = await read();
      await page.getByRole("button", { name: "Close" }).click();
      await page.mouse.move(0, 0);
      changed += Number(tag.includes("change="));
      const wanted = await seen(figure);
      assert.deepEqual(await seen((await open(t, link)).locator("#sandbox-figure")), wanted, link);
      for (const snippet of [tag, iframe])
        assert.deepEqual(await seen((await paste(t, snippet)).figure), wanted, snippet);
    });
  }
  assert.ok(changed >= 5, `only ${changed} runs had a change`);
});

test("a lesson's own controls, speed and language go along, and so does the chosen theme", async (t) => {
  const page = await openSite(t, `${await serveByCommand(t)}zh/lessons/tunnelling/`);
  const figure = page.locator("loop-lab");
  await figure.evaluate((element) => element.setAttribute("playback", "1/4"));
  await seek(figure, 1000);
  const names = (within) => within.locator("fieldset :is(button, .name)").allTextContents();
  const own = await names(figure);
  const { link, tag, iframe } = await share(page, { 主题: "深色" });
  assert.ok(tag.length < 500 && tag.includes('playback="1/4"'), tag);
  for (const snippet of [tag, iframe]) {
    const { figure: pasted } = await paste(t, snippet);
    await report(pasted);
    assert.deepEqual(await names(pasted), own);
    assert.equal(await pasted.locator(".frame").getAttribute("data-theme"), "dark");
  }
  const sandbox = (await open(t, link)).locator("#sandbox-figure");
  await until(async () => (await names(sandbox)).filter((name) => own.includes(name)).length === own.length);
  assert.equal(await sandbox.locator("select.playback").inputValue(), "0.25");
  const english = await share(
    await visit(t, "lessons/tunnelling/").then((lesson) => report(lesson.locator("loop-lab")).then(() => lesson)),
  );
  assert.equal(await (await open(t, english.link, { locale: "zh-CN" })).locator("html").getAttribute("lang"), "en");
});

test("from the start, both play to the author's verdicts, and fit every width, poster and all", async (t) => {
  const page = await openSite(t, `${await serveByCommand(t)}lessons/tunnelling/`);
  await seek(page.locator("loop-lab"), 1300);
  const { read } = await share(page, { Opens: "From the start", Controls: "Playback, hitch, cost and code" });
  await page.getByRole("checkbox", { name: "poster" }).check();
  const { tag, iframe } = await read();
  for (const snippet of [tag, iframe]) {
    const { figure } = await paste(t, snippet);
    await figure.getByRole("button", { name: "Pause" }).waitFor();
    await figure.getByRole("button", { name: "Replay" }).waitFor();
    assert.deepEqual(await verdicts(figure), await verdicts(page.locator("loop-lab")));
  }
  const framed = await paste(t, iframe);
  await report(framed.figure);
  for (const width of [320, 360, 390, 500, 615, 620, 700, 780, 1280]) {
    await framed.page.setViewportSize({ width, height: 800 });
    await until(() => framed.figure.evaluate((_, wanted) => innerWidth === wanted, width - 16));
    const spare = await framed.figure.evaluate((element) => innerHeight - element.getBoundingClientRect().bottom);
    assert.ok(spare >= 0 && spare < 130, `${spare} px spare at ${width}`);
  }
  const short = await paste(t, iframe.replace(/ style="height[^"]+"/, "").replace(/height="\d+"/, 'height="300"'));
  await report(short.figure);
  assert.ok(
    await short.figure.locator("button.play").evaluate((play) => play.getBoundingClientRect().bottom <= innerHeight),
  );
  const plain = await paste(t, tag, { javaScriptEnabled: false, viewport: { width: 390, height: 800 } });
  assert.ok((await plain.page.getByRole("img", { name: /Went through the wall/ }).boundingBox()).width <= 374);
  assert.equal(await overflowsSideways((await paste(t, tag, { viewport: { width: 390, height: 800 } })).page), false);
});

test("Copied goes when the text changes", async (t) => {
  const page = await visit(t, "sandbox/", { permissions: ["clipboard-write"] });
  await report(page.locator("loop-lab"));
  await share(page);
  for (const name of ["Copy: Link", "Copy: Tag"]) await page.getByRole("button", { name }).click();
  await until(async () => (await page.getByText("Copied").count()) === 2);
  await page.getByRole("combobox", { name: "Theme" }).selectOption("dark");
  assert.equal(await page.getByText("Copied").count(), 1);
});

const hasHugo = spawnSync("hugo", ["version"]).status === 0;

test("the Hugo recipe works, with the files and the tag that the dialog gives", {
  skip: !hasHugo && "needs hugo",
}, async (t) => {
  const page = await visit(t, "lessons/tunnelling/");
  await seek(page.locator("loop-lab"), 1300);
  const { tag, iframe } = await share(page, { Files: "On mine, in /looplab/" });
  const archive = unzipSync(await downloadOf(page, page.getByRole("link", { name: "Download the files" })));
  const manual = readFileSync("docs/embedding.md", "utf8");
  const [, config] = /```toml.*?\n(.*?)```/s.exec(manual);
  const [, directed] = /````markdown\n(.*?)````/s.exec(manual);
  const blog = scratch(t);
  const files = {
    "hugo.toml": config,
    "layouts/_default/single.html": html('<meta charset="utf-8">{{ .Content }}'),
    "content/post.md": `---\ntitle: Post\n---\n\nSome *prose*.\n\n${tag}\n\n${iframe}\n\n${directed}\n`,
    ...Object.fromEntries(
      Object.entries(archive)
        .filter(([name]) => !name.endsWith("/"))
        .map(([name, bytes]) => [`static/${name}`, bytes]),
    ),
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(blog.folder, name)), { recursive: true });
    blog.write(name, content);
  }
  execFileSync("hugo", ["--quiet"], { cwd: blog.folder });
  const post = await open(t, `${(await serve(t, {}, { folder: join(blog.folder, "public") })).url}post/`, {
    viewport: { width: 900, height: 2400 },
  });
  const [pasted, own] = await post.locator("loop-lab").all();
  for (const figure of [pasted, post.frameLocator("iframe").locator("loop-lab[controls]")])
    assert.deepEqual(await report(figure), await report(page.locator("loop-lab")));
  await pasted.getByRole("button", { name: "Show code" }).click();
  await pasted.getByText("x += speed * dt").waitFor();
  await seek(own, 2);
  const [mark, line] = [own.locator(".marked"), own.locator("pre").getByText("update", { exact: false }).last()];
  await until(async () => Math.abs((await mark.boundingBox()).y - (await line.boundingBox()).y) < 4);
  assert.deepEqual(await post.getByRole("alert").allInnerTexts(), []);
});
