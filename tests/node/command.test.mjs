// What the command draws and prints.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { lessons, renderSvg, simulate, sweep } from "../../dist/looplab.js";
import { looplab, rendered } from "../helpers/command.mjs";
import { pixelsOf, played, shareUnlike, sizeOf } from "../helpers/pictures.mjs";
import { scratch } from "../helpers/scratch.mjs";

const RUN = "scene=wall loop=variable,catch-up hitch=150ms@900ms duration=1.3s";
const CJK_FONT = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";

test("an SVG is renderSvg's, with every display option, and a label stays text", async (t) => {
  const options = {
    width: 640,
    theme: "dark",
    panels: "stage,lag,timeline",
    verdict: "speed",
    measure: "rates",
    window: "200ms",
  };
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, `${value}`]);
  const svg = String(rendered(t, "a.SVG", RUN, ...flags, "--at", "1.09s", "--labels", "<a>\\, b=1,After"));
  assert.equal(svg, await renderSvg(RUN, { ...options, atMs: 1090, labels: ["<a>, b=1", "After"] }));
  assert.equal(looplab(".", "render", RUN).stdout, await renderSvg(RUN), "without --out it is printed");
  assert.match(svg, />&lt;a&gt;, b=1</);
  await assert.rejects(renderSvg(RUN, { labels: "a" }), /a list of names/);
  assert.match(String(rendered(t, "zh.svg", RUN, "--lang", "zh")), /追赶模式/);
  const link = `https://example.org/#v=3&${RUN.replaceAll(" ", "&")}&panels=stage&labels=A&at=1s&end`;
  assert.equal(
    String(rendered(t, "link.svg", link)),
    await renderSvg(RUN, { panels: "stage", labels: ["A"], atMs: 1000 }),
  );
});

test("a PNG is a PNG, at the size asked for", (t) => {
  const png = rendered(t, "a.png", RUN, "--width", "700");
  const [, , height] = sizeOf(png);
  assert.deepEqual(sizeOf(rendered(t, "b.png", RUN, "--width", "700", "--scale", "2")), ["PNG", 1400, height * 2]);
});

test("a card is 1200 by 630 and filled, for short figures and tall", (t) => {
  for (const args of [
    [RUN, "--panels", "stage"],
    ["loop=frame"],
    ["lesson=hiccup"],
    ["lesson=gpu-bound"],
    ["scene=runner", "--panels", "stage"],
  ]) {
    const png = rendered(t, "card.png", ...args, "--card");
    assert.deepEqual(sizeOf(png), ["PNG", 1200, 630]);
    const [, width, height] = /viewBox="0 0 (\S+) (\S+)"/.exec(rendered(t, "card.svg", ...args, "--card"));
    assert.ok(Math.abs(width / height - 1200 / 630) < 0.01, `${args}`);
    const inked = [];
    pixelsOf(png).forEach((value, i) => {
      if (value < 240) inked.push(Math.floor(i / 4));
    });
    const extent = (places) => places.reduce((a, b) => Math.max(a, b)) - places.reduce((a, b) => Math.min(a, b));
    assert.ok(extent(inked.map((i) => i % 1200)) > 1080 && extent(inked.map((i) => i / 1200)) > 440, `${args}`);
  }
});

test("a GIF plays for as long as the figure would, and ends on the PNG's picture", (t) => {
  const look = [RUN, "--width", "620", "--panels", "stage"];
  const whole = played(rendered(t, "a.gif", ...look, "--playback", "1"));
  assert.ok(Math.abs(whole.playsMs - 1300) <= 40, `${whole.playsMs}`);
  assert.deepEqual([whole.gif.width, whole.gif.loopCount(), Math.min(...whole.delays)], [620, 0, 30]);
  assert.ok(shareUnlike(whole.last, pixelsOf(rendered(t, "a.png", ...look))) < 0.0005);
  assert.ok(shareUnlike(whole.last, pixelsOf(rendered(t, "a.png", ...look, "--at", "0.5s"))) > 0.005);
  const slow = played(rendered(t, "b.gif", ...look, "--at", "1.2s", "--playback", "1/10"));
  assert.ok(Math.abs(slow.playsMs - 1000) <= 100, `${slow.playsMs}`);
});

