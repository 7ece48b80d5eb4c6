// What an author can make a figure say and do.
import assert from "node:assert/strict";
import { test } from "node:test";
import { simulate } from "../../dist/looplab.js";
import {
  CHROMIUM_ONLY,
  leave,
  ONE_BROWSER,
  pixels,
  post,
  report,
  SCRIPT,
  seek,
  until,
  verdicts,
  visit,
} from "../helpers/browser.mjs";

const RUN = 'scene="wall" loop="variable,catch-up" hitch="150ms@900ms" duration="1.3s"';
const tag = (attributes = "", children = "") => `<loop-lab ${RUN} ${attributes}>${children}</loop-lab>`;
const state = (figure) => figure.evaluate((element) => [element.currentTime, element.paused]);
const alerts = (page) => page.getByRole("alert").allInnerTexts();

test("change scripts a run, on the small core, and is live", async (t) => {
  const script = "0.5s:render:48ms 1s:cpu:50%,25%";
  const { figure, requests } = await post(t, SCRIPT + tag(`change="${script}" at="end"`));
  const lanes = async (change) => (await simulate(`${RUN} change=${change}`)).lanes;
  assert.deepEqual((await report(figure)).lanes, await lanes(script));
  for (const change of ["0.2s:tick:20Hz", ""]) {
    await figure.evaluate((element, value) => element.setAttribute("change", value), change);
    assert.deepEqual((await report(figure)).lanes, await lanes(change));
  }
  assert.deepEqual(requests.slice(1), ["/looplab.js", "/looplab.wasm"]);
});

test("labels name the lanes wherever they are named, as text, and are live", async (t) => {
  const { figure } = await post(
    t,
    SCRIPT + tag('labels="<i>x=1</i>, Triple buffering" panels="stage readouts code" at="end"'),
  );
  await report(figure);
  const names = () => figure.locator("tbody th").allTextContents();
  assert.deepEqual(await names(), ["<i>x=1</i>", "Triple buffering"]);
  assert.match(await figure.locator("canvas").getAttribute("aria-label"), /^<i>x=1<\/i>: Went through the wall/);
  await figure.getByRole("option", { name: "Triple buffering" }).waitFor({ state: "attached" });
  const before = await pixels(figure);
  await figure.evaluate((element) => element.removeAttribute("labels"));
  assert.deepEqual(await names(), ["Variable step", "Catch-up"]);
  assert.notEqual(await pixels(figure), before);
});

test("at opens on a moment, whatever the reader's wish for motion, and is live", async (t) => {
  for (const reducedMotion of ["no-preference", "reduce"]) {
    const { figure } = await post(t, SCRIPT + tag('at="1.09s" verdict="scene"'), { reducedMotion });
    assert.equal((await verdicts(figure))[0], "Went through the wall");
    assert.deepEqual(await state(figure), [1.09, true]);
    await figure.evaluate((element) => element.setAttribute("at", "500 ms"));
    assert.deepEqual(await state(figure), [0.5, true]);
  }
});

const listen = `<script>heard = []; for (const type of ["play", "pause", "ended", "timeupdate"])
  document.addEventListener(type, ({ target }) => heard.push([type, target.currentTime]), true)</script>`;
const heard = (page) =>
  page.evaluate('heard.filter(([type]) => type !== "timeupdate").map(([type]) => type).join(" ")');

test("repeat plays again from at, until it is paused or taken away, and never under reduced motion", async (t) => {
  const body = listen + SCRIPT + tag('at="1.1s" playback="1" repeat');
  const before = (page) => page.clock.install();
  const still = await post(t, body, { before, reducedMotion: "reduce" });
  const { page, figure } = await post(t, body, { before });
  await until(async () => (await heard(page)) === "play pause ended play pause ended");
  assert.ok(await page.evaluate("heard.every(([, time]) => time >= 1.1)"));
  for (const stop of [(element) => element.pause(), (element) => element.removeAttribute("repeat")]) {
    await figure.evaluate(stop);
    await page.evaluate("heard = []");
    await page.clock.runFor(2500);
    assert.equal(await heard(page), "");
    await figure.evaluate((element) => element.play());
    await until(async () => (await heard(page)) === "play pause ended");
  }
  await still.page.clock.runFor(2500);
  assert.equal(await heard(still.page), "");
});

