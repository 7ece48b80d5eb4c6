import assert from "node:assert/strict";
import { test } from "node:test";
import { open, playground, report, seek, serve, until, verdicts } from "../helpers/browser.mjs";

const TROUBLE = ["Runs too slow", "Catches up", "Went through the wall"];

const shows = (figure, wanted) => until(async () => String(await verdicts(figure)) === String(wanted));

test("from a subfolder, it opens on the differences, and the throttle mends and breaks them as it plays", async (t) => {
  const page = await open(t, (await serve(t, {}, { base: "/deep/folder/" })).url);
  const first = page.locator("#first");
  const throttle = first.getByRole("slider").first();
  await shows(first, TROUBLE);
  await throttle.press("Home");
  await shows(first, Array(3).fill("Keeps time"));
  assert.deepEqual(
    (await report(first)).lanes.flatMap((lane) => lane.findings),
    [],
  );
  await throttle.press("End");
  await shows(first, TROUBLE);
  assert.doesNotMatch((await report(first)).scenario, /hitch|duration/);
  assert.equal(await throttle.getAttribute("aria-valuetext"), "frame: 100 ms, budget: 16.7 ms");
});

// Each test but the last leaves the figure as it opened.
test("on the first screen", async (t) => {
  const first = (await playground(t)).locator("#first");

  await t.test("the rest waits behind Show why", async () => {
    await report(first);
    const buttons = () => first.getByRole("button").allInnerTexts();
    const height = async () => (await first.locator("canvas").first().boundingBox()).height;
    const [plain, short] = [await buttons(), await height()];
    assert.deepEqual(plain, ["Pause", "Cause a hitch", "Reset", "Show why"]);
    await first.getByRole("button", { name: "Show why" }).click();
    await first.getByRole("button", { name: "Show code" }).click();
    assert.ok((await height()) > short + 100 && (await first.getByRole("slider", { name: "Time" }).isVisible()));
    await first.getByRole("button", { name: "Show why" }).click();
    assert.deepEqual([await buttons(), await height()], [plain, short]);
  });

  await t.test("a hitch upsets a quick machine, and Reset goes back to the opening", async () => {
    await seek(first, 0);
    const { scenario } = await report(first);
    await first.getByRole("slider", { name: "Throttle" }).press("Home");
    await first.getByRole("button", { name: "Cause a hitch" }).click();
    await shows(first, ["Dropped frames", "Caught up", "Went through the wall"]);
    await first.getByRole("button", { name: "Reset" }).click();
    assert.equal((await report(first)).scenario, scenario);
  });

  await t.test("a change while paused says that it is waiting", async () => {
    await seek(first, 2000);
    await first.getByRole("slider", { name: "Throttle" }).press("Home");
    await first.getByText("takes effect when you play on").waitFor();
  });
});

for (const locale of ["en", "zh-CN"]) {
  test(`at 360 x 640 the lanes, the throttle and Pause are in view together (${locale})`, async (t) => {
    const first = (await playground(t, { viewport: { width: 360, height: 640 }, locale })).locator("#first");
    await report(first);
    for (const part of ["canvas", ".throttle", ".play"]) {
      const { y, height } = await first.locator(part).boundingBox();
      assert.ok(y >= 0 && y + height <= 640, part);
    }
  });
}
