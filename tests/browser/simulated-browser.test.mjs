// Holds the simulated browser against Chromium, by running the same programs in both.
// On a busy machine Chromium is only ever later, so each claim about time is of the least time that it takes.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { simulate } from "../../dist/looplab.js";
import { findChromium } from "../../scripts/browsers.mjs";
import { html, open, serve, until } from "../helpers/browser.mjs";
import { scratch } from "../helpers/scratch.mjs";
import { told } from "../helpers/told.mjs";

/** A page whose `lab.render` keeps the thread busy for `renderMs`. */
const pageOf = (code, renderMs = 0) =>
  html(`<script>
    let tell;
    window.answer = new Promise((resolve) => (tell = resolve));
    const lab = { update() {}, render() { for (const end = performance.now() + ${renderMs}; performance.now() < end; ); } };
    addEventListener("unhandledrejection", (event) => { event.preventDefault(); tell("unhandled"); });
  </script><script>${code}</script>`);

/** Returns what runs a program in Chromium, and gives what it tells. */
async function inChromium(t) {
  const routes = {};
  const [{ url }, page] = await Promise.all([serve(t, routes), open(t, "about:blank")]);
  return async (code, renderMs) => {
    routes["/"] = pageOf(code, renderMs);
    await page.goto(url);
    return page.evaluate(() => window.answer);
  };
}

const SEEN = "const seen = [], note = (what) => () => void seen.push(what), finish = () => tell(seen.join());";
const ORDERS = [
  `for (const type of ["readystatechange", "DOMContentLoaded", "load"])
    for (const [name, target] of Object.entries({ d: document, w: window }))
      target.addEventListener(type, () => seen.push(name + type[0] + document.readyState[0]));
  seen.push(document.readyState); var onpageshow = finish;`,
  `addEventListener("load", () => { seen.push(1); Promise.resolve().then(note("job")); });
  onload = note("dropped"); addEventListener("load", note(3)); onload = note(2); addEventListener("load", finish);`,
  `const [twice, stop] = [note("twice"), new AbortController()];
  addEventListener("x", note("bubble")); addEventListener("x", note("capture"), true);
  document.addEventListener("x", note("once"), { once: true, passive: true });
  document.addEventListener("x", note("aborted"), { signal: stop.signal });
  document.addEventListener("x", twice); document.addEventListener("x", twice); document.addEventListener("x", twice, { capture: true });
  document.addEventListener("x", { name: "object", handleEvent(event) { seen.push(this.name + event.detail); } });
  document.addEventListener("x", function (event) { seen.push(this === document && event.target === document); });
  document.addEventListener("x", null);
  document.dispatchEvent(new CustomEvent("x", { bubbles: true, detail: 1 }));
  stop.abort(); document.removeEventListener("x", twice);
  document.dispatchEvent(new CustomEvent("x", { detail: 2 })); finish();`,
  `const late = note("removed");
  addEventListener("x", () => { removeEventListener("x", late); addEventListener("x", note("added")); });
  addEventListener("x", late); dispatchEvent(new Event("x"));
  addEventListener("y", (event) => { event.stopImmediatePropagation(); event.preventDefault(); });
  addEventListener("y", note("stopped")); seen.push(dispatchEvent(new Event("y", { cancelable: true }))); finish();`,
  `requestAnimationFrame((first) => {
    seen.push("a"); queueMicrotask(note("job")); cancelAnimationFrame(doomed); window.first = first;
    requestAnimationFrame((next) => { seen.push(next > first); finish(); });
  });
  const doomed = requestAnimationFrame(note("cancelled"));
  requestAnimationFrame((same) => seen.push(same === window.first));`,
  `(async () => { await Promise.resolve(); seen.push("await"); })(); (async () => Promise.resolve())().then(note("returned"));
  Promise.resolve().then(note(1)).then(note(2)).then(note(3)).then(note(4)).then(() => setTimeout(finish));
  const promise = Promise.resolve(); seen.push(Promise.resolve(promise) === promise, promise instanceof Promise);`,
  `seen.push(Math.abs(Date.now() - performance.timeOrigin - performance.now()) < 1000);
  requestAnimationFrame((now) => { seen.push(Date.now() - now > 1e12, now <= performance.now()); finish(); });`,
  `let last = performance.now();
  setTimeout(function nest() {
    seen.push(performance.now() - last > 3.7); last = performance.now();
    if (seen.length < 10) setTimeout(nest); else tell(seen.slice(6).join());
  });`,
];

test("events, callbacks and promise jobs come in the same order", async (t) => {
  const run = await inChromium(t);
  for (const code of ORDERS) assert.equal(await told(SEEN + code), await run(SEEN + code), code);
});

const FAIL = "const fail = async () => { await 0; throw new Error(); }, ignore = () => {};";
const REJECTIONS = [
  "Promise.reject(new Error())",
  "Promise.reject().catch(ignore)",
  "new Promise((_, reject) => setTimeout(reject))",
  "new Promise(() => null.x)",
  "new Promise((resolve) => resolve(fail()))",
  "Promise.withResolvers().reject(1)",
  "fail(); try { null.x; } catch {}",
  "fail().then(ignore)",
  "fail().finally(ignore)",
  "fail().then(ignore).catch(ignore)",
  "const p = fail(); p.then(ignore); p.catch(ignore)",
  "const p = fail(); setTimeout(() => p.catch(ignore), 20)",
  "Promise.resolve(fail())",
  "(async () => fail())()",
  "(async () => { return fail(); })().catch(ignore)",
  "(async () => { try { return fail(); } catch {} })()",
  "(async () => { try { await fail(); await Promise.reject(); } catch {} })()",
  "Promise.all([fail(), fail()])",
  "Promise.all([fail(), fail()]).catch(ignore); Promise.allSettled([fail()]); Promise.any([fail(), 1])",
  "(async () => { try { for await (const _ of (async function* () { yield fail(); })()); } catch {} })()",
  "class Own extends Promise {} Own.reject(1)",
  "class Own extends Promise {} (async () => { try { await Own.reject(1); } catch {} })()",
];

