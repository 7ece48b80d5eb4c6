// A browser, and servers on loopback, shared by the browser tests.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";
import sirv from "sirv";
import { findChromiumForTests, findFirefox } from "../../scripts/browsers.mjs";

export const inFirefox = process.env.LOOPLAB_BROWSER === "firefox";
/** For a test that needs Chromium's own protocol, or its emulation of touch. */
export const CHROMIUM_ONLY = { skip: inFirefox && "needs Chromium" };

const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

/** Firefox takes the reader's preferences only as it starts, so there is one for each set of them. */
async function newContext({ reducedMotion, colorScheme, ...rest }) {
  const firefoxUserPrefs = inFirefox && {
    "ui.prefersReducedMotion": Number(reducedMotion === "reduce"),
    "layout.css.prefers-color-scheme.content-override": Number(colorScheme !== "dark"),
  };
  const key = JSON.stringify(firefoxUserPrefs);
  if (!browsers.has(key)) {
    const launching = inFirefox
      ? firefox.launch({ channel: "moz-firefox", executablePath: findFirefox(), firefoxUserPrefs })
      : chromium.launch({ executablePath: findChromiumForTests() });
    browsers.set(key, launching);
  }
  const media = inFirefox ? {} : { reducedMotion, colorScheme };
  return (await browsers.get(key)).newContext({ viewport: { width: 1280, height: 720 }, ...media, ...rest });
}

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
  t.after(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}${base}`, requests };
}

/** Opens a page. The test fails if the page throws, or contacts anything but loopback. */
export async function open(t, url, { before, ...options } = {}) {
  const context = await newContext(options);
  context.setDefaultTimeout(30_000);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await before?.(page);
  await page.goto(url);
  return page;
}

/** Opens a page of the site, and waits for its script. */
export async function visit(t, path, options) {
  const page = await open(t, (await serve(t)).url + path, options);
  await page.waitForFunction(() => customElements.get("loop-lab"));
  return page;
}

export const playground = (t, options) => visit(t, "", options);

/** The playground with a figure that ends, and has every control, in place of the first screen's. */
export async function withHiccupFirst(t, options) {
  const page = readFileSync("dist/index.html", "utf8").replace('lesson="throttle"', 'lesson="hiccup"');
  const opened = await open(t, (await serve(t, { "/": page })).url, options);
  await report(opened.locator("#first"));
  return opened;
}

export const report = (figure) =>
  figure.evaluate(async (element) => {
    await customElements.whenDefined("loop-lab");
    await element.ready;
    return element.report();
  });

export const verdicts = async (figure) => (await report(figure)).lanes.map((lane) => lane.verdict);

export const seek = (figure, ms) =>
  figure.evaluate(async (element, ms) => {
    await customElements.whenDefined("loop-lab");
    await element.ready;
    element.pause();
    element.seek(ms);
  }, ms);

/** The canvas as a data URL, once it has been drawn. */
export async function pixels(figure) {
  const canvas = figure.locator("canvas");
  await canvas.scrollIntoViewIfNeeded();
  // A canvas that has just come into view is drawn after the frame that scrolled it.
  await canvas.evaluate(
    () => new Promise((resolve) => new IntersectionObserver(() => setTimeout(resolve, 50)).observe(document.body)),
  );
  await until(() => canvas.evaluate((element) => element.width > 0));
  return canvas.evaluate((element) => element.toDataURL());
}

/** With real keys, because Firefox tells of no change that a script made. */
export async function enter(field, text) {
  await field.selectText();
  await field.pressSequentially(text);
  await field.press("Enter");
}

export async function until(holds) {
  for (let tries = 0; tries < 600; tries++) {
    if (await holds()) return;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  assert.fail(`never came true: ${holds}`);
}

export const overflowsSideways = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

/** The address of every page of the English site. Each has a twin under zh/. */
export const englishPages = () =>
  readdirSync("dist", { recursive: true })
    .filter((file) => file.endsWith(".html") && !/^(zh\/|embed\.html)/.test(file))
    .map((file) => file.replace("index.html", ""));

export const SCRIPT = '<script type="module" src="looplab.js"></script>';
export const html = (body) =>
  `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">${body}`;

/** Opens a post that has `body`, beside the built files. */
export async function post(t, body, { routes, base = "/", ...options } = {}) {
  const server = await serve(t, { [`${base}post`]: html(body), ...routes }, { base });
  const page = await open(t, `${server.url}post`, options);
  return { page, figure: page.locator("loop-lab").first(), requests: server.requests };
}

/** Starts the command's own server, and returns its address. */
export async function serveByCommand(t) {
  const server = spawn(process.execPath, ["dist/cli.js", "--port", "0"]);
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return /http:\S+/.exec(line)[0];
}

export async function downloadOf(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path());
}