test("it has a media element's time and events", async (t) => {
  const early = '<script>document.querySelector("loop-lab").currentTime = 0.4</script>';
  const { page, figure } = await post(t, listen + tag('paused playback="1"') + early + SCRIPT);
  await report(figure);
  assert.deepEqual([await state(figure), await heard(page)], [[0.4, true], ""]);
  await figure.getByRole("button", { name: "Play", exact: true }).click();
  await until(() => figure.evaluate((element) => element.ended));
  await until(async () => (await heard(page)) === "play pause ended");
  const times = await page.evaluate('heard.filter(([type]) => type === "timeupdate").map(([, time]) => time)');
  assert.ok(
    times.length > 1 && times.every((time, i) => time > (times[i - 1] ?? 0.39)) && times.at(-1) === 1.3,
    `${times}`,
  );
  await figure.evaluate((element) => (element.currentTime = 0.25));
  assert.deepEqual(await page.evaluate("heard.at(-1)"), ["timeupdate", 0.25]);
  assert.equal(await figure.evaluate((element) => element.ended), false);
  await assert.rejects(
    figure.evaluate((element) => (element.currentTime = "soon")),
    /takes seconds/,
  );
});

const NOTES = `<p>poster</p><loop-note at="1s" until="1.2s" lane="2">&lt;b&gt;second ${"and long ".repeat(30)}</loop-note>
  <loop-note at="0.2s">first</loop-note><loop-note at="end">last</loop-note>`;
const CODE = `<loop-code update="2" render="3-4" wait="6"><pre>
<span>(loop</span>
  <b>(up</b>date)
  (clear)
  (draw "&lt;i&gt;")

  (sleep))
</pre></loop-code>`;

test("notes follow the playhead both ways, light their lane, and never move the page", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const routes = { "/looplab.wasm": (_, __, next) => held.then(next) };
  const { page, figure } = await post(t, SCRIPT + tag("paused", NOTES + CODE) + tag('at="1.1s"'), {
    routes,
    viewport: { width: 360, height: 640 },
  });
  await page.waitForFunction(() => customElements.get("loop-lab"));
  const height = () => figure.evaluate((element) => element.offsetHeight);
  const reserved = await height();
  release();
  for (const [ms, wanted] of [
    [1300, "last"],
    [0, ""],
    [200, "first"],
    [1250, ""],
    [999, "first"],
    [1100, "<b>second"],
  ]) {
    await seek(figure, ms);
    await until(
      async () => (await page.locator("loop-note:visible").allTextContents()).join().split(" ")[0] === wanted,
    );
    assert.equal(await height(), reserved);
  }
  const lit = await pixels(figure);
  await page.locator("loop-note[lane]").evaluate((note) => note.removeAttribute("lane"));
  assert.notEqual(await pixels(figure), lit);
  assert.equal(await pixels(figure), await pixels(page.locator("loop-lab").last()));
});

test("an author's listing is marked where its lane is, or where a note says", async (t) => {
  const note = '<loop-note at="1s" lines="1">the top</loop-note>';
  const { page, figure } = await post(
    t,
    `${SCRIPT}<loop-lab loop="capped" fps="50" update="4ms" render="6ms" panels="timeline" paused>${CODE}${note}</loop-lab>`,
  );
  const marked = () => figure.locator(".marked").evaluateAll((bars) => bars.map((bar) => bar.dataset.line).join());
  for (const [ms, lines] of [
    [107, "3,4"],
    [115, "6"],
    [1002, "1"],
    [102, "2"],
  ]) {
    await seek(figure, ms);
    await until(async () => (await marked()) === lines);
  }
  const [bar, word] = await Promise.all(
    [figure.locator(".marked"), page.locator("pre b")].map((each) => each.boundingBox()),
  );
  assert.ok(Math.abs(bar.y - word.y) < 3 && Math.abs(bar.height - word.height) < 4);
  await figure.evaluate((element) => {
    element.setAttribute("playback", "1/50");
    element.play();
  });
  for (const lines of ["3,4", "6", "2"]) await until(async () => (await marked()) === lines);
});