test("the same rejections go unhandled", async (t) => {
  const [run, answers] = [await inChromium(t), new Set()];
  for (const rejection of REJECTIONS) {
    const code = `${FAIL} ${rejection}; setTimeout(() => setTimeout(() => setTimeout(tell, 0, "handled")), 30);`;
    const simulated = await simulate("loop=yours", { code: `const tell = () => lab.render(); ${code}` }).then(
      () => "handled",
      (error) => (/nothing handled it/.test(error.message) ? "unhandled" : error.message),
    );
    answers.add(simulated);
    assert.equal(simulated, await run(code), rejection);
  }
  assert.equal(answers.size, 2);
});

test("a missed frame runs at once, with the time of the last refresh", async (t) => {
  const run = await inChromium(t);
  const code = `const frames = [];
    requestAnimationFrame(function frame(timestamp) {
      frames.push([performance.now(), timestamp]); lab.render();
      if (frames.length < 10) return requestAnimationFrame(frame);
      const gaps = (column) => frames.slice(1).map((row, i) => row[column] - frames[i][column]);
      const offBeat = gaps(1).map((ms) => Math.abs(ms * 0.06 - Math.round(ms * 0.06)));
      tell([gaps(0).sort((a, b) => a - b)[2], Math.max(...offBeat) < 0.05]);
    });`;
  for (const renderMs of [18, 20, 25]) {
    const [gapMs, isOnBeat] = await told(code, `render=${renderMs}ms`);
    assert.deepEqual([Math.round(gapMs), isOnBeat], [renderMs, true]);
    await until(async () => {
      const real = await run(code, renderMs);
      return Math.abs(real[0] - gapMs) < 2 && real[1];
    });
  }
});

test("a frame's timestamp can be earlier than the last performance.now()", async (t) => {
  const run = await inChromium(t);
  const first = "const last = performance.now(); requestAnimationFrame((now) => tell(now < last));";
  for (const code of [first, `setTimeout(() => { ${first} }, 110);`]) {
    assert.equal(await told(code), true);
    await until(() => run(code));
  }
});

test("on a busy thread, neither frames nor timers starve the other", async (t) => {
  const run = await inChromium(t);
  const code = `let frames = 0, timers = 0;
    const work = () => { lab.render(); if (frames + timers === 16) tell(Math.min(frames, timers) >= 4); };
    const frame = () => { frames++; requestAnimationFrame(frame); work(); };
    requestAnimationFrame(() => { setInterval(() => { timers++; work(); }, 4); frame(); });`;
  assert.equal(await told(code, "render=20ms"), true);
  await until(() => run(code, 20));
});

/** Playwright keeps its own pages in sight and in focus, so this is a Chromium that it has only joined. */
async function chromiumWithTabs(t) {
  const flags = ["--headless", "--no-sandbox", "--remote-debugging-port=0", `--user-data-dir=${scratch(t).folder}`];
  const offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  const child = spawn(findChromium(), [...flags, ...offline, "about:blank"], { stdio: ["ignore", "ignore", "pipe"] });
  for await (const line of createInterface(child.stderr)) {
    const [address] = /ws:\S+/.exec(line) ?? [];
    if (!address) continue;
    child.stderr.resume();
    const browser = await chromium.connectOverCDP(address, { noDefaults: true });
    const close = async () => {
      await Promise.all([
        once(child, "exit"),
        (await browser.newBrowserCDPSession()).send("Browser.close").catch(() => {}),
      ]);
    };
    return { context: browser.contexts()[0], close };
  }
  assert.fail("Chromium did not start");
}

test("a switch of tab is told in the same way, and leaves the same loops running", async (t) => {
  const code = `let left, isBack, refreshes = 0;
    const chains = { plain: 0, doubled: 0, cancelled: 0 }, requests = {}, seen = [];
    const start = (name) => { requests[name] = requestAnimationFrame(() => {
      if (isBack && refreshes === 3) chains[name]++;
      if (left && document.hidden) seen.push("a frame");
      start(name);
    }); };
    for (const type of ["blur", "focus", "visibilitychange"]) addEventListener(type, () => {
      if (type === "blur") left = true;
      if (!left) return;
      seen.push(type === "visibilitychange" ? document.visibilityState : type + document.hasFocus());
      if (type === "visibilitychange") document.hidden ? cancelAnimationFrame(requests.cancelled) : start("doubled");
      isBack = seen.length === 4;
    });
    requestAnimationFrame(function count() {
      if (isBack && ++refreshes === 5) tell([seen.slice(0, 2), seen.slice(2).sort(), chains.plain, chains.doubled, chains.cancelled]);
      requestAnimationFrame(count);
    });
    ["plain", "doubled", "cancelled"].forEach(start);`;
  const { context, close } = await chromiumWithTabs(t);
  try {
    const [[page], other] = [context.pages(), await context.newPage()];
    await page.bringToFront();
    await until(() => page.evaluate(() => document.hasFocus()));
    await page.goto((await serve(t, { "/": pageOf(code) })).url);
    await until(() => page.evaluate(() => document.hasFocus()));
    await other.bringToFront();
    await until(() => page.evaluate(() => document.hidden));
    await page.bringToFront();
    const real = await page.evaluate(() => window.answer);
    assert.deepEqual(await told(code, "hidden=1s@1s"), real);
    assert.deepEqual(real.slice(2), [1, 2, 0]);
  } finally {
    await close();
  }
});
