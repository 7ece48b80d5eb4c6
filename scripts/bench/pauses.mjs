// How long the page is held while a long seek is worked through.
import { median, open, SCRIPT } from "./browser.mjs";

/** Times every animation callback. */
const WATCH = `
  globalThis.tasks = [];
  { const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = (callback) => request((time) => {
      const start = performance.now();
      callback(time);
      tasks.push(performance.now() - start);
    }); }`;

const SEEKS = {
  "14 million updates at one instant": {
    attributes: 'loop="catch-up,catch-up,catch-up,catch-up" tick="1000Hz" update="0ms" hitch="3600s@1s"',
    ms: 3_602_000,
  },
  "10 million frames": { attributes: 'loop="frame" update="0ms" render="0.01ms"', ms: 100_000 },
  "an hour of four lanes, with the code open": {
    attributes: 'scene="wall" loop="frame,variable,capped,catch-up" panels="stage timeline code"',
    ms: 3_600_000,
  },
};

/** @returns {Promise<import("./browser.mjs").Result[]>} */
export async function longestPauses() {
  /** @type {import("./browser.mjs").Result[]} */
  const results = [];
  for (const [name, { attributes, ms }] of Object.entries(SEEKS)) {
    const { page } = await open(`${SCRIPT}<loop-lab ${attributes} paused></loop-lab>`);
    await page.evaluate(`${WATCH}
      figure = document.querySelector("loop-lab");
      began = performance.now();
      figure.seek(${ms});
      tasks.push(performance.now() - began);`);
    await page.waitForFunction("!figure.seeking", undefined, { polling: 50, timeout: 120_000 });
    /** @type {[number[], number]} */
    const [tasks, total] = await page.evaluate("[tasks, performance.now() - began]");
    await page.close();
    const longest = Math.max(...tasks);
    const result = `${median(tasks).toFixed(0)} ms, at most ${longest.toFixed(0)} ms, for ${(total / 1000).toFixed(1)} s`;
    results.push([`A task in a seek through ${name}`, result, "<= 50 ms", longest <= 50]);
  }
  return results;
}