test("cues seek, set, light and show, by pointer and by key, each for its own figure", async (t) => {
  const prose = `<p><loop-cue seek="1.09s">after</loop-cue> <loop-cue set="collision=swept labels=A b, C" seek="end">swept</loop-cue>
    <loop-cue set="gpu=5ms">gpu</loop-cue> <loop-cue light="lane-2">second</loop-cue> <loop-cue for="other" seek="0.3s">other</loop-cue>
    <output><loop-cue show="tunnels">?</loop-cue> <loop-cue show="longestStepMs:2"></loop-cue> <loop-cue show="time"></loop-cue> <loop-cue show="tick:2"></loop-cue></output></p>`;
  const { page, figure } = await post(
    t,
    SCRIPT + tag('paused panels="stage" controls="cost reset"') + prose + tag('id="other" paused'),
  );
  const shows = (text) => until(async () => (await page.locator("output").textContent()) === text);
  await shows("0 0 0 60 Hz");
  await page.getByRole("button", { name: "after" }).press("Enter");
  await shows("1 16.7 1.09 60 Hz");
  const plain = await pixels(figure);
  await page.getByText("second").hover();
  assert.notEqual(await pixels(figure), plain);
  await page.mouse.move(0, 0);
  assert.equal(await pixels(figure), plain);
  await figure.getByRole("slider").fill("50");
  await page.getByRole("button", { name: "swept" }).click();
  await shows("0 16.7 1.3 60 Hz");
  assert.deepEqual(await report(figure), await simulate(`${RUN} collision=swept`));
  assert.match(await figure.locator("canvas").getAttribute("aria-label"), /^A b: /);
  await page.getByRole("button", { name: "gpu" }).press(" ");
  await until(() => figure.evaluate((element) => element.ready.then(() => element.ended)));
  assert.deepEqual(await report(figure), await simulate(`${RUN} gpu=5ms`));
  await figure.getByRole("button", { name: "Reset" }).click();
  assert.doesNotMatch((await report(figure)).scenario, /gpu/);
  await page.getByRole("button", { name: "other" }).click();
  await until(async () => (await state(page.locator("#other")))[0] === 0.3);
  assert.deepEqual(await alerts(page), []);
});

