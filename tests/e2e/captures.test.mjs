import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { readCapture, simulate } from "../../dist/looplab.js";
import { open, pixels, report, scratch, seeded, until, visit } from "./helpers.mjs";

const steady = (count, ms, random = seeded(count)) => Array.from({ length: count }, () => ms + (random() - 0.5) * 0.4);

const presentMon = (frames) =>
  `Application,ProcessID,SwapChainAddress,MsBetweenPresents,GPU\n${frames.map((ms) => `Secret<b>.exe,77,0xC0FFEE,${ms.toFixed(6)},Radeon\n`).join("")}`;

function diagnosed(t, frames, ...args) {
  const file = scratch(t).write("capture.csv", presentMon(frames));
  const { stdout, stderr } = spawnSync("node", ["dist/cli.js", "run", "--capture", file, "--json", ...args], {
    encoding: "utf8",
  });
  assert.equal(stderr, "");
  const { capture, lanes } = JSON.parse(stdout);
  return {
    ...capture,
    lanes,
    kinds: capture.findings.map((finding) => finding.kind),
    text: capture.findings.map((finding) => finding.text).join(),
  };
}

test("the diagnosis finds the cause that was put in, and no other", (t) => {
  const sixty = steady(3000, 1000 / 60);
  assert.deepEqual(diagnosed(t, sixty).kinds, ["clean"]);
  assert.deepEqual(diagnosed(t, steady(3000, 1000 / 120)).kinds, ["clean"]);
  assert.deepEqual(diagnosed(t, steady(900, 1000 / 30), "tick=30").kinds, ["clean"]);

  const hitches = diagnosed(t, sixty.with(500, 80).with(1700, 45).with(2999, 50));
  assert.deepEqual(hitches.kinds, ["hitches"]);
  assert.match(hitches.text, /hitches: 3\. The worst is frame 501, which took 80 ms/);

  const overload = diagnosed(t, [...sixty, ...steady(155, 40), ...sixty]);
  assert.deepEqual(overload.kinds, ["overload"]);
  assert.match(overload.text, /for 6(\.\d)? s of 106\.2 s, frames took about 40 ms/);
});

test("a beat is reported at the period that the simulation shows", async (t) => {
  for (const [refresh, tick, words] of [
    [60, 50, "100 ms"],
    [60, 64, "250 ms"],
    [59.94, 60, "16.7 s"],
  ]) {
    const beat = diagnosed(t, Array(4000).fill(1000 / refresh), `tick=${tick}`);
    assert.deepEqual(beat.kinds, ["beat"]);
    assert.ok(beat.text.includes(`every ${words}`), beat.text);
    const { lanes } = await simulate(`tick=${tick} refresh=${refresh} vsync=on duration=60s`);
    assert.ok(
      Math.abs(lanes[0].stutterEveryMs / (Number.parseFloat(words) * (words.endsWith("ms") ? 1 : 1000)) - 1) < 0.01,
    );
  }
});

test("a heavy stretch does not move the beat", (t) => {
  const calm = Array(1500).fill(1000 / 59.94);
  assert.match(diagnosed(t, [...calm, ...steady(100, 24), ...calm]).text, /at 59\.94 a second.*every 16\.7 s/);
});

test("the figures of a capture", (t) => {
  const { frames, meanMs, p99Ms, onePercentLowFps, maxMs } = diagnosed(t, [...Array(197).fill(10), 20, 30, 70]);
  assert.deepEqual(
    { frames, meanMs, p99Ms, onePercentLowFps, maxMs },
    { frames: 200, meanMs: 10.45, p99Ms: 20, onePercentLowFps: 20, maxMs: 70 },
  );
});

test("the command replays as much of a long capture as fits, and says so", (t) => {
  const { lanes, warnings } = diagnosed(t, steady(120_000, 8).with(110_000, 90), "loop=variable");
  assert.deepEqual([lanes[0].frames, lanes[0].longestStepMs], [100_001, 90]);
  assert.match(warnings.join(), /replay frames 20001 to 120000/);
});

test("readCapture takes text, bytes or a Blob, and rejects with a CaptureError", async () => {
  const bytes = new TextEncoder().encode("x16\n17\n");
  for (const source of ["16\n17", bytes.subarray(1), bytes.slice(1).buffer, new Blob(["16\n17"])]) {
    assert.deepEqual((await readCapture(source)).frameMs, [16, 17]);
  }
  for (const source of ["", undefined, 5]) await assert.rejects(readCapture(source), { name: "CaptureError" });
  await assert.rejects(readCapture("16", { unit: "hours" }), { name: "CaptureError", message: /unit: "hours"/ });
});

const drop = async (page, name, text) => {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
};

test("a dropped capture goes to its worst frame, and its link holds that moment and nothing else", async (t) => {
  const page = await visit(t, "your-frames/");
  const [section, figure] = [page.locator("#your-frames"), page.locator("#your-frames loop-lab")];
  await drop(page, "private-name.csv", presentMon(steady(2000, 13).with(1200, 80).with(400, 50)));
  await section.getByText("The worst is frame 1201").waitFor();
  assert.equal(await section.getByRole("combobox", { name: "Process" }).inputValue(), "Secret<b>.exe 77 0xC0FFEE");
  const { lanes } = await report(figure);
  assert.deepEqual([lanes[0].longestStepMs, lanes[0].tunnels, lanes[1].tunnels], [80, 1, 0]);
  // 80 ms at 480 px/s is 38.4 px, less the ball's 12.
  await section.getByText("26.4 px or thicker. Yours, at 8 px, is not safe.").waitFor();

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
  await section.getByText("20 ms (50 fps)").waitFor();
  await section.getByRole("combobox", { name: "Unit" }).selectOption("ms");
  await section.getByText("0.02 ms (50000 fps)").waitFor();
});

test("this browser's frames drive the lanes, a real block shows in them, and the recording becomes a capture", async (t) => {
  const section = (await visit(t, "your-frames/")).locator("#your-frames");
  await section.getByRole("button", { name: "Use this browser's frames" }).click();
  await section.getByText(/giving this page [\d.]+ frames a second/).waitFor();
  await section.getByRole("button", { name: "Really block" }).click();
  await until(async () => (await report(section.locator("loop-lab"))).lanes[0].longestStepMs > 250);
  await section.getByRole("button", { name: "Stop, and keep" }).click();
  await section.getByText("Isolated hitches").waitFor();
  assert.ok(await section.getByRole("button", { name: "Share" }).isVisible());
});
