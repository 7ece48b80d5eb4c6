// Lends browser tabs to tests. Opening a tab costs more than most tests do, so one that is given back is lent again.
// Each tab has a context of its own, and each test's server is a new origin, so no test meets another's storage.
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";
import { findFirefox, findHeadlessChromium } from "../../scripts/browsers.mjs";

export const inFirefox = process.env.LOOPLAB_BROWSER === "firefox";

/** Long enough for a busy machine. It only turns a wait that would never end into a failure. */
export const PATIENCE_MS = 90_000;

/** What these methods do outlasts a navigation, so a tab that has met one is not lent again. */
const lastingMethods = (context, page) => [
  [page, ["addInitScript", "emulateMedia", "exposeFunction", "route", "setViewportSize"]],
  [page.mouse, ["down"]],
  [page.clock, ["install"]],
  [context, ["addInitScript", "grantPermissions", "newCDPSession", "route", "setOffline"]],
];

/** Left to itself, Firefox starts a process for each page, and records and paints much that no test looks at. */
const LEAN_FIREFOX = {
  channel: "moz-firefox",
  args: ["--kiosk"],
  firefoxUserPrefs: {
    "fission.autostart": false,
    "dom.ipc.processCount": 1,
    "dom.ipc.keepProcessesAlive.web": 1,
    "dom.ipc.processPrelaunch.enabled": false,
    "browser.cache.disk.enable": false,
    "browser.sessionhistory.max_total_viewers": 0,
    "places.history.enabled": false,
    "javascript.options.asyncstack": false,
  },
};

const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

/** Firefox takes the reader's preferences only as it starts, so there is one for each set of them. */
async function newContext({ reducedMotion, colorScheme, ...rest }) {
  const firefoxUserPrefs = inFirefox && {
    ...LEAN_FIREFOX.firefoxUserPrefs,
    "ui.prefersReducedMotion": Number(reducedMotion === "reduce"),
    "layout.css.prefers-color-scheme.content-override": Number(colorScheme !== "dark"),
  };
  const key = JSON.stringify(firefoxUserPrefs);
  if (!browsers.has(key)) {
    const launching = inFirefox
      ? firefox.launch({ ...LEAN_FIREFOX, executablePath: findFirefox(), firefoxUserPrefs })
      : chromium.launch({ executablePath: findHeadlessChromium() });
    browsers.set(key, launching);
  }
  const media = inFirefox ? {} : { reducedMotion, colorScheme };
  return (await browsers.get(key)).newContext({ viewport: { width: 1280, height: 720 }, ...media, ...rest });
}

async function newTab(options) {
  const context = await newContext(options);
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const tab = { context, page, options: JSON.stringify(options), isAltered: false };
  for (const [owner, names] of lastingMethods(context, page)) {
    for (const name of names) {
      const method = owner[name].bind(owner);
      owner[name] = (...args) => {
        tab.isAltered = true;
        return method(...args);
      };
    }
  }
  return tab;
}

const spare = new Set();

/** `options` are those of Playwright's contexts. */
export async function borrowTab(options) {
  const tab = [...spare].find((each) => each.options === JSON.stringify(options));
  if (!tab) return newTab(options);
  spare.delete(tab);
  await tab.page.bringToFront();
  return tab;
}

export async function returnTab(tab) {
  if (tab.isAltered || tab.page.isClosed()) return tab.context.close();
  await tab.page.goto("about:blank");
  await tab.page.mouse.move(0, 0);
  spare.add(tab);
}
