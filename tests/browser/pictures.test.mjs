// Animations and pictures that the page saves, or that a browser must open.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { downloadOf, html, open, pixels, report, seek, serve, until, visit } from "../helpers/browser.mjs";
import { rendered } from "../helpers/command.mjs";
import { pixelsOf, played, shareUnlike } from "../helpers/pictures.mjs";

test("a browser decodes the command's PNG to the pixels that the other tests judge", async (t) => {
  const png = rendered(t, "card.png", "lesson=hiccup", "--card");
  const page = await open(t, (await serve(t, { "/": html("") })).url);
  const hash = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    return [...new Uint8Array(await crypto.subtle.digest("SHA-256", data))];
  }, png.toString("base64"));
  assert.deepEqual(hash, [...createHash("sha256").update(pixelsOf(png)).digest()]);
});

test("the page saves the animation, and leaves its figure where it was", async (t) => {
  const page = await visit(t, "lessons/tunnelling/");
  const figure = page.locator("loop-lab");
  await figure.evaluate((element) => element.setAttribute("playback", "1"));
  await seek(figure, 600);
  const before = await report(figure);
  await page.getByRole("button", { name: "Share" }).click();
  const { gif, last, playsMs } = played(await downloadOf(page, page.getByRole("button", { name: "Save animation" })));
  assert.ok(Math.abs(playsMs - 1300) <= 40, `${playsMs}`);
  assert.deepEqual(await report(figure), before);
  await page.keyboard.press("Escape");
  await figure.evaluate((element, width) => (element.style.width = `${width + 2}px`), gif.width);
  await seek(figure, 1300);
  const [, shown] = (await pixels(figure)).split(",");
  assert.ok(shareUnlike(last, pixelsOf(Buffer.from(shown, "base64"))) < 0.005);
});

test("a visitor's own loop is filmed too, by the command and by the page", async (t) => {
  const [link] = readFileSync("tests/fixtures/links-v2.tsv", "utf8").split("\n")[1].split("\t");
  const short = link.replace(/&(duration|at)=[^&]+/g, "").replace("&end", "&duration=500ms&at=500ms&end");
  const page = await visit(t, `sandbox/#${short}`);
  await until(async () => (await report(page.locator("loop-lab")).catch(() => ({}))).lanes?.[0].loop === "yours");
  await page.getByRole("button", { name: "Share" }).click();
  const saved = await downloadOf(page, page.getByRole("button", { name: "Save animation" }));
  for (const bytes of [saved, rendered(t, "a.gif", short)]) assert.ok(Math.abs(played(bytes).playsMs - 500) <= 40);
});
