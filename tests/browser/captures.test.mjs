// The page Your frames.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { open, overflowsSideways, pixels, report, until, visit } from "../helpers/browser.mjs";
import { gpuBound, presentMon, runs, steady } from "../helpers/captures.mjs";
import { drag, drop, paste, withSample } from "../helpers/your-frames.mjs";

test("a dropped capture goes to its worst frame, and its link holds that moment and nothing else", async (t) => {
  const page = await visit(t, "your-frames/");
  const [section, figure] = [page.locator("#your-frames"), page.locator("#your-frames loop-lab")];
  await drop(page, "private-name.csv", presentMon(steady(2000, 13).with(1200, 80).with(400, 50)));
  await section.getByText("The worst is frame 1201").waitFor();
  assert.equal(await section.getByRole("combobox", { name: "Process" }).inputValue(), "Secret<b>.exe 77 0xC0FFEE");
  const { lanes } = await report(figure);
  assert.deepEqual([lanes[0].longestStepMs, lanes[0].tunnels, lanes[1].tunnels], [80, 1, 0]);
  // 80 ms at 480 px/s is 38.4 px, less the ball's 12.
  await section.getByText("26.4 px or thicker. The replay's, at 8 px, is not safe.").waitFor();

  const picture = await pixels(figure);
  await figure.getByRole("button", { name: "Share" }).click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  assert.doesNotMatch(link, /secret|c0ffee|radeon|private/i);
  const opened = (await open(t, link)).locator("#sandbox-figure");
  await until(async () => (await report(opened)).scenario.includes("frames="));
  assert.equal(await pixels(opened), picture);
  await page.keyboard.press("Escape");

  await section.getByRole("button", { name: "Try collision=swept" }).click();
  assert.equal((await report(figure)).lanes[0].tunnels, 0);
  const chart = section.locator(".frame-chart canvas");
  await chart.click({ position: { x: 52 + ((await chart.boundingBox()).width - 64) * 0.2, y: 80 } });
  assert.equal(await section.getByLabel("Replaying frame").inputValue(), "401");
  assert.equal((await report(figure)).lanes[0].longestStepMs, 50);
});

test("a refused or cancelled file keeps what was loaded, and assumptions can be changed", async (t) => {
  const page = await visit(t, "your-frames/");
  const section = page.locator("#your-frames");
  await section.getByRole("button", { name: "generated sample" }).click();
  const sample = section.getByRole("heading", { name: "Generated sample, not a real game" });
  for (const finding of ["Isolated hitches: 3", "Sustained overload"]) await section.getByText(finding).waitFor();
  await drop(page, "empty.csv", "");
  await section.getByText("empty.csv: The file is empty.").waitFor();

  await page.evaluate(() => {
    const read = Blob.prototype.arrayBuffer;
    Blob.prototype.arrayBuffer = function () {
      return new Promise((resolve) => (globalThis.finishRead = () => resolve(read.call(this))));
    };
  });
  await drop(page, "slow.csv", "16\n17\n");
  await section.getByRole("button", { name: "Cancel" }).click();
  await page.evaluate("finishRead()");
  await section.getByRole("progressbar").waitFor({ state: "hidden" });
  assert.ok(await sample.isVisible());

  await section.getByRole("textbox", { name: "Frame times as text" }).fill("0.02\n0.02\n0.02");
  await section.getByRole("button", { name: "Read", exact: true }).click();
  await section.getByText("20 ms (50 fps)").first().waitFor();
  await section.getByRole("combobox", { name: "Unit" }).selectOption("ms");
  await section.getByText("0.02 ms (50000 fps)").first().waitFor();

  await paste(page.locator("body"), "125, 125, 125");
  await section.getByRole("button", { name: "Read as fps" }).click();
  await section.getByText("8 ms (125 fps)").first().waitFor();
});

