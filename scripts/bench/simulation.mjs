// The core's speed, under Node.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { runInThisContext } from "node:vm";
import { median } from "./browser.mjs";

const HOUR_MS = 3_600_000;

/** @param {() => unknown} runAnHour */
async function timesRealTime(runAnHour) {
  const times = [];
  for (let round = 0; round < 9; round++) {
    const start = performance.now();
    await runAnHour();
    times.push(performance.now() - start);
  }
  return Math.round(HOUR_MS / median(times));
}

function mainLoopForAnHour() {
  /** @type {(timestamp: number) => void} */
  let callback = () => {};
  const window = {
    requestAnimationFrame: (/** @type {typeof callback} */ next) => (callback = next),
    cancelAnimationFrame() {},
  };
  /** @type {{ exports: any }} */
  const module = { exports: {} };
  runInThisContext(`(window, module) => {${readFileSync("node_modules/mainloop.js/build/mainloop.min.js", "utf8")}\n}`)(
    window,
    module,
  );
  const ball = { x: 0 };
  module.exports.setUpdate((/** @type {number} */ dt) => (ball.x += dt * 0.48)).start();
  for (let now = 0; now < HOUR_MS; now += 11) callback(now);
  return ball.x;
}

/** @returns {Promise<import("./browser.mjs").Result[]>} */
export async function simulationSpeed() {
  const { simulate } = await import(pathToFileURL("dist/looplab.js").href);
  const ours = await timesRealTime(() => simulate("loop=catch-up tick=60Hz duration=3600s"));
  const bare = await timesRealTime(mainLoopForAnHour);
  const result = `${ours.toLocaleString("en")}x (MainLoop.js alone: ${bare.toLocaleString("en")}x)`;
  return [["`simulate`, one catch-up lane at 60 Hz, against real time", result, ">= 10,000x", ours >= 10_000]];
}