test("a fault in any direction is named in its figure", async (t) => {
  const cases = [
    [tag('at="soon"'), /^at: cannot read "soon"/],
    [tag('at="2s"'), /2s is after the run's end, at 1.3s/],
    [tag("", '<loop-note time="1s"></loop-note>'), /no attribute time. It has: at, until/],
    [tag("", '<loop-note at="1s" until="0.5s"></loop-note>'), /until must be later/],
    [tag("", "<loop-notes></loop-notes>"), /<loop-notes> cannot go in a figure/],
    [tag("", '<loop-code draw="1">a</loop-code>'), /no attribute draw/],
    [`${tag()}<loop-cue sek="1s" class="a" title="b"></loop-cue>`, /no attribute sek/],
    [tag('labels="a,b,c"'), /more names than lanes/],
    [tag('cursor="3"'), /no lane 3/],
    [tag('listing="lua"'), /"lua" is unknown/],
    [tag('change="1s:rendre:5ms"'), /Did you mean render/],
    [tag("", '<loop-note at="x"></loop-note>'), /^<loop-note at>: cannot read "x"/],
    [tag("", '<loop-note lane="3"></loop-note>'), /no lane "3"/],
    [tag("", '<loop-code update="2-9"><pre>a\nb</pre></loop-code>'), /"2-9" is not among the listing's 2 lines/],
    [`${tag()}<loop-cue seek="x"></loop-cue>`, /^<loop-cue seek>: cannot read/],
    [`${tag()}<loop-cue light="lane-3"></loop-cue>`, /no lane 3/],
    [`${tag()}<loop-cue show="tunels"></loop-cue>`, /"tunels" is unknown.*tunnels/],
    [`${tag()}<loop-cue set="onclick=x"></loop-cue>`, /"onclick" is not an attribute/],
  ];
  const { page } = await post(t, SCRIPT + cases.map(([body]) => body).join(""));
  await until(async () => (await alerts(page)).length === cases.length);
  for (const [i, message] of (await alerts(page)).entries()) assert.match(message, cases[i][1]);
});

test("a near miss of any attribute is named, and HTML's own are left alone", async (t) => {
  const { page } = await post(t, SCRIPT);
  await page.waitForFunction(() => customElements.get("loop-lab"));
  const outcomes = (names) =>
    page.evaluate(async (all) => {
      const said = [];
      for (const name of all) {
        const figure = document.createElement("loop-lab");
        figure.setAttribute(name, "1");
        document.body.append(figure);
        said.push(
          await figure.ready.then(
            () => "",
            (error) => /Did you mean ([\w-]+)\?/.exec(error.message)?.[1] ?? error.message,
          ),
        );
        figure.remove();
      }
      return said;
    }, names);
  const known = await page.evaluate(() =>
    customElements.get("loop-lab").observedAttributes.filter((name) => !name.includes("_") && name.length > 2),
  );
  const slips = {
    ...Object.fromEntries(known.map((name) => [name[1] + name[0] + name.slice(2), name])),
    ...{
      secne: "scene",
      lopo: "loop",
      tcik: "tick",
      theem: "theme",
      contols: "controls",
      pannels: "panels",
      pasued: "paused",
    },
    ...{ "tick-rate": "tick", tickrate: "tick", "render-cost": "render", label: "labels", maxsteps: "max-steps" },
  };
  assert.deepEqual(await outcomes(Object.keys(slips)), Object.values(slips));
  const harmless =
    `name id class style title role slot part is dir tabindex inert width height alt src loading type value for rel
    autoplay muted poster preload controlslist frameborder allow sandbox itemprop translate key ref data-tick aria-label onplay x-data v-cloak`.split(
      /\s+/,
    );
  assert.deepEqual(
    await outcomes(harmless),
    harmless.map(() => ""),
  );
});

test("the course's words are cues", async (t) => {
  const page = await visit(t, "lessons/tunnelling/");
  const figure = page.locator("loop-lab");
  for (const [name, tunnels] of [
    ["in front of the wall", 0],
    ["behind it", 1],
  ]) {
    await page.getByRole("button", { name }).click();
    await until(async () => (await state(figure))[1] && (await report(figure)).lanes[0].tunnels === tunnels);
    assert.equal((await report(figure)).lanes[0].longestStepMs > 150, tunnels === 1);
  }
});

test("each example in the gallery works when copied, and says what its run shows", ONE_BROWSER, async (t) => {
  for (const path of ["zh/embedding/", "embedding/"]) {
    const gallery = await visit(t, path);
    const snippets = await gallery.locator(".example .snippet").allTextContents();
    assert.ok(snippets.length >= 6);
    const { page } = await post(t, SCRIPT + snippets.join(""));
    for (const each of [gallery, page]) for (const figure of await each.locator("loop-lab").all()) await report(figure);
    assert.deepEqual([await alerts(gallery), await alerts(page)], [[], []]);
    await leave(gallery);
    if (path.startsWith("zh")) continue;
    const [, moment, noted, , driven] = await page.locator("loop-lab").all();
    assert.deepEqual(await verdicts(moment), ["Went through the wall"]);
    for (const [ms, wanted] of [
      [1999, ["Keeps time", "Keeps time"]],
      [3000, ["Runs too slow", "Catches up"]],
      [6000, ["Runs too slow", "Catches up"]],
    ]) {
      await seek(noted, ms);
      assert.deepEqual(await verdicts(noted), wanted);
    }
    await page.getByRole("button", { name: "after it" }).click();
    await until(async () => (await page.locator("loop-cue[show]").textContent()) === "161");
    assert.equal((await report(driven)).lanes[0].tunnels, 1);
  }
});

test("a figure that is out of view is drawn for the printer", CHROMIUM_ONLY, async (t) => {
  const { page, figure } = await post(t, `${SCRIPT}<div style="height:3000px"></div>${tag('at="end"')}`);
  await report(figure);
  await page.evaluate(() =>
    addEventListener(
      "beforeprint",
      () => (globalThis.printed = document.querySelector("loop-lab").shadowRoot.querySelector("canvas").toDataURL()),
    ),
  );
  await page.pdf();
  assert.equal(await figure.locator("canvas").evaluate((canvas) => canvas.width), 0);
  assert.equal(await page.evaluate("printed"), await pixels(figure));
});
