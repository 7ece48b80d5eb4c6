// What goes wrong in a post that was not written around the figure: its colours, its highlighter, its slips and its phones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { post, report, SCRIPT, seek, until } from "../helpers/browser.mjs";

const RUN = 'scene="wall" loop="variable,catch-up" hitch="150ms@900ms" duration="1.3s" paused';
const tag = (attributes, children = "") => `<loop-lab ${RUN} ${attributes}>${children}</loop-lab>\n`;
const alerts = async (page) => (await page.getByRole("alert").allInnerTexts()).join("\n");
const untilSaid = (page, pattern) => until(async () => pattern.test(await alerts(page)));

/** How far apart in lightness the listing's text and what is behind it are, from 0 to 1. */
const contrastOf = (figure) =>
  figure.evaluate((element) => {
    const [code, seat] = [element.querySelector("pre"), element.shadowRoot.querySelector(".loop-code")];
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    const lightness = (...colours) => {
      for (const fillStyle of colours) Object.assign(context, { fillStyle }).fillRect(0, 0, 1, 1);
      return context.getImageData(0, 0, 1, 1).data[1] / 255;
    };
    const behind = [seat.parentElement, seat, code].map((part) => getComputedStyle(part).backgroundColor);
    return Math.abs(lightness(...behind) - lightness(getComputedStyle(code).color));
  });

test("a listing can be read whatever the colours of the post and of the reader", async (t) => {
  const styles = [
    "pre{background:#f6f8fa}",
    "pre{color:#24292e}",
    "body{background:#111;color:#eee} pre{background:#222}",
    "body{background:#111;color:#eee}",
    "pre{background:#272822;color:#f8f8f2}",
    ":root{color-scheme:light dark} pre{background:#eee}",
    "pre{background:#0001}",
  ];
  const figures = ["light", "dark"].map((theme) =>
    tag(`theme="${theme}" panels="stage" controls="none"`, "<loop-code><pre>a()</pre></loop-code>"),
  );
  const { page } = await post(t, `${SCRIPT}<style></style>${figures.join("")}`, { colorScheme: "dark" });
  for (const css of styles) {
    // A post changes its colours under a figure that stands still.
    await page.locator("style").evaluate((sheet, text) => (sheet.textContent = text), css);
    for (const figure of await page.locator("loop-lab").all())
      await until(async () => (await contrastOf(figure)) > 0.6);
  }
});

test("code in a note can be read on a light post in the dark", async (t) => {
  const html = `<style>code{background:#f3f3f3}</style>${tag("", "<loop-note>One <code>step</code></loop-note>")}`;
  const { page } = await post(t, SCRIPT + html, { colorScheme: "dark" });
  await until(() => page.locator("code").evaluate((code) => getComputedStyle(code).color === "rgb(0, 0, 0)"));
});

test("a listing's lines are found as each highlighter writes them, also on a scaled slide", async (t) => {
  const CODE = ["while running:", "  update()", "", "  draw()"];
  const each = (write, between = "") => CODE.map(write).join(between);
  const shapes = {
    "a div a line": `<pre><code>${each((line) => `<div>${line}</div>`)}</code></pre>`,
    "a div and a br": `<pre><code>${each((line) => `<div><span>${line}</span><br></div>`)}</code></pre>`,
    "divs and line breaks": `<pre>${each((line) => `<div>${line || "\n"}</div>`, "\n")}</pre>`,
    "a gutter in each": `<pre>${each((line, i) => `<div style="display:flex"><div>${i + 1}</div><div>${line}</div></div>`)}</pre>`,
    "a column of numbers": `<div style="display:flex"><div>${each((_, i) => `<div>${i + 1}</div>`)}</div><div>${each((line) => `<div>${line}<br></div>`)}</div></div>`,
    "a table": `<table>${each((line, i) => `<tr><td>${i + 1}</td><td>${line}</td></tr>`)}</table>`,
    "a grid of spans": `<pre><code style="display:grid">${each((line) => `<span>${line}</span>`)}</code></pre>`,
    "blocks that end in a break": `<pre>${each((line) => `<span style="display:flex"><span>${line}\n</span></span>`)}</pre>`,
  };
  const listing = (html) => `<loop-note lines="4"></loop-note><loop-code>${html}</loop-code>`;
  const tags = Object.entries(shapes).map(([name, html]) => tag(`title="${name}" panels="stage"`, listing(html)));
  const { page } = await post(t, `${SCRIPT}<div style="transform:scale(0.7)">${tags.join("")}</div>`);
  for (const name of Object.keys(shapes)) {
    const figure = page.getByTitle(name);
    await figure.locator(".marked").waitFor();
    const miss = await figure.evaluate((element) => {
      const line = new Range();
      line.selectNode(document.evaluate(".//text()[contains(., 'draw')]", element, null, 9).singleNodeValue);
      const [text, bar] = [
        line.getClientRects()[0],
        element.shadowRoot.querySelector(".marked").getBoundingClientRect(),
      ];
      return Math.max(Math.abs(text.top - bar.top), Math.abs(text.bottom - bar.bottom));
    });
    assert.ok(miss < 3, `${name}: ${miss} px`);
  }
  assert.equal(await alerts(page), "");
});

