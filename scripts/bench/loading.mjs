// How soon a visitor on a slow line and a slow phone sees something move.
import { addressOf, browser, median, SCRIPT } from "./browser.mjs";

const ROUNDS = 5;
const LINE = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
const EMBEDDED = `${SCRIPT}<loop-lab lesson="throttle"></loop-lab>`;

/** Notes the animation frame after the first in which a canvas is drawn, when that drawing is on screen. */
const SPY = `
  globalThis.shifted = 0;
  new PerformanceObserver((list) => list.getEntries().forEach((shift) => (shifted += shift.value)))
    .observe({ type: "layout-shift", buffered: true });
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (...args) {
    CanvasRenderingContext2D.prototype.fillText = fillText;
    requestAnimationFrame(() => (globalThis.movingAt = performance.now()));
    fillText.apply(this, args);
  };`;

/**
 * @param {string} source
 * @returns {Promise<{ moving: number, painted: number, shifted: number }>}
 */
async function load(source) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", LINE);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript(SPY);
  await page.goto(addressOf(source), { waitUntil: "commit" });
  // Asking sooner or more often would itself take the page's time.
  await page.waitForTimeout(4000);
  await page.waitForFunction("globalThis.movingAt", undefined, { polling: 500 });
  const times = await page.evaluate(
    "({ moving: movingAt, shifted, painted: performance.getEntriesByName('first-contentful-paint')[0].startTime })",
  );
  await page.close();
  return times;
}

/** @returns {Promise<import("./browser.mjs").Result[]>} */
export async function pageLoad() {
  const pages = { "front page": "/", "Chinese front page": "/zh/", "a lesson": "/lessons/tunnelling/" };
  const sources = [EMBEDDED, ...Object.values(pages)];
  /** @type {Awaited<ReturnType<typeof load>>[][]} */
  const loads = sources.map(() => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [i, source] of sources.entries()) loads[i]?.push(await load(source));
  /** @type {(place: number, name: "moving" | "painted") => number} */
  const seconds = (place, name) => median(loads[place]?.map((each) => each[name]) ?? []) / 1000;
  const embedded = seconds(0, "moving");
  const worstShift = Math.max(...loads.slice(1).flatMap((all) => all.map((each) => each.shifted)));
  return [
    ...Object.keys(pages).map((name, i) => {
      const moving = seconds(i + 1, "moving");
      const ratio = `${moving.toFixed(2)} / ${embedded.toFixed(2)} s = ${(moving / embedded).toFixed(2)}x`;
      return /** @type {import("./browser.mjs").Result} */ ([
        `First moving picture, ${name} / embedded figure`,
        `${ratio}; poster at ${seconds(i + 1, "painted").toFixed(2)} s`,
        "<= 1.25x",
        moving <= embedded * 1.25,
      ]);
    }),
    ["Layout shift in any of those loads", String(Number(worstShift.toPrecision(2))), "0", worstShift === 0],
  ];
}
