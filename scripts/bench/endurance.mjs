// Whether a figure gets dearer, or larger, the longer it lives.
import { FIGURE, median, open, SCRIPT } from "./browser.mjs";

/** @typedef {import("./browser.mjs").Result} Result */
/** @typedef {Awaited<ReturnType<typeof open>>} Tab */

/** The JavaScript heap wobbles by about this many MB from one collection to the next. */
const HEAP_NOISE = 0.25;

/**
 * Runs every frame up to `minutes`, as playing would, without waiting for them.
 * @param {Tab} tab
 * @param {number} minutes
 */
const playTo = (tab, minutes) =>
  tab.page.evaluate(`{
    const figure = document.querySelector("loop-lab");
    for (let ms = globalThis.played ?? 0; ms <= ${minutes * 60_000}; ms += 1000) figure.seek(globalThis.played = ms);
  }`);

/**
 * The median time of an action, in ms.
 * @param {Tab} tab
 * @param {string} action Sees `figure`, and `i`, the number of the round.
 */
async function timeOf(tab, action) {
  const times = await tab.page.evaluate(`Array.from({ length: 41 }, (_, i) => {
    const [figure, start] = [document.querySelector("loop-lab"), performance.now()];
    ${action};
    return performance.now() - start;
  })`);
  return median(/** @type {number[]} */ (times));
}

/**
 * @param {string} measure
 * @param {{ wasm: number, heap: number }} early
 * @param {{ wasm: number, heap: number }} late
 * @returns {Result}
 */
function growth(measure, early, late) {
  const result = `wasm ${late.wasm.toFixed(2)} / ${early.wasm.toFixed(2)} MB, heap ${late.heap.toFixed(2)} / ${early.heap.toFixed(2)} MB`;
  return [measure, result, "no growth", late.wasm <= early.wasm && late.heap <= early.heap + HEAP_NOISE];
}

/** @returns {Promise<Result[]>} */
export async function costAfterAnHour() {
  const costs = [];
  for (const minutes of [1, 60]) {
    const tab = await open(SCRIPT + FIGURE);
    await playTo(tab, minutes);
    await tab.page.waitForTimeout(2000);
    const frame = await tab.scriptMs();
    const slider = await timeOf(
      tab,
      `const input = figure.shadowRoot.querySelector(".setting input"); input.value = 11 + (i % 2); input.dispatchEvent(new Event("input"))`,
    );
    costs.push([frame, slider, await timeOf(tab, "figure.seek(played - 500 * i)")]);
    await tab.page.close();
  }
  const [early = [], late = []] = costs;
  return ["A host frame", "A slider move", "A seek backwards"].map((name, i) => {
    const [before = 0, after = 0] = [early[i], late[i]];
    return [
      `${name}, after 60 minutes / after 1`,
      `${after.toFixed(2)} / ${before.toFixed(2)} ms = ${(after / before).toFixed(2)}x`,
      "<= 2x",
      after <= before * 2,
    ];
  });
}

/** @returns {Promise<Result[]>} */
export async function memoryGrowth() {
  const playing = await open(SCRIPT + FIGURE);
  // Until it has been drawn, the memory that drawing needs would count as later growth.
  await playing.page.waitForFunction("callbacks > 10", undefined, { polling: 50 });
  await playTo(playing, 6);
  const afterSix = await playing.memory();
  await playTo(playing, 60);
  const overTime = growth("Memory, after 60 minutes / after 6", afterSix, await playing.memory());
  await playing.page.close();

  const churning = await open(`${SCRIPT}${FIGURE}<div id="box"></div>`);
  // The wasm's memory is a high-water mark. Holding each batch to its end keeps the collector's timing out of it.
  const addAndRemove100 = async () => {
    await churning.page.evaluate(`(async () => {
      const removed = [];
      for (let i = 0; i < 100; i++) {
        box.innerHTML = ${JSON.stringify(FIGURE)};
        await box.firstChild.ready;
        box.firstChild.seek(2000);
        do await new Promise(requestAnimationFrame);
        while (box.firstChild.shadowRoot.querySelector("canvas").width === 0);
        removed.push(box.firstChild);
        box.replaceChildren();
      }
      return removed.length;
    })()`);
    return churning.memory();
  };
  await churning.page.evaluate("document.querySelector('loop-lab').remove()");
  const afterHundred = await addAndRemove100();
  let afterThousand = afterHundred;
  for (let batch = 1; batch < 10; batch++) afterThousand = await addAndRemove100();
  await churning.page.close();
  return [overTime, growth("Memory, after 1,000 figures came and went / after 100", afterHundred, afterThousand)];
}
