// A smoke test in WebKitGTK, over plain WebDriver: Playwright can drive only its own build of WebKit.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { simulate } from "../../dist/looplab.js";
import { find } from "../../scripts/shell.mjs";
import { html, SCRIPT, serve, until } from "../helpers/browser.mjs";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function startWebKit(t) {
  const port = await freePort();
  // xvfb-run cannot use a temporary folder with a space in its path, and its screen has no GPU to composite on.
  const env = { ...process.env, LANG: "en_US.UTF-8", TMPDIR: "/tmp", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const options = { detached: true, stdio: "ignore", env };
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], options);
  t.after(() => process.kill(-driver.pid));
  const post = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  await until(() => fetch(`http://127.0.0.1:${port}/status`).catch(() => false));
  const { sessionId } = await post("", { capabilities: {} });
  return {
    go: (url) => post(`/${sessionId}/url`, { url }),
    run: (script) => post(`/${sessionId}/execute/sync`, { script: `return (${script})()`, args: [] }),
  };
}

const skip = !(find("WebKitWebDriver") && find("xvfb-run")) && "needs webkit2gtk-driver and xvfb";

test("in WebKit the first screen plays, the game is played, and a lesson follows its slider", { skip }, async (t) => {
  const { url } = await serve(t);
  const { go, run } = await startWebKit(t);
  const start = async (path) => {
    await go(url + path);
    await run(async () => {
      await customElements.whenDefined("loop-lab");
      await Promise.all([...document.querySelectorAll("loop-lab")].map((figure) => figure.ready));
    });
  };

  await start("");
  await until(() => run(() => document.querySelector("#first").report().lanes[2].tunnels > 0));
  const posterInk = await run(() => getComputedStyle(document.querySelector("#first > svg path")).fill);
  assert.equal(posterInk, "rgb(255, 255, 255)");

  await start("play/");
  const left = await run(() => {
    const game = document.querySelector("#game");
    game.pause();
    game.seek(10_000);
    return game.report();
  });
  assert.deepEqual(left, await simulate(left.scenario));
  await run(() => document.querySelector("#game").shadowRoot.querySelector(".press").click());
  await until(() =>
    run(() =>
      document
        .querySelector("#game")
        .report()
        .lanes.every((lane) => lane.falls > 0),
    ),
  );
  const colours = await run(() => {
    const canvas = document.querySelector("#game").shadowRoot.querySelector("canvas");
    return new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, 300).data.buffer)).size;
  });
  assert.ok(colours > 100, "the landscape is drawn");

  await start("your-loop/");
  await until(() => run(() => document.querySelector(".report-card")?.textContent.startsWith("5 of 6 checks hold")));

  await start("zh/lessons/busy-cpu/");
  await run(() => {
    const slider = document.querySelector("loop-lab").shadowRoot.querySelector(".setting input");
    slider.value = 20;
    slider.dispatchEvent(new Event("input"));
  });
  await until(() => run(() => document.querySelector(".prose").textContent.includes("这里是 50 ms")));
});

test("in WebKit a scaled or zoomed figure is sharp, and is not stretched", { skip }, async (t) => {
  const styles = ["", "--looplab-scale:1.5", "zoom:1.5", "transform:scale(1.5);transform-origin:0 0"];
  const tags = styles.map(
    (style) =>
      `<loop-lab panels="stage" controls="none" style="width:${style.startsWith("--") ? 750 : 500}px;${style}"></loop-lab>`,
  );
  const { url } = await serve(t, { "/": html(`${SCRIPT}<style>loop-lab{position:absolute}</style>${tags.join("")}`) });
  const { go, run } = await startWebKit(t);
  await go(url);
  const sizes = await until(() =>
    run(() => {
      const canvases = [...document.querySelectorAll("loop-lab")].map((it) => it.shadowRoot?.querySelector("canvas"));
      const sizeOf = (it) => [it.width, it.width / it.height / (it.clientWidth / it.clientHeight)];
      return canvases.every((canvas) => canvas?.width > 0) && canvases.map(sizeOf);
    }),
  );
  for (const [i, [width, stretch]] of sizes.entries())
    assert.ok(
      Math.abs(width - (i ? 747 : 498)) < 3 && Math.abs(stretch - 1) < 0.02,
      `${styles[i]}: ${width}, ${stretch}`,
    );
});
