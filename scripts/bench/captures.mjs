// Loading a large capture on the page.
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { open } from "./browser.mjs";

/**
 * Rows as wide as PresentMon's.
 * @param {string} path
 * @param {number} frames
 */
function writeCapture(path, frames) {
  const others = Array.from({ length: 9 }, (_, i) => `Other${i}`);
  writeFileSync(path, `Application,ProcessID,SwapChainAddress,MsBetweenPresents,${others}\n`);
  const row = (/** @type {unknown} */ _, /** @type {number} */ i) =>
    `game.exe,1234,0x0000019D7EF5E390,${(i === 5000 ? 80 : 8 + Math.sin(i) / 4).toFixed(14)},${others.map(() => "1.23450000000000")}\n`;
  const batch = Array.from({ length: 10_000 }, row).join("");
  for (let written = 0; written < frames; written += 10_000) appendFileSync(path, batch);
}

/** @returns {Promise<import("./browser.mjs").Result[]>} */
export async function captureLoading() {
  const folder = mkdtempSync(join(tmpdir(), "looplab-bench-"));
  /** @type {import("./browser.mjs").Result[]} */
  const results = [];
  let smaller = { seconds: Number.POSITIVE_INFINITY, grew: Number.POSITIVE_INFINITY };
  for (const frames of [100_000, 1_000_000]) {
    const path = join(folder, `${frames}.csv`);
    writeCapture(path, frames);
    const tab = await open("/your-frames/");
    await tab.page.locator(".drop").scrollIntoViewIfNeeded();
    const before = await tab.memory();
    await tab.page.evaluate(
      `longest = 0; { let last = performance.now(); setInterval(() => { longest = Math.max(longest, -last + (last = performance.now())); }, 4); }`,
    );
    const start = performance.now();
    await tab.page.locator("input[type=file]").setInputFiles(path);
    await tab.page.waitForFunction("document.querySelector('.findings li')", undefined, {
      polling: 20,
      timeout: 120_000,
    });
    const seconds = (performance.now() - start) / 1000;
    await tab.page.waitForTimeout(100);
    const longest = Number(await tab.page.evaluate("longest"));
    const after = await tab.memory();
    const grew = after.wasm + after.heap - before.wasm - before.heap;
    const measure = `Loading ${frames.toLocaleString("en")} frames (${Math.round(statSync(path).size / 1e6)} MB)`;
    results.push([
      measure,
      `${seconds.toFixed(1)} s, +${grew.toFixed(0)} MB, longest pause ${longest.toFixed(0)} ms`,
      "linear",
      seconds <= smaller.seconds * 12 && grew <= smaller.grew * 12,
    ]);
    smaller = { seconds, grew };
    await tab.page.close();
  }
  rmSync(folder, { recursive: true });
  return results;
}