test("this browser's frames drive the lanes, a real block shows in them, and the recording becomes a capture", async (t) => {
  const section = (await visit(t, "your-frames/")).locator("#your-frames");
  await section.getByRole("button", { name: "Use this browser's frames" }).click();
  await section.getByText(/giving this page [\d.]+ frames a second/).waitFor();
  await section.getByRole("button", { name: "Really block" }).click();
  await until(async () => (await report(section.locator("loop-lab"))).lanes[0].longestStepMs > 250);
  await until(async () => (await report(section.locator("loop-lab"))).lanes[0].gameMs > 1100);
  await section.getByRole("button", { name: "Stop, and keep" }).click();
  await section.getByText("Isolated hitches").waitFor();
  assert.ok(await section.getByRole("button", { name: "Share" }).isVisible());
});

test("a second paste, anywhere but in another field, replaces the first and can be compared with it", async (t) => {
  const page = await visit(t, "your-frames/");
  await paste(page.getByRole("textbox", { name: "Frame times as text" }), "16.667\n".repeat(600));
  await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Compare with another" }).click(),
  ]);
  assert.equal(await paste(page.getByLabel("Replaying frame"), "12"), false);
  await paste(page.getByRole("button", { name: "Stop comparing" }), "33.333\n".repeat(300));
  await page.getByText("Held at 30 fps").waitFor();
  const mean = page.locator(".comparison tr", { hasText: "Mean" }).first().locator("td");
  assert.deepEqual(await mean.allInnerTexts(), ["16.67\u00a0ms (60\u00a0fps)", "33.33\u00a0ms (30\u00a0fps) worse"]);
  await page.getByText("Worse: the mean rate goes from 60 to 30 fps.").waitFor();
  await page.getByRole("button", { name: "Swap" }).click();
  await until(async () => (await mean.last().innerText()) === "16.67\u00a0ms (60\u00a0fps) better");
});

test("two dropped files are compared, on a phone too, and three are refused", async (t) => {
  const page = await visit(t, "your-frames/", { viewport: { width: 360, height: 640 } });
  const frames = steady(900, 1000 / 60);
  await drop(page, "old.csv", presentMon(frames.with(500, 90)), "new<b>.csv", presentMon(frames));
  await page.getByText("A clean bill").waitFor();
  assert.match(await page.locator(".comparison thead").innerText(), /Before\s+old.csv.*After\s+new<b>.csv/s);
  await until(async () => (await page.getByText("Better: the longest frame goes from 90").boundingBox()).y < 160);
  assert.ok(await page.locator("p", { hasText: "Swap" }).getByText("the older is put first").isVisible());
  const heights = await page
    .locator(".distributions polyline")
    .evaluateAll((all) => all.map((each) => each.getBBox().height));
  assert.ok(heights.length === 2 && heights[0] > heights[1] * 10, "only the one before rises to a hitch");
  assert.equal(await overflowsSideways(page), false);
  await page.getByRole("button", { name: "Stop comparing" }).click();
  assert.ok((await page.getByText("Runs at 60 fps.").boundingBox()).y < 160);
  await drop(page, "a", "1", "b", "2", "c", "3");
  await page.getByText("That is 3 files").waitFor();
});

test("a slowdown opens with its sentence, over a chart whose stretches are shaded and named", async (t) => {
  const page = await visit(t, "your-frames/");
  await drop(page, "slowing.csv", gpuBound(runs(1, [1000 / 144, 720], [1000 / 70, 720])));
  await page.getByText("Runs at 144 fps for 5 s, then at 70, held back by the GPU.").waitFor();
  await page.getByText(/^A slowdown: .* The GPU sets the pace there\./).waitFor();
  assert.equal(await page.getByText("A beat").count(), 0, "the page's own loops are nobody's choice");
  const chart = page.getByRole("img", { name: "Frames 1 to 720: 144 fps · GPU. Frames 721 to 1440: 70 fps · GPU." });
  const [first, second] = await chart.evaluate((canvas) =>
    [0.3, 0.95].map((x) => canvas.getContext("2d").getImageData(canvas.width * x, canvas.height * 0.15, 1, 1).data[3]),
  );
  assert.ok(first > 0 && second > first, `shades of ${first} and ${second}`);
});

