// A figure in play paints only what has changed. Its pixels must be those of a fresh draw of the same moment.
import assert from "node:assert/strict";
import { test } from "node:test";
import { post, SCRIPT, until } from "../helpers/browser.mjs";

/** A clip that cuts a curve shifts the smoothing of its edge: by so much of 255, in so many pixels. */
const MOST_DIFFERENCE = 48;
const MOST_PIXELS = 50;
const REFRESH_EVERY = 240;
const WALL = 'scene="wall" loop="frame,variable,capped,catch-up"';

/** Runs in the page. Animation frames come only when they are asked for. */
function installTools() {
  const waiting = new Map();
  let [requests, now] = [0, 0];
  globalThis.requestAnimationFrame = (callback) => {
    waiting.set(++requests, callback);
    return requests;
  };
  globalThis.cancelAnimationFrame = (request) => waiting.delete(request);
  globalThis.isAnimating = () => waiting.size > 0 && canvas().width > 0;
  globalThis.canvas = () => document.querySelector("loop-lab").shadowRoot.querySelector("canvas");
  globalThis.play = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      const callbacks = [...waiting.values()];
      waiting.clear();
      now += 1000 / 60;
      for (const callback of callbacks) callback(now);
    }
  };
  // Reading a copy leaves the browser no reason to draw the figure's own canvas in another way.
  globalThis.pixels = () => {
    const { width, height } = canvas();
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(canvas(), 0, 0);
    return copy.getImageData(0, 0, width, height).data;
  };
  /** The greatest difference in a channel, and how many pixels differ by as much as the faintest ink does. */
  globalThis.compare = (a, b) => {
    let [most, count] = [a.length === b.length ? 0 : 255, 0];
    for (let i = 0; i < Math.min(a.length, b.length); i += 4) {
      let difference = Math.abs(a[i + 3] - b[i + 3]);
      // Colour counts as far as it is opaque.
      for (let c = i; c < i + 3; c++)
        difference = Math.max(difference, Math.abs(a[c] * a[i + 3] - b[c] * b[i + 3]) / 255);
      most = Math.max(most, difference);
      if (difference > 8) count++;
    }
    return { most, count };
  };
  globalThis.drawnAfresh = () => {
    canvas().width = 0;
    document.fonts.dispatchEvent(new Event("loadingdone"));
    return pixels();
  };
}

async function playing(t, attributes, options = {}) {
  const body = `${SCRIPT}<loop-lab ${attributes}></loop-lab>`;
  const opened = await post(t, body, { ...options, before: (page) => page.addInitScript(installTools) });
  await opened.figure.evaluate(async (element) => {
    await customElements.whenDefined("loop-lab");
    await element.ready;
    element.play();
  });
  await until(() => opened.page.evaluate("isAnimating()"));
  return opened;
}

async function assertFreshAfter(page, frames, what) {
  const { moved, stale } = await page.evaluate((frames) => {
    const before = pixels();
    play(frames);
    const played = pixels();
    return { moved: compare(before, played).most, stale: compare(played, drawnAfresh()) };
  }, frames);
  assert.ok(stale.most <= MOST_DIFFERENCE && stale.count <= MOST_PIXELS, `${what}: ${JSON.stringify(stale)}`);
  return moved;
}

const FIGURES = [
  [WALL, {}],
  [`${WALL} hitch="300ms@500ms" lang="zh" theme="dark"`, { deviceScaleFactor: 1.25 }],
  [`${WALL} style="width:333px; --looplab-background:transparent"`, { deviceScaleFactor: 2 }],
  ['loop="variable,interpolate" panels="stage timeline strip motion"', { deviceScaleFactor: 0.75 }],
  ['loop="variable,catch-up" jitter="30%" panels="frame-times updates lag"', {}],
  ['lesson="tearing" playback="1" panels="stage pipeline"', {}],
  ['scene="race" loop="frame,catch-up"', {}],
  ['scene="jump" loop="variable,catch-up"', {}],
  ['scene="steering" loop="variable,catch-up"', {}],
  ['scene="input" loop="variable,catch-up"', {}],
  ['scene="lifecycle" loop="variable,catch-up"', {}],
  ['scene="crowd" loop="variable,catch-up"', {}],
  ['scene="runner" loop="variable,catch-up"', {}],
  ['scene="camera" loop="variable,interpolate"', { deviceScaleFactor: 1.5 }],
];

for (const [attributes, options] of FIGURES) {
  test(`played, it is as a fresh draw: ${attributes}`, async (t) => {
    const { page } = await playing(t, attributes, { viewport: { width: 816, height: 900 }, ...options });
    const moves = [];
    for (const frames of [7, 41, 53]) moves.push(await assertFreshAfter(page, frames, `after ${frames} frames`));
    assert.ok(Math.max(...moves) > MOST_DIFFERENCE, "the picture never moved");
  });
}

test("it is as a fresh draw after a change of anything around it", async (t) => {
  const { page, figure } = await playing(t, WALL, { viewport: { width: 816, height: 900 } });
  const changes = {
    width: (element) => element.style.setProperty("width", "500px"),
    theme: (element) => element.setAttribute("theme", "dark"),
    language: (element) => element.setAttribute("lang", "zh"),
    colour: (element) => element.style.setProperty("--looplab-text", "orange"),
    panels: (element) => element.setAttribute("panels", "timeline stage"),
    font: (element) => {
      element.style.setProperty("--looplab-font", "serif");
      document.fonts.dispatchEvent(new Event("loadingdone"));
    },
  };
  for (const [what, change] of Object.entries(changes)) {
    await page.evaluate("play(9); globalThis.before = pixels()");
    await figure.evaluate(change);
    await until(() => page.evaluate(`compare(before, pixels()).most > ${MOST_DIFFERENCE}`));
    await assertFreshAfter(page, 9, what);
  }
});

test("a canvas that was lost is painted whole again", async (t) => {
  const { page } = await playing(t, WALL);
  await page.evaluate(() => {
    play(9);
    canvas().getContext("2d").reset();
    canvas().dispatchEvent(new Event("contextrestored"));
  });
  await assertFreshAfter(page, 9, "with an event");
  await page.evaluate("canvas().getContext('2d').reset()");
  await assertFreshAfter(page, REFRESH_EVERY, "with none");
});

test("play leaves alone what has not changed, and a pause paints everything exactly", async (t) => {
  const { page, figure } = await playing(t, WALL);
  const corner = await page.evaluate(() => {
    play(9);
    canvas().getContext("2d").clearRect(0, 0, 2, 2);
    play(9);
    return pixels()[3];
  });
  assert.equal(corner, 0);
  await figure.evaluate((element) => element.pause());
  assert.equal(await page.evaluate("compare(pixels(), drawnAfresh()).most"), 0);
});
