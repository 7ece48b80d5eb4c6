// The page Your game. The tests share one page, and each goes on from what the last left open.
import assert from "node:assert/strict";
import { test } from "node:test";
import { violations } from "../helpers/axe.mjs";
import { CHROMIUM_ONLY, downloadOf, open, serve, until } from "../helpers/browser.mjs";
import { demandingGame } from "../helpers/demanding-game.mjs";

/** Its title screen ends only on G. Then the player moves by time, and the cloud on line 11 by frame. Two of its names are the browser's. */
const GAME = `const pen = document.getElementById("view").getContext("2d"); document.body.style.cssText = "place-content: normal"; pen.canvas.style.margin = "auto";
let [x, cloud, last, hasStarted] = [0, 0]; class Map {} function Text() {}
addEventListener("keydown", ({ code }) => (hasStarted ||= code === "KeyG"));
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  x += Math.min(now - (last ?? now), 100) / 20;
  last = now;
  if (!hasStarted) return;
  pen.clearRect(0, 0, 800, 600);
  pen.fillRect(x % 700, 400, 50, 50);
  pen.fillRect((cloud += 0.5) % 600, 100, 200, 100);
});`;

const html = (name, text) => ({ name, mimeType: "text/html", buffer: Buffer.from(text) });

test("on the page Your game", async (t) => {
  const server = await serve(t);
  // The games throw on purpose, and what they are refused is reported as an error too.
  const before = (page) => page.removeAllListeners("pageerror");
  const page = await open(t, `${server.url}your-loop/`, { before });
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const says = (id, text) => page.locator(id).getByText(text).first().waitFor();
  const code = () => page.locator(".cm-content").innerText();

  await t.test("Your loop sends a pasted game here with one press, and not in the address", async () => {
    await page.evaluate((game) => localStorage.setItem("looplab.draft.own", game), GAME);
    await page.reload();
    await says("#card", "This is a whole game");
    for (const useless of ["#card .score", "#watch", "#share"])
      assert.ok(await page.locator(useless).isHidden(), useless);
    await press("Check the whole game");
    await says("#game-name", "Pasted code");
    assert.equal(page.url(), `${server.url}your-game/`);
    assert.equal(await code(), GAME);
  });

  await t.test("what the visitor played is saved and replayed, and the part that is off is shown", async () => {
    await until(async () => {
      await page.keyboard.press("g");
      return page.locator("#with-played").isChecked();
    });
    await press("Check the game");
    await says("#report h2", "part of your game runs 2.4 times too fast");
    // The middle of each outline is on the black cloud, which is further on at 144 Hz.
    const outlined = await page.locator(".film .screen").evaluateAll((screens) =>
      Promise.all(
        screens.slice(0, 2).map(async (screen) => {
          const [image, { style }] = [screen.querySelector("img"), screen.querySelector(".outline")];
          const middle = (from, size) => Number.parseFloat(style[from]) + Number.parseFloat(style[size]) / 2;
          const pen = new OffscreenCanvas(100, 100).getContext("2d");
          await image.decode();
          pen.drawImage(image, 0, 0, 100, 100);
          const red = (y) => pen.getImageData(middle("left", "width"), y, 1, 1).data[0];
          return { x: middle("left", "width"), isOnCloud: red(middle("top", "height")) < 50 && red(50) > 200 };
        }),
      ),
    );
    assert.ok(outlined.every(({ isOnCloud }) => isOnCloud) && outlined[1].x > outlined[0].x, JSON.stringify(outlined));
    await press("game.js, line 11");
    assert.match(await page.locator(".cm-line.faulty").innerText(), /cloud \+= 0\.5/);
  });

  await t.test("the result is accessible, and it and the input can be saved", CHROMIUM_ONLY, async () => {
    assert.deepEqual(await violations(page, "main"), []);
    const { inputs } = JSON.parse(await downloadOf(page, page.locator("#save-inputs")));
    assert.equal(inputs.find(({ type }) => type === "keydown").code, "KeyG");
    const saved = await serve(t, { "/": String(await downloadOf(page, page.locator("#save-report"))) });
    const report = await open(t, saved.url);
    assert.equal(await report.locator("h2").innerText(), await page.locator("#report h2").innerText());
    const picture = () => report.locator("img").last().getAttribute("src");
    const first = await picture();
    await report.getByRole("slider").press("Home");
    assert.notEqual(await picture(), first);
    assert.deepEqual(saved.requests, ["/"]);
    await page.bringToFront();
  });

  await t.test("a game that throws or never ends costs nothing, and its words stay text", async () => {
    await page.setInputFiles("#files", html("throws.html", '<p>\n<script>\nthrow new Error("<b>no</b>")</script>'));
    await says("#mishap", "<b>no</b>");
    await press("Check the game");
    await says("#check-problem", "throws.html:3: The game threw Error: <b>no</b>");
    await page.setInputFiles("#files", html("endless.html", "<script>for (;;) try { for (;;); } catch {}</script>"));
    await says("#mishap", "a loop that does not end");
    await says("#result", "An earlier result, for Pasted code");
    await says("#report h2", "2.4 times too fast");
    assert.equal(await code(), GAME);
  });

  await t.test("a game gets its files however it asks for them, and reaches nothing else", async () => {
    const outside = await serve(t);
    await page.setInputFiles("#files", {
      name: "a.zip",
      mimeType: "application/zip",
      buffer: demandingGame(outside.url),
    });
    await says("#refused", "failed=");
    await page.keyboard.press("g");
    await says("#mishap", "to open another page");
    const listed = await page.locator("#refused li").allInnerTexts();
    assert.deepEqual(listed.slice(-2), ["level2.json", "failed=none"]);
    for (const way of ["fetch", "image", "socket", "beacon"])
      assert.ok(
        listed.some((each) => each.endsWith(way)),
        way,
      );
    assert.deepEqual(outside.requests, []);
    assert.deepEqual(await page.locator("#entry option").allInnerTexts(), ["index.html", "other.html"]);
  });

  await t.test(
    "a check can be cancelled, and a change of language keeps the game, the text and the result",
    async () => {
      await page.locator("[data-sample=sound]").click();
      await says("#game-name", "Nothing wrong");
      await press("Check the game");
      await press("Cancel");
      await until(async () => (await page.locator("iframe").count()) === 0);
      await page.locator("#languages a").click();
      await page.waitForURL(/zh/);
      await says("#game-name", "Nothing wrong");
      await says("#report h2", "2.4 times too fast");
      assert.equal(await code(), GAME);
    },
  );
});
