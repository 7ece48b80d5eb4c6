// Long work leaves the page its turn.
import assert from "node:assert/strict";
import { test } from "node:test";
import { simulate } from "../../dist/looplab.js";
import { open, pixels, report, serve, until, visit } from "../helpers/browser.mjs";

const FAR = "#v=1&loop=frame&update=0ms&render=0.01ms&at=3600s&end";
const isSeeking = (figure) => figure.evaluate((element) => element.seeking);

test("a link to a far moment shows progress, can be shared meanwhile, and can be stopped", async (t) => {
  const page = await visit(t, `sandbox/${FAR}`);
  const sandbox = page.locator("#sandbox-figure");
  const progress = sandbox.getByRole("progressbar", { name: /Simulating: [\d.]+ s of 3600 s/ });
  const share = () => progress.evaluate((bar) => bar.position);
  const atFirst = await share();
  await until(async () => (await share()) > atFirst);
  await sandbox.getByText(/^Updates so far: \d{1,3}(,\d{3})+$/).waitFor();
  await assert.rejects(report(sandbox), /still being simulated.*of 3600 s/);

  await sandbox.getByRole("button", { name: "Share" }).click();
  const dialog = page.getByRole("dialog");
  assert.match(await dialog.getByRole("textbox", { name: "Link" }).inputValue(), /&at=3600s&end$/);
  assert.doesNotMatch(await dialog.getByRole("textbox", { name: "Tag" }).inputValue(), /<img/);
  for (const [name, words] of [
    ["Save SVG", "has reached"],
    ["Save frames as CSV", "million steps"],
    ["Save PNG", "has reached"],
  ]) {
    await dialog.getByRole("button", { name }).click();
    await dialog.getByRole("alert").getByText(words).waitFor();
  }
  await dialog.getByRole("button", { name: "Close" }).click();

  await sandbox.getByRole("button", { name: "Show code" }).click();
  await sandbox.getByRole("button", { name: "Share" }).scrollIntoViewIfNeeded();
  const { y, height } = await progress.boundingBox();
  assert.ok(y >= 0 && y + height <= 720, "it stays in view");
  await sandbox.getByRole("button", { name: "Stop here" }).click();
  await progress.waitFor({ state: "hidden" });
  const stopped = await report(sandbox);
  assert.ok(stopped.lanes[0].frames > 0);
  await until(() => !page.url().includes("at=3600s"));
  const opened = (await open(t, page.url())).locator("#sandbox-figure");
  await until(
    async () =>
      (await opened.evaluate((element) => element.ready.then(() => element.paused))) && !(await isSeeking(opened)),
  );
  assert.deepEqual(await report(opened), stopped);
});

test("a burst of millions of updates is spread over frames, and Share gets its poster afterwards", async (t) => {
  const page = await visit(
    t,
    "sandbox/#v=1&loop=catch-up,catch-up,catch-up,catch-up&tick=1000Hz&update=0ms&hitch=3600s@1s&at=3602s&end",
  );
  const sandbox = page.locator("#sandbox-figure");
  const wasSeeking = await sandbox.evaluate(async (element) => {
    await element.ready;
    await new Promise(requestAnimationFrame);
    [...element.shadowRoot.querySelectorAll("button")].find((button) => button.textContent === "Share").click();
    return element.seeking;
  });
  assert.equal(wasSeeking, true);
  await page.getByRole("checkbox", { name: "poster" }).check();
  await until(async () => /<img/.test(await page.getByRole("textbox", { name: "Tag" }).inputValue()));
  assert.ok((await report(sandbox)).lanes.every((lane) => lane.mostUpdates > 3_600_000));
});

test("a seek out of reach throws, and one within reach finishes even out of view", async (t) => {
  const body =
    '<script type="module" src="looplab.js"></script><div style="height:3000px"></div><loop-lab paused></loop-lab>';
  const figure = (await open(t, `${(await serve(t, { "/post": body })).url}post`)).locator("loop-lab");
  const before = await report(figure);
  await assert.rejects(
    figure.evaluate((element) => element.seek(Number.POSITIVE_INFINITY)),
    /no end/,
  );
  assert.deepEqual(await report(figure), before);
  await figure.evaluate((element) => element.seek(3_600_000));
  await until(async () => !(await isSeeking(figure)));
  assert.deepEqual((await report(figure)).lanes, (await simulate("duration=3600s")).lanes);
  await pixels(figure);
});
