// Finds the browsers that are installed, for the tests, the benchmark and `looplab check`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { find, findOn } from "./shell.mjs";

/** @typedef {import("./shell.mjs").System} System */

const ON_PATH = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_PROGRAMS = [
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
];

/**
 * Where the installers put each browser, for everyone or for one user. They do not add it to PATH.
 * @param {System} system
 * @param {string} root
 */
function usualPlaces({ platform, env }, root) {
  /** @type {(files: string[], folders: (string | undefined)[]) => string[]} */
  const eachIn = (files, folders) =>
    files.flatMap((file) => folders.flatMap((folder) => (folder ? [join(folder, file)] : [])));
  if (platform === "win32")
    return eachIn(WINDOWS_PROGRAMS, [env.ProgramFiles, env["ProgramFiles(x86)"], env.LOCALAPPDATA]);
  if (platform !== "darwin") return [];
  return eachIn(
    MAC_APPS.map((app) => `Applications/${app}.app/Contents/MacOS/${app}`),
    [root, env.HOME],
  );
}

/**
 * The path of Chromium, Chrome or Edge. The variable CHROMIUM overrules the search.
 * @param {System} system
 */
export function findChromium(system = process, root = "/") {
  return system.env.CHROMIUM || (findOn(system, ON_PATH) ?? usualPlaces(system, root).find(existsSync));
}

/**
 * The headless shell is the same engine with no window around a page, so it opens one with a third of the work.
 * @param {System} system
 */
export function findHeadlessChromium(system = process) {
  return (
    system.env.CHROMIUM ||
    (findOn(system, ["chromium-headless-shell", "chrome-headless-shell"]) ?? findChromium(system))
  );
}

export const findFirefox = () => find("firefox", "firefox-esr");
