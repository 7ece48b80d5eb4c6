import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { renderSvg } from "../../dist/looplab.js";
import {
  downloadOf,
  enter,
  leave,
  open,
  pixels,
  report,
  seek,
  serve,
  until,
  visit,
  withHiccupFirst,
} from "../helpers/browser.mjs";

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
    ["#v=4&anything", "newer looplab"],
  ]) {
    const page = await visit(t, `sandbox/${hash}`);
    await page.locator("#link-problem").getByText(words).waitFor();
    assert.ok(page.url().endsWith(hash));
  }
});

test("Share saves SVG, PNG and CSV of the frame on show", async (t) => {
  const page = await withHiccupFirst(t);
  const first = page.locator("#first");
  await seek(first, 1100);
  await pixels(first);
  const { width } = await first.locator("canvas").boundingBox();
  await first.getByRole("button", { name: "Share" }).click();
  const saved = (name) => downloadOf(page, page.getByRole("button", { name }));
  assert.equal(String(await saved("Save SVG")), await renderSvg("lesson=hiccup", { width, atMs: 1100 }));
  assert.equal((await saved("Save PNG")).readUInt32BE(16), width * 2);
  await page.getByLabel("Up to").fill("1.1");
  const [header, ...rows] = String(await saved("CSV"))
    .trim()
    .split("\r\n");
  assert.equal(header, "lane,loop,frame,startMs,elapsedMs,updates,gameMs,alpha,shownMs,name");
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

const LINK = "#v=1&scene=wall&loop=variable,frame,catch-up&duration=2s&change=1s:render:30ms&at=2s&end";
const isOpen = (figure) =>
  until(async () => (await report(figure).catch(() => ({}))).scenario?.includes("render=30ms"));

test("Replay keeps the changes made along the way, in the sandbox and the iframe", async (t) => {
  for (const path of ["sandbox/", "embed.html"]) {
    const figure = (await visit(t, path + LINK)).locator("loop-lab");
    await isOpen(figure);
    const first = await report(figure);
    await figure.getByRole("button", { name: "Replay" }).click();
    await figure.getByRole("button", { name: "Pause" }).waitFor();
    await figure.getByRole("button", { name: "Replay" }).waitFor();
    assert.deepEqual(await report(figure), first);
    assert.equal(first.lanes[0].sinceMs, 1000);
    await leave(figure.page());
  }
});

test("an iframe's controls may name any lane of its link, and Reset goes back to the link's run", async (t) => {
  const page = await visit(t, `embed.html?controls=tick:3+reset${LINK}`);
  const figure = page.locator("loop-lab");
  await isOpen(figure);
  const first = await report(figure);
  await figure.getByRole("slider", { name: "lane 3" }).fill("20");
  assert.match((await report(figure)).scenario, /tick=default,default,20Hz/);
  await figure.getByRole("button", { name: "Reset" }).click();
  await seek(figure, 2000);
  assert.deepEqual(await report(figure), first);
  assert.equal((await page.getByRole("alert").allInnerTexts()).join(""), "");
});

test("a link outlasts a first download that fails", async (t) => {
  for (const path of ["sandbox/", "embed.html", "your-loop/"]) {
    let isDown = true;
    const routes = { "/looplab-tools.wasm": (_, response, next) => (isDown ? response.writeHead(503).end() : next()) };
    const code =
      path === "your-loop/" && readFileSync("tests/fixtures/links-v2.tsv", "utf8").split("\n")[1].split("\t")[0];
    const link = code ? `#${code}` : LINK;
    const page = await open(t, (await serve(t, routes)).url + path + link);
    const [figure, again] = [page.locator("loop-lab").first(), page.getByRole("button", { name: "Try again" }).first()];
    await again.waitFor();
    isDown = false;
    await again.click();
    if (code) await page.getByText("This code came with the link").waitFor();
    else await isOpen(figure);
    await page.waitForTimeout(700);
    assert.equal(new URL(page.url()).hash, link);
    await leave(page);
  }
});

test("a run outlasts the header's links, and a reload", async (t) => {
  const page = await visit(t, "sandbox/");
  const figure = page.locator("#sandbox-figure");
  const follow = (name) =>
    Promise.all([page.waitForEvent("load"), page.locator("header").getByRole("link", { name }).click()]);
  await seek(figure, 700);
  await figure.getByRole("slider", { name: "Frame cost" }).fill("33");
  const built = await report(figure);
  for (const leave of [
    () => follow("Sandbox"),
    () => page.reload(),
    () => follow("Lessons").then(() => page.goBack()),
    () => follow("Lessons").then(() => follow("Sandbox")),
  ]) {
    await leave();
    await until(async () => (await report(figure)).scenario === built.scenario);
    assert.deepEqual(await report(figure), built);
  }
  await figure.getByRole("button", { name: "Reset" }).click();
  assert.doesNotMatch((await report(figure)).scenario, /render/);
  await until(() => !page.url().includes("render"));
  await page.goBack();
  await until(async () => (await report(figure)).scenario === built.scenario);
});

test("a link opens with whatever a sentence or a tracker puts after it", async (t) => {
  for (const tail of [".", ")", "&utm_source=x"]) {
    const page = await visit(t, `sandbox/${LINK}${tail}`);
    await isOpen(page.locator("loop-lab"));
    await leave(page);
  }
});

test("a refused field says what still holds, and gives way to another lane, another value or Escape", async (t) => {
  const page = await visit(t, "sandbox/");
  await seek(page.locator("#sandbox-figure"), 0);
  const field = page.getByRole("textbox", { name: "Render cost" });
  for (const [moveOn, shown] of [
    [() => page.getByRole("button", { name: /^2 / }).click(), "9ms"],
    [() => field.press("Escape"), "9ms"],
    [() => page.getByRole("slider", { name: "Frame cost" }).fill("33"), "27ms"],
  ]) {
    await enter(field, "abc");
    await page.getByText(/"abc".*It is still 9ms\./).waitFor();
    await moveOn();
    assert.equal(await field.inputValue(), shown);
    assert.equal((await page.getByRole("alert").allInnerTexts()).join(""), "");
  }
});

test("a cut download is called that, and so is a page's script that does not come", async (t) => {
  const half = (file) => readFileSync(`dist/${file}`).subarray(0, 9000);
  const type = { "content-type": "application/wasm" };
  for (const cut of [
    (response) => response.writeHead(200, type).end(half("looplab-tools.wasm")),
    (response) =>
      response
        .writeHead(200, { ...type, "content-length": 99_999 })
        .write(half("looplab-tools.wasm"), () => setTimeout(() => response.destroy(), 500)),
  ]) {
    const page = await open(
      t,
      `${(await serve(t, { "/looplab-tools.wasm": (_, response) => cut(response) })).url}embed.html`,
    );
    await page.getByText("did not arrive whole. The download was cut short").waitFor();
  }
  for (const [path, script] of [
    ["sandbox/", "/page-sandbox.js"],
    ["embed.html", "/embed.js"],
  ]) {
    const whole = await visit(t, path);
    assert.equal(await whole.getByText("script did not arrive").isVisible(), false);
    await leave(whole);
    const page = await open(
      t,
      (await serve(t, { [script]: (_, response) => response.writeHead(404).end() })).url + path,
    );
    await page.getByText("script did not arrive").waitFor();
  }
});

test("an iframe sets out for its link's moment, however far away", async (t) => {
  const page = await visit(t, "embed.html?controls=play#v=1&loop=frame&update=0ms&render=0.1ms&at=2000000s&end");
  await page.locator("loop-lab[controls]").getByRole("button", { name: "Stop here" }).waitFor();
});
