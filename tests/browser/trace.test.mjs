// A trace that Chromium records now, so that a change in its events is noticed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readCapture } from "../../dist/looplab.js";
import { CHROMIUM_ONLY, open, serve } from "../helpers/browser.mjs";

const STALL_MS = 400;

/** Paints 60 frames, and blocks in the middle one. */
async function animate(stallMs) {
  const context = document.querySelector("canvas").getContext("2d");
  for (let frame = 0; frame < 60; frame++) {
    await new Promise(requestAnimationFrame);
    context.fillStyle = `hsl(${frame * 6} 80% 50%)`;
    context.fillRect(0, 0, 100, 100);
    const end = performance.now() + (frame === 30 ? stallMs : 0);
    while (performance.now() < end);
  }
}

test("a real trace gives the gaps between the page's frames, and its stall", CHROMIUM_ONLY, async (t) => {
  const page = await open(t, (await serve(t, { "/": "<!doctype html><canvas></canvas>" })).url);
  const browser = page.context().browser();
  await browser.startTracing(page);
  await page.evaluate(animate, STALL_MS);
  const trace = await browser.stopTracing();

  const { traceEvents } = JSON.parse(trace);
  const { pid } = traceEvents.find(({ name }) => name === "FireAnimationFrame");
  const draws = traceEvents.filter((event) => event.name === "DrawFrame" && event.pid === pid);
  const moments = draws.map(({ ts }) => ts).sort((a, b) => a - b);
  const gaps = moments.slice(1).map((ts, i) => (ts - moments[i]) / 1000);

  const { format, stream, frameMs, sampled, presenting } = await readCapture(trace);
  assert.deepEqual([format, sampled, presenting], ["Chrome trace", false, null]);
  assert.match(stream, new RegExp(`^Renderer ${pid}\\b`));
  assert.deepEqual(frameMs, gaps);
  // A busy machine may draw the frame before the stall late, and so shorten the gap.
  assert.ok(Math.max(...frameMs) > STALL_MS / 2, `${frameMs}`);
  assert.deepEqual((await readCapture(JSON.stringify(traceEvents.toReversed()))).frameMs, gaps);
});
