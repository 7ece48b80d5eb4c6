import assert from "node:assert/strict";
import { test } from "node:test";
import { lessons, simulate } from "../../dist/looplab.js";
import { pixels, playground, report, seek, until } from "./helpers.mjs";

test("every lesson is on the page with its numbers, and every link within the page lands", async (t) => {
  const page = await playground(t);
  await until(async () => (await page.locator(".prose", { hasText: "…" }).count()) === 0);
  const ids = await page.locator(".lesson").evaluateAll((all) => all.map((lesson) => lesson.id));
  assert.deepEqual(
    ["hiccup", ...ids],
    (await lessons()).map(({ id }) => id),
  );
  assert.match(await page.locator("#camera .prose").innerText(), /96\.3% of the way.*88\.8%.*86\.5%/s);
  assert.deepEqual(await page.getByRole("alert").filter({ hasText: /./ }).allInnerTexts(), []);
  const dead = await page
    .locator("a[href^='#']")
    .evaluateAll((links) =>
      links.map((link) => link.hash).filter((hash) => hash !== "#top" && !document.getElementById(hash.slice(1))),
    );
  assert.deepEqual(dead, []);
});

test("a challenge ticks itself, and the lesson opens in the sandbox as it stands", async (t) => {
  const page = await playground(t, { reducedMotion: "reduce" }, "#tunnelling");
  const lesson = page.locator("#tunnelling");
  await report(lesson.locator("loop-lab"));
  assert.equal(await lesson.locator(".solved").innerText(), "");
  await lesson.getByRole("slider", { name: "Tick rate" }).fill("10");
  await lesson.getByText("Done.").waitFor();
  await lesson.getByRole("button", { name: "Open in the sandbox" }).click();
  await until(async () => (await report(page.locator("#sandbox-figure"))).lanes[1].tunnels === 1);
  assert.ok(await page.locator("#sandbox-figure .readouts").isVisible());
  await lesson.getByRole("button", { name: "Reset" }).click();
  assert.equal((await report(lesson.locator("loop-lab"))).scenario, (await simulate("lesson=tunnelling")).scenario);
});

test("Show code marks the running line, and the tank drains as it is stepped", async (t) => {
  const first = (await playground(t)).locator("#first");
  await seek(first, 1052);
  await first.getByRole("button", { name: "Show code" }).click();
  const [stage, code] = [await first.locator("canvas").boundingBox(), await first.locator(".code").boundingBox()];
  assert.ok(code.x >= stage.x + stage.width - 1, "beside the stage");
  await until(async () => {
    await first.getByRole("button", { name: "next incident" }).click();
    return first.getByText("about to run 10 updates").isVisible();
  });
  assert.equal((await first.locator("[aria-current]").innerText()).trim(), "m.update(step).await;");
  const level = async () => (await first.locator(".level").boundingBox()).height;
  const full = await level();
  for (let i = 0; i < 5; i++) await first.getByRole("button", { name: "Forward: Update" }).click();
  assert.ok(Math.abs((await level()) / full - 0.5) < 0.06);
  await first.getByRole("button", { name: "Back: Line" }).click();
  assert.match(await first.locator("[aria-current]").innerText(), /while lag >= step/);
});

test("the input lesson can be played by click, touch and key", async (t) => {
  const page = await playground(t, { hasTouch: true }, "#lost-input");
  const figure = page.locator("#lost-input loop-lab");
  await seek(figure, 0);
  await pixels(figure);
  const press = figure.getByRole("button", { name: "Press" });
  let presses = 0;
  for (const play of [() => press.click(), () => figure.locator("canvas").tap(), () => press.press("Space")]) {
    await play();
    presses++;
    await until(async () => (await report(figure)).lanes[2].pressesCaught === presses);
  }
  await seek(figure, 60_000);
  assert.equal((await report(figure)).lanes[2].presses, 3, "the script stops once the visitor plays");
});
