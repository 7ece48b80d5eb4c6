import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { renderSvg } from "../../dist/looplab.js";
import { open, pixels, report, seek, serve, until, verdicts, visit, withHiccupFirst } from "./helpers.mjs";

test("the address follows the sandbox, and opens on the same picture and frame", async (t) => {
  const page = await visit(t, "sandbox/");
  const sandbox = page.locator("#sandbox-figure");
  await seek(sandbox, 700);
  assert.equal(new URL(page.url()).hash, "");
  await sandbox.getByRole("slider", { name: "Frame cost" }).fill("30");
  await sandbox.getByRole("button", { name: "Cause a hitch" }).click();
  await seek(sandbox, 3456);
  await until(() => page.url().endsWith("&at=3.456s&end"));
  await page.mouse.move(0, 0);
  const opened = (await open(t, page.url())).locator("#sandbox-figure");
  await until(async () => (await report(opened)).scenario.includes("hitch"));
  assert.deepEqual(await report(opened), await report(sandbox));
  assert.equal(await pixels(opened), await pixels(sandbox));
});

test("a cut-off or newer link says so, and stays in the address bar", async (t) => {
  for (const [hash, words] of [
    ["#v=1&loop=frame&rend", "cut off"],
    ["#v=3&anything", "newer looplab"],
  ]) {
    const page = await visit(t, `sandbox/${hash}`);
    await page.locator("#link-problem").getByText(words).waitFor();
    assert.ok(page.url().endsWith(hash));
  }
});

test("the tag and the iframe that Share offers work when pasted", async (t) => {
  const routes = {};
  const { url } = await serve(t, routes);
  const page = await open(t, url);
  await page.locator("#first").evaluate((first) => first.setAttribute("lesson", "hiccup"));
  await seek(page.locator("#first"), 1300);
  await page.locator("#first").getByRole("button", { name: "Share" }).click();
  const [tag, iframe] = await Promise.all(
    ["Tag for", "Iframe"].map((name) => page.getByRole("textbox", { name }).inputValue()),
  );
  assert.equal(tag.split("\n").length, 2);
  routes["/post"] = `<!doctype html><body style="width:700px">${tag}${iframe}`;
  const post = await open(t, `${url}post`, { viewport: { width: 900, height: 1400 } });
  for (const figure of [post.locator("loop-lab"), post.frameLocator("iframe").locator("loop-lab")]) {
    await figure.getByRole("button", { name: "Replay" }).waitFor();
    assert.deepEqual(await verdicts(figure), await verdicts(page.locator("#first")));
  }
  assert.ok(
    await post.frames()[1].evaluate(() => document.documentElement.scrollHeight <= innerHeight),
    "the iframe is tall enough",
  );
  const plain = await open(t, `${url}post`, { javaScriptEnabled: false });
  assert.ok(await plain.getByRole("img", { name: /Went through the wall/ }).isVisible());
});

test("Share saves SVG, PNG and CSV of the frame on show", async (t) => {
  const page = await withHiccupFirst(t);
  const first = page.locator("#first");
  await seek(first, 1100);
  await pixels(first);
  const { width } = await first.locator("canvas").boundingBox();
  await first.getByRole("button", { name: "Share" }).click();
  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
    return readFileSync(await download.path());
  };
  assert.equal(String(await saved("Save SVG")), await renderSvg("lesson=hiccup", { width, atMs: 1100 }));
  assert.equal((await saved("Save PNG")).readUInt32BE(16), width * 2);
  const [header, ...rows] = String(await saved("CSV"))
    .trim()
    .split("\r\n");
  assert.equal(header, "lane,loop,frame,startMs,elapsedMs,updates,gameMs,alpha,shownMs");
  assert.equal(
    rows.length,
    (await report(first)).lanes.reduce((sum, lane) => sum + lane.frames, 0),
  );
});

test("the SVG and the canvas are the same picture", async (t) => {
  const first = (await withHiccupFirst(t)).locator("#first");
  await seek(first, 1300);
  await pixels(first);
  const { width } = await first.locator("canvas").boundingBox();
  const shareOfPixelsUnlike = async (atMs) =>
    first.locator("canvas").evaluate(
      async (canvas, svg) => {
        const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
        await image.decode();
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy.drawImage(image, 0, 0);
        const [a, b] = [canvas.getContext("2d"), copy].map(
          (context) => context.getImageData(200, 0, 740, canvas.height).data,
        );
        return a.filter((value, i) => Math.abs(value - b[i]) > 60).length / a.length;
      },
      await renderSvg("lesson=hiccup", { width, atMs }),
    );
  assert.ok((await shareOfPixelsUnlike(1300)) < 0.01);
  assert.ok((await shareOfPixelsUnlike(1100)) > 0.02, "another frame would be noticed");
});