test("each mistake is named, and the other notes and cues go on working", async (t) => {
  const notes = `<loop-note>First.</loop-note><loop-note at="1.o5s">Lost.</loop-note>
    <loop-note at="1.1s" lane="9">Last.</loop-note>`;
  const cues = `<p><loop-cue show="tunels">?</loop-cue> <loop-cue for="nobody" seek="0.2s">stray</loop-cue>
    <loop-cue set="tick=0Hz">refused</loop-cue> <loop-cue set="tick=10Hz" seek="end">coarse</loop-cue>
    <loop-cue show="tick:2" id="tick">?</loop-cue></p>`;
  const { page, figure } = await post(t, SCRIPT + tag('framerate="30" step="20ms" colour="red"', notes) + cues);
  const mistakes = [
    /1\.o5s/,
    /no lane "9"/,
    /"tunels"/,
    /id "nobody"/,
    /"framerate".* fps\?/,
    /"step".* tick\?/,
    /"colour".* does nothing/,
  ];
  for (const mistake of mistakes) await untilSaid(page, mistake);
  await page.getByText("First.").waitFor();
  await page.getByText("stray").click();
  await page.getByText("refused").click();
  await untilSaid(page, /out of range/);
  assert.equal(await figure.evaluate((element) => element.currentTime), 0);
  await page.getByText("coarse").click();
  await page.getByText("Last.").waitFor();
  await until(async () => (await page.locator("#tick").innerText()) === "10 Hz");
  for (const mistake of mistakes) assert.match(await alerts(page), mistake);
  await page.getByText("Lost.").evaluate((note) => note.setAttribute("at", "1.05s"));
  await until(async () => !/1\.o5s/.test(await alerts(page)));
});

test("a self-closed tag is named, and what it took in is still shown", async (t) => {
  const posts = [
    [`<loop-lab ${RUN} /><p>The rest.</p>`, "loop-lab"],
    [`<p><loop-lab ${RUN} /> The rest.</p>`, "loop-lab"],
    [`${tag("")}<p><loop-cue seek="1s" /> here. The rest.</p>`, "loop-cue"],
    [`${tag("")}<p><loop-cue show="frames" /> frames. The rest.</p>`, "loop-cue"],
    [`${tag("", '<loop-note /><loop-note at="1s">Later.</loop-note>')}<p>The rest.</p>`, "loop-note"],
  ];
  for (const [html, name] of posts) {
    const { page } = await post(t, `${SCRIPT}<main>${html}</main>`);
    await untilSaid(page, new RegExp(`[Cc]lose it with </${name}>`));
    await until(async () => (await page.locator("main").innerText()).includes("The rest."));
  }
});

test("tags that are rightly written draw no remark", async (t) => {
  const html = `<figure><loop-lab ${RUN} width="600" x-data markdown="1"><img alt="" src="data:,"><p>It needs JavaScript.</p></loop-lab></figure>
    <div>${tag("", "<p>It needs JavaScript.</p>")}</div>
    <div><loop-lab ${RUN}><noscript>It needs JavaScript.</noscript><loop-note at="2s">Late.</loop-note></loop-lab></div>
    <p><loop-cue set="duration=3s, loop=variable,catch-up,capped">More</loop-cue> <loop-cue show="tunnels:3">?</loop-cue></p>
    <table><tr><td><loop-cue show="verdict">Went through the wall</loop-cue></td><td><loop-cue show="time"> … </loop-cue></td></tr></table>`;
  const { page } = await post(t, SCRIPT + html);
  await until(async () => (await page.locator("td").last().innerText()).trim() === "0");
  assert.equal(await alerts(page), "");
});

test("on a phone, a cue leaves the note, the picture and its value in view", async (t) => {
  const text = `<p>Stop <loop-cue seek="1.09s">after the hitch</loop-cue>. The longest step is
    <loop-cue show="longestStepMs">…</loop-cue> ms. More follows.</p>`;
  const gap = (px) => `<div style="height:${px}px"></div>`;
  for (const [panels, between] of [
    ["stage", 0],
    ["stage timeline code", 0],
    ["stage", 900],
  ]) {
    const figureTag = tag(`panels="${panels}"`, '<loop-note at="1.07s">Through.</loop-note>');
    const phone = { viewport: { width: 360, height: 640 } };
    const { page, figure } = await post(t, SCRIPT + gap(700) + figureTag + gap(between) + text + gap(700), phone);
    await seek(figure, 0);
    const cue = page.getByRole("button", { name: "after the hitch" });
    await cue.evaluate((element) => element.scrollIntoView({ block: "start" }));
    await cue.click();
    const step = Math.round((await report(figure)).lanes[0].longestStepMs);
    const isInView = async (locator) =>
      (await Promise.all((await locator.all()).map((each) => each.boundingBox()))).some(
        (box) => box && box.y > -1 && box.y + box.height < 641,
      );
    await until(() => isInView(page.getByText(`longest step is ${step} ms`)));
    assert.ok(await isInView(page.getByText("Through.")), panels);
    assert.ok(await isInView(figure.locator(".sheet canvas")), panels);
    const back = page.getByRole("button", { name: "Back to the text" });
    assert.equal(await back.isVisible(), panels !== "stage" || between > 0);
    if (between === 0) continue;
    await back.click();
    await back.waitFor({ state: "detached" });
    assert.ok(await isInView(cue));
  }
});