test("characters that the fonts lack are refused, or drawn from the font given", {
  skip: !existsSync(CJK_FONT) && "needs a CJK font",
}, (t) => {
  const file = join(scratch(t).folder, "a.png");
  assert.match(looplab(".", "render", RUN, "--labels", "之前", "--out", file).stderr, /no "之".*--font/);
  assert.equal(existsSync(file), false);
  assert.notDeepEqual(
    ...["之前", "之后"].map((label) => rendered(t, "a.png", RUN, "--labels", label, "--font", CJK_FONT)),
  );
});

test("a bad request is refused before any file is written", (t) => {
  const { folder } = scratch(t);
  const out = (name) => ["--out", join(folder, name)];
  for (const [args, words] of [
    [["render", RUN, "--scale", "2"], /go with PNG and GIF/],
    [["render", ...out("a.jpg")], /should end in/],
    [["render", ...out("a.txt")], /should end in/],
    [["render", ...out("no/a.png")], /cannot write/],
    [["render", "--at", "soon", ...out("a.png")], /cannot read "soon"/],
    [["render", RUN, "--at", "end", ...out("a.gif")], /over at 1.3 s/],
    [["render", RUN, "--at", "2s", ...out("a.png")], /after the run's end/],
    [["render", "labels=A", ...out("a.png")], /Write --labels/],
    [["run", "https://example.org/#v=1&loop=frame&end"], /not a share link/],
    [["render", "duration=100s", ...out("a.gif")], /too long for a GIF/],
    [["render", "--panels", "code", ...out("a.png")], /none of these is drawn/],
    [["render", "--card", "--width", "900", ...out("a.png")], /does not go with --card/],
    [["render", "--scale", "0", ...out("a.png")], /--scale/],
    [["render", "--lang", "fr", ...out("a.png")], /"fr" is unknown/],
    [["render", "--font", "package.json", ...out("a.png")], /not a TTF/],
    [["render", "--labels", "a,b", ...out("a.png")], /more names than lanes/],
  ]) {
    const { status, stderr } = looplab(".", ...args);
    assert.match(stderr, words);
    assert.deepEqual([status, ["a.png", "a.gif", "a.jpg"].some((name) => existsSync(join(folder, name)))], [1, false]);
  }
});

test("the command lists the lessons, and heads its columns with what differs", async () => {
  const all = await lessons();
  assert.deepEqual(JSON.parse(looplab(".", "lessons", "--json").stdout), all);
  assert.deepEqual(
    looplab(".", "lessons")
      .stdout.trim()
      .split("\n")
      .map((line) => line.split(/ {2,}/)),
    all.map(({ id, title }) => [id, title]),
  );
  const { stdout } = looplab(
    ".",
    "run",
    "loop=catch-up",
    "tick=30Hz,60Hz",
    "render=5ms",
    "hitch=9ms@1s,9ms@2s",
    "change=1s:cpu:50%,25%",
    "2s:cpu:90%",
  );
  assert.match(stdout, /\n\nloop +catch-up +catch-up\ntick +30Hz +60Hz\ncpu from 1s +50% +25%\n-+\nverdict /);
  assert.match(
    looplab(".", "sweep", "tick=30Hz,60Hz", "duration=1s", "--over", "refresh=60,144").stdout,
    /lane 2 \(catch-up, tick=60Hz\)/,
  );
});

test("a sweep keeps a scenario's changes", async () => {
  const [{ lanes }] = await sweep("duration=2s change=1s:render:40ms", { tick: [30] });
  assert.deepEqual(lanes, (await simulate("duration=2s change=1s:render:40ms tick=30")).lanes);
});
