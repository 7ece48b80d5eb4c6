// Pages and figures in a browser, and servers on loopback, for the browser tests.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import sirv from "sirv";
import { borrowTab, inFirefox, PATIENCE_MS, returnTab } from "./tabs.mjs";

/** For a test that needs Chromium's own protocol, or its emulation of touch. */
export const CHROMIUM_ONLY = { skip: inFirefox && "needs Chromium" };

/** For a slow test of what the core computes, which the golden run shows to be the same in Firefox. */
export const ONE_BROWSER = { skip: inFirefox && "tested in Chromium" };

/** Serves `folder` under `base`. `routes` maps a path to HTML, or to a handler that may call `next`. */
export async function serve(t, routes = {}, { folder = "dist", base = "/" } = {}) {
  const files = sirv(folder, { dev: true });
  const requests = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    requests.push(pathname);
    const next = () => {
      if (!pathname.startsWith(base)) return response.writeHead(404).end();
      request.url = pathname.slice(base.length - 1);
      files(request, response);
    };
    const route = routes[pathname] ?? routes["*"];
    if (typeof route === "string") response.writeHead(200, { "content-type": "text/html;charset=utf-8" }).end(route);
    else if (route) route(request, response, next);
    else next();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  // It keeps its port until the process ends, so that no later test has the same origin.
  server.unref().on("connection", (socket) => socket.unref());
  t.after(() => server.closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}${base}`, requests };
}

/** A route for a site whose files are used from other origins. */
export const allowAnyOrigin = (_, response, next) => response.setHeader("access-control-allow-origin", "*") && next();

const leaving = new WeakMap();

/** Opens a page. The test fails if the page throws, or contacts anything but loopback. */
export async function open(t, url, { before, ...options } = {}) {
  const tab = await borrowTab(options);
  const { page } = tab;
  const faults = [];
  const listeners = Object.entries({
    pageerror: (error) => faults.push(error.stack ?? error.message),
    request: (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()),
  });
  for (const [event, listener] of listeners) page.on(event, listener);
  let isOpen = true;
  const close = async () => {
    if (!isOpen) return;
    isOpen = false;
    await returnTab(tab);
    for (const [event, listener] of listeners) page.off(event, listener);
  };
  leaving.set(page, close);
  t.after(async () => {
    await close();
    assert.deepEqual(faults, []);
  });
  tab.isAltered = before !== undefined;
  await before?.(page);
  await page.goto(url);
  return page;
}

/** Ends the use of a page before its test ends, so that its figures do not play on while the next is tested. */
export const leave = (page) => leaving.get(page)();

/**
 * Opens a page of the site, and waits for its script. Its figures draw and take input as ever, but their canvases are
 * transparent: putting them on a screen is half the cost of playing. To test what is on the screen, use `open`.
 */
export async function openSite(t, url, options) {
  const page = await open(t, url, options);
  await page.waitForFunction(() => {
    if (!customElements.get("loop-lab")) return false;
    document.head.insertAdjacentHTML("beforeend", "<style>loop-lab::part(canvas) { opacity: 0 }</style>");
    return true;
  });
  return page;
}

export const visit = async (t, path, options) => openSite(t, (await serve(t)).url + path, options);

export const playground = (t, options) => visit(t, "", options);

/** The playground with a figure that ends, and has every control, in place of the first screen's. */
export async function withHiccupFirst(t, options) {
  const page = readFileSync("dist/index.html", "utf8").replace('lesson="throttle"', 'lesson="hiccup"');
  const opened = await openSite(t, (await serve(t, { "/": page })).url, options);
  await report(opened.locator("#first"));
  return opened;
}

/**
 * As `locator.evaluate`, for a function that may safely run twice. That takes a dozen messages to wait for the element
 * and get a handle on it, so it is used only if the element is not there yet, or to report an error.
 */
async function ask(locator, question, given) {
  const ofOnly = new Function("all", "given", `return all.length === 1 && Promise.all([(${question})(all[0], given)])`);
  const answers = await locator.evaluateAll(ofOnly, given).catch(() => false);
  return answers ? answers[0] : locator.evaluate(question, given);
}

export const report = (figure) =>
  ask(figure, async (element) => {
    await customElements.whenDefined("loop-lab");
    await element.ready;
    return element.report();
  });

export const verdicts = async (figure) => (await report(figure)).lanes.map((lane) => lane.verdict);

export const seek = (figure, ms) =>
  ask(
    figure,
    async (element, ms) => {
      await customElements.whenDefined("loop-lab");
      await element.ready;
      element.pause();
      element.seek(ms);
    },
    ms,
  );

/** Waits until a figure has reached the moment that it was sent to. */
export const settled = (figure) => until(() => ask(figure, (element) => !element.seeking));

/** Waits for animation frames of the document that a locator is in. */
export const afterFrames = (locator, count) =>
  ask(
    locator,
    async (_, count) => {
      for (let left = count; left > 0; left--) await new Promise(requestAnimationFrame);
    },
    count,
  );

/** The canvas as a data URL, once it has been drawn. */
export async function pixels(figure) {
  const canvas = figure.locator("canvas");
  await canvas.scrollIntoViewIfNeeded();
  // A figure hears that it has come into view after the frame that scrolled it, and may draw in the next.
  await afterFrames(canvas, 3);
  return until(() => ask(canvas, (element) => element.width > 0 && element.toDataURL()));
}

/** With real keys, because Firefox tells of no change that a script made. */
export async function enter(field, text) {
  await field.selectText();
  await field.pressSequentially(text);
  await field.press("Enter");
}

/** Returns the first answer that is truthy. */
export async function until(holds) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
    const answer = await holds();
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  assert.fail(`never came true: ${holds}`);
}

export const overflowsSideways = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

export const SCRIPT = '<script type="module" src="looplab.js"></script>';
export const html = (body) =>
  `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">${body}`;

/** Opens a post that has `body`, beside the built files. */
export async function post(t, body, { routes, base = "/", ...options } = {}) {
  const server = await serve(t, { [`${base}post`]: html(body), ...routes }, { base });
  const page = await open(t, `${server.url}post`, options);
  return { page, figure: page.locator("loop-lab").first(), requests: server.requests };
}

export async function downloadOf(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path());
}
