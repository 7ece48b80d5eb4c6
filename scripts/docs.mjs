// `npm run docs`: rewrites the table of keys, and retakes the README's picture.
import { writeFileSync } from "node:fs";
import { close, open } from "./bench/browser.mjs";
import { scenarioReference } from "./reference.mjs";

writeFileSync("docs/scenarios.md", scenarioReference());

const { page } = await open();
await page.setViewportSize({ width: 1280, height: 672 });
await page.locator("#first").getByRole("button", { name: "Replay" }).waitFor();
await page.screenshot({ path: "docs/first-screen.png" });
await close();
