// `npm run docs`: rewrites the table of keys, and retakes the README's picture.
import { writeFileSync } from "node:fs";
import { close, open } from "./bench/browser.mjs";
import { scenarioReference } from "./reference.mjs";

writeFileSync("docs/scenarios.md", scenarioReference());

const { page } = await open("/play/");
const game = page.locator("#game");
await page.getByRole("button", { name: "Falling through" }).click();
await game.evaluate((/** @type {any} */ figure) => {
  figure.pause();
  figure.seek(2900);
});
await page.mouse.move(0, 0);
await game.screenshot({ path: "docs/game.png" });
await close();
