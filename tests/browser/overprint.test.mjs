// No two texts of a figure intersect, on its canvas or in its HTML.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lessons } from "../../dist/looplab.js";
import { presentationOf, readStory } from "../../scripts/lessons.mjs";
import { open, serve } from "../helpers/browser.mjs";

const PAGE = '<!doctype html><body style="margin:0"><script type="module" src="/looplab.js"></script>';
const EXTRAS = [
  ...readStory()
    .filter((step) => step.scenario)
    .map((step) => ({
      ...Object.fromEntries(step.scenario.split(" ").map((pair) => pair.split("="))),
      ...presentationOf(step),
    })),
  {
    scene: "runner",
    loop: "variable,interpolate",
    cpu: "12%",
    "press-every": "700ms",
    input: "flag",
    panels: "stage strip motion",
    measure: "latency",
    controls: "loop:1 loop:2 press throttle hitch play reset failure",
  },
  { scene: "wall", loop: "variable,capped,catch-up,unity", hitch: "150ms@900ms", panels: "stage timeline readouts" },
  {
    loop: "catch-up,unity,capped,variable",
    gpu: "0.1ms,40ms,off,7ms",
    present: "mailbox,relaxed,auto,immediate",
    vsync: "off,2,on,off",
    vrr: "off,30Hz,off,48Hz",
    wait: "off,gpu,off,display",
    buffers: "2,4,2,2",
    hitch: "90ms@250ms",
    actions: "press@1s",
    panels: "stage pipeline timeline strip",
  },
  { loop: "frame,catch-up", update: "0.01ms,40ms", render: "0.01ms", tick: "5Hz,1000Hz", panels: "stage readouts lag" },
];

/** Runs in the page. Returns every pair of texts that intersect, and every text that is cut off. */
async function overprints({ attributes, width, lang, font }) {
  const figure = document.createElement("loop-lab");
  for (const [name, value] of Object.entries({ ...attributes, lang, paused: "" })) figure.setAttribute(name, value);
  // Only places are read, so the browser is spared painting it.
  figure.style.cssText = `opacity:0;width:${width}px;--looplab-font:"${font}"`;
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  let drawn = [];
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...area) {
      drawn = [];
      clearRect.apply(this, area);
    },
    fillText(text, x, y, room) {
      const { width, actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = this.measureText(text);
      const taken = Math.min(width, room);
      const left = x - taken * { left: 0, center: 0.5, right: 1 }[this.textAlign];
      drawn.push({ text, left, right: left + taken, top: y - above, bottom: y + below, squeeze: taken / width });
      fillText.call(this, text, x, y, room);
    },
  });
  document.body.replaceChildren(figure);
  await figure.ready;
  while (drawn.length === 0) await new Promise(requestAnimationFrame);

  const faults = new Set();
  const check = (boxes) => {
    const overlap = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 0.5;
    for (const [i, a] of boxes.entries()) {
      if (a.squeeze < 0.6) faults.add(`"${a.text}" is squeezed or cut to ${a.squeeze.toFixed(2)}`);
      if (a.left < -0.5 || a.right > width + 0.5) faults.add(`"${a.text}" leaves the figure`);
      for (const b of boxes.slice(0, i))
        if (overlap(a, b, "left", "right") && overlap(a, b, "top", "bottom")) faults.add(`"${a.text}" on "${b.text}"`);
    }
  };
  const inHtml = () =>
    [...figure.shadowRoot.querySelectorAll("td, th, .name, .value, small, button, .time")].flatMap((element) => {
      if (!element.offsetHeight) return [];
      const range = document.createRange();
      range.selectNodeContents(element);
      const isClipped = getComputedStyle(element).overflow === "hidden";
      const cell = element.getBoundingClientRect();
      return [...range.getClientRects()].map(({ left, right, top, bottom, height, width }) => ({
        text: element.textContent,
        left: isClipped ? Math.max(left, cell.left) : left,
        right: isClipped ? Math.min(right, cell.right) : right,
        // A line's box is taller than its letters.
        top: top + height / 5,
        bottom: bottom - height / 5,
        squeeze: isClipped && !element.matches("tbody th") && width > cell.width + 0.5 ? 0 : 1,
      }));
    });
  const [, amount = 9, unit] = /duration=([\d.]+)(m?s)/.exec(figure.report().scenario) ?? [];
  for (const share of [0.07, 0.2, 0.35, 0.5, 0.65, 0.75, 0.85, 1]) {
    figure.seek(share * amount * (unit === "ms" ? 1 : 1000));
    while (figure.seeking) await new Promise(requestAnimationFrame);
    check(drawn);
    check(inHtml());
    // From halfway on, the figure also has to say that it has changed.
    if (share === 0.5 && width !== 390) figure.setAttribute("cpu", "35%");
  }
  Object.assign(CanvasRenderingContext2D.prototype, { fillText, clearRect });
  return [...faults];
}

const hasFont = (font) => {
  const context = document.createElement("canvas").getContext("2d");
  const widthIn = (family) => Object.assign(context, { font: `20px ${family}` }).measureText("illumination").width;
  return widthIn(`"${font}", monospace`) !== widthIn("monospace");
};

for (const font of ["DejaVu Sans", "Liberation Sans Narrow"]) {
  for (const lang of ["en", "zh"]) {
    test(`nothing overprints in ${font}, in ${lang}`, async (t) => {
      const page = await open(t, (await serve(t, { "/": PAGE })).url, { viewport: { width: 1300, height: 1600 } });
      if (!(await page.evaluate(hasFont, font))) return t.skip(`${font} is not installed`);
      await page.evaluate(() => customElements.whenDefined("loop-lab"));
      const faults = [];
      for (const attributes of [...(await lessons()).map(({ id }) => ({ lesson: id })), ...EXTRAS]) {
        for (const width of [320, 390, 700, 1280]) {
          const found = await page.evaluate(overprints, { attributes, width, lang, font });
          faults.push(...found.map((fault) => `${attributes.lesson ?? attributes.loop} at ${width}: ${fault}`));
        }
      }
      assert.deepEqual(faults, []);
    });
  }
}
