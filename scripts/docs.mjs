// `npm run docs`: rewrites the table of keys, and retakes the README's picture.
import { writeFileSync } from "node:fs";
import { close, open } from "./bench/browser.mjs";
import { scenarioReference } from "./reference.mjs";

writeFileSync("docs/scenarios.md", scenarioReference());

const { page } = await open("/");
await page.setViewportSize({ width: 1280, height: 620 });
const first = page.locator("#first");
await first.getByRole("button", { name: "Show why" }).click();
await first.getByRole("button", { name: "Pause" }).click();
await first.getByRole("slider", { name: "Time" }).waitFor();
await first.evaluate((/** @type {any} */ figure) => figure.seek(2380));
await page.mouse.move(0, 0);
await page.screenshot({ path: "docs/first-screen.png" });
await close();
