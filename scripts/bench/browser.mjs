// Pages to measure, in a real browser, served on loopback.
import { createServer } from "node:http";
import compression from "@polka/compression";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { findChromium } from "../browsers.mjs";

/** One line of the table: what was measured, the result, the target, and whether it holds. */
/** @typedef {[measure: string, result: string, target: string, holds: boolean]} Result */

const files = sirv("dist", { dev: true });
let body = "";
const compress = compression({ mimes: /text|javascript|xml|wasm/ });
const server = createServer((request, response) =>
  compress(request, response, () => {
    if (request.url === "/bench")
      response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html>${body}`);
    else files(request, response);
  }),
);
await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
export const browser = await chromium.launch({ executablePath: findChromium() });

export const SCRIPT = '<script type="module" src="looplab.js"></script>';
export const SCENARIO = 'scene="wall" loop="frame,variable,capped,catch-up"';
export const FIGURE = `<loop-lab ${SCENARIO} controls="cost play step scrub playback" style="width:900px"></loop-lab>`;

/** Counts animation callbacks, and keeps hold of the wasm's memory. */
const SPY = `
  globalThis.callbacks = 0;
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (callback) => request((time) => { callbacks++; callback(time); });
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => { const made = await instantiate(...args); globalThis.wasmMemory = made.exports.memory; return made; };`;

/**
 * The address of a page of the site, given as a path, or of a page made of some HTML.
 * @param {string} source
 */
export function addressOf(source) {
  if (source.startsWith("/")) return origin + source;
  body = source;
  return `${origin}/bench`;
}

/** @param {string} source As for `addressOf`. */
export async function open(source) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(SPY);
  await page.goto(addressOf(source));
  await page.waitForFunction("!document.querySelector('loop-lab:not(:defined)')");
  await page.evaluate("Promise.all([...document.querySelectorAll('loop-lab')].map((figure) => figure.ready))");
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  /** @param {string} name */
  const metric = async (name) =>
    (await session.send("Performance.getMetrics")).metrics.find((each) => each.name === name)?.value ?? 0;
  return {
    page,
    session,
    /** @returns {Promise<number>} */
    callbacks: () => page.evaluate("callbacks"),
    /** The script time in ms for each animation callback, over a few seconds. */
    async scriptMs(seconds = 5) {
      const [time, count] = [await metric("ScriptDuration"), await this.callbacks()];
      await page.waitForTimeout(seconds * 1000);
      return (1000 * ((await metric("ScriptDuration")) - time)) / ((await this.callbacks()) - count);
    },
    /** In MB, after collecting garbage and letting finalizers run. */
    async memory() {
      for (let pass = 0; pass < 3; pass++) {
        await session.send("HeapProfiler.collectGarbage");
        await page.waitForTimeout(100);
      }
      return {
        wasm: Number(await page.evaluate("wasmMemory.buffer.byteLength")) / 1e6,
        heap: (await metric("JSHeapUsedSize")) / 1e6,
      };
    },
  };
}

export async function close() {
  await browser.close();
  server.close();
}

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
