// How soon a visitor on a slow line and a slow phone sees something move.
import { addressOf, browser, median, SCRIPT } from "./browser.mjs";

const ROUNDS = 5;
const LINE = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
/** @param {string} lang */
const embedded = (lang) => `${SCRIPT}<loop-lab lesson="throttle" lang="${lang}"></loop-lab>`;
/** Each page, and the embedded figure that it is held against. */
const PAGES = [
  { name: "front page", source: "/", baseline: embedded("en") },
  { name: "a lesson", source: "/lessons/tunnelling/", baseline: embedded("en") },
  { name: "front page in Chinese", source: "/zh/", baseline: embedded("zh") },
];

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
  /** @type {import("./browser.mjs").Result[]} */
  const results = [];
  let worstShift = 0;
  for (const { name, source, baseline } of PAGES) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++)
      rounds.push({ page: await load(source), figure: await load(baseline) });
    const moving = median(rounds.map(({ page }) => page.moving)) / 1000;
    const painted = median(rounds.map(({ page }) => page.painted)) / 1000;
    const alone = median(rounds.map(({ figure }) => figure.moving)) / 1000;
    worstShift = Math.max(worstShift, ...rounds.map(({ page }) => page.shifted));
    results.push([
      `First moving picture, ${name} / embedded figure`,
      `${moving.toFixed(2)} / ${alone.toFixed(2)} s = ${(moving / alone).toFixed(2)}x; poster at ${painted.toFixed(2)} s`,
      "<= 1.25x",
      moving <= alone * 1.25,
    ]);
  }
  return [
    ...results,
    ["Layout shift in any of those loads", String(Number(worstShift.toPrecision(2))), "0", worstShift === 0],
  ];
}
