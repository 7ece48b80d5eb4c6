// Starts the Chrome, Edge or Chromium that is installed.
import { existsSync } from "node:fs";
import type { Browser } from "playwright-core";
import { findHeadlessChromium } from "../../../scripts/browsers.mjs";
import { printAside } from "../terminal";

const HOW_TO_GET =
  "Install one, as from https://www.google.com/chrome/ or with: sudo apt install chromium. If it is in an unusual place, set CHROMIUM to its path.";

export async function launch(args: string[]): Promise<Browser> {
  const executablePath = findHeadlessChromium();
  if (!executablePath)
    throw new Error(`Checking a game needs Chrome, Edge or Chromium, and none was found. ${HOW_TO_GET}`);
  if (!existsSync(executablePath)) throw new Error(`There is no browser at "${executablePath}". ${HOW_TO_GET}`);
  const { chromium } = await import("playwright-core");
  const start = (chromiumSandbox: boolean) =>
    chromium.launch({ executablePath, args, chromiumSandbox, timeout: 60_000 });
  const unsandboxed = (error: Error) => {
    // Root, and many containers, cannot have the sandbox.
    if (!/sandboxing failed|usable sandbox|without --no-sandbox|namespace/i.test(error.message)) throw error;
    printAside("The browser's sandbox is not available here, so the game runs without it.");
    return start(false);
  };
  return start(true)
    .catch(unsandboxed)
    .catch((error: Error) => {
      throw new Error(`The browser "${executablePath}" did not start (${error.message.split("\n")[0]}). ${HOW_TO_GET}`);
    });
}