test("a stretch is replayed whole, from a drag or from a finding", async (t) => {
  const { page, figure } = await withSample(t);
  await page
    .locator(".findings li", { hasText: "Sustained overload" })
    .getByRole("button", { name: "Show me" })
    .click();
  await page.getByText("The lanes replay frames 701 to 800").waitFor();
  assert.equal((await report(figure)).lanes[0].frames, 102);
  await drag(page, 0.4, 0.2);
  const { frames, longestStepMs } = (await report(figure)).lanes[0];
  assert.ok(Math.abs(frames - 231) <= 3 && longestStepMs === 62, `${frames} frames`);
  const replayed = async () => /frames=\S+/.exec((await report(figure)).scenario)[0];
  const before = await replayed();
  await page.getByRole("button", { name: "Try clamp=50ms" }).click();
  assert.deepEqual([await replayed(), (await report(figure)).lanes[0].longestStepMs], [before, 50]);
});

test("advice goes once it is taken, can be undone, keeps the visitor's lanes, and ends with its capture", async (t) => {
  const { page, figure } = await withSample(t);
  const settings = async () => (await report(figure)).scenario.replace(/ frames=\S+/, "");
  const [before, clamp] = [await settings(), page.getByRole("button", { name: "Try clamp=50ms" })];
  assert.match(before, /refresh=59.94Hz/);
  await clamp.click();
  await clamp.waitFor({ state: "detached" });
  assert.equal((await report(figure)).lanes[0].longestStepMs, 50);
  await page.getByRole("button", { name: "Undo clamp=50ms" }).click();
  assert.equal(await settings(), before);

  await drop(page, "beat.csv", presentMon(runs(1, [1000 / 59.94, 2400])));
  await page.getByRole("button", { name: "Try loop=interpolate" }).click();
  assert.match(await settings(), /loop=variable,catch-up,unity,godot,interpolate .*refresh=59.94Hz/);
  await page.getByRole("button", { name: "generated sample" }).click();
  await page.getByText("Isolated hitches: 3").waitFor();
  assert.equal(await settings(), before);
  assert.equal(await page.getByRole("button", { name: "Undo" }).count(), 0);
});

test("neither a double click on live frames nor a refused file loses the capture or its menus", async (t) => {
  const { page, figure } = await withSample(t);
  const before = await report(figure);
  await page
    .getByRole("button", { name: "Use this browser's frames" })
    .evaluate((toggle) => [toggle.click(), toggle.click()]);
  await page.getByText("under a second").waitFor();
  await page.getByText("Isolated hitches: 3").waitFor();
  assert.deepEqual(await report(figure), before);
  await drop(page, "words.txt", "no numbers here");
  await page.getByRole("alert").filter({ hasText: "words.txt" }).waitFor();
  assert.equal(await page.getByRole("combobox", { name: "Process" }).inputValue(), "sample 1 0x1");
});

test("a gzipped, GPU-bound capture opens as a machine like it, and a cut one is refused", async (t) => {
  const page = await visit(t, "your-frames/");
  const packed = gzipSync(`Application,ProcessID,FrameTime,CPUBusy,GPUBusy\n${"a.exe,1,22,4,22\n".repeat(300)}`);
  await drop(page, "cut.csv.gz", [...packed.subarray(0, -10)]);
  await page.getByText("cut.csv.gz: This gzip file cannot be unpacked").waitFor();
  await drop(page, "gpu.csv.gz", [...packed]);
  await page.getByRole("link", { name: "Simulate these costs" }).click();
  await until(async () => (await report(page.locator("#sandbox-figure"))).scenario.includes("gpu=22ms"));
});
