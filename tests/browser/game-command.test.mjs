// `looplab check` on a whole game. The verdicts' ranges are tested in Rust, and every game of ours by `npm run test:games`.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { canvasGames } from "../games/canvas.mjs";
import { engineGames } from "../games/engines.mjs";
import { check, expectTruth, folderOf } from "../helpers/games.mjs";
import { scratch } from "../helpers/scratch.mjs";

const named = (name) => [...canvasGames, ...engineGames].find((game) => game.name === name);
const SPEED_ALONE = ["--skip", "smooth,hitch,hidden-tab,lost-focus"];

async function listen(t, answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  t.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

test("WebGL is followed, and a leap is found", (t) => expectTruth(t, named("three unclamped")));

test("a second loop in a DOM game is found, with the element and the line that moves it", async (t) => {
  const game = named("dom second-loop");
  const { detail, parts } = (await expectTruth(t, game)).checks.find(({ id }) => id === "hidden-tab");
  assert.match(detail, /2 times too fast\. A second loop/);
  assert.equal(parts[0].name, "div#hero");
  assert.match(game.html.split("\n")[parts[0].line - 1], /hero\.style\.left/);
});

test("what a helper draws is named by the line that calls it", async (t) => {
  const game = named("a hook that is reeled in by frame");
  const [{ line, caller }] = (await expectTruth(t, game)).checks[0].parts;
  const lines = game.html.split("\n");
  assert.match(lines[line - 1], /^const hero =/);
  assert.match(lines[caller.line - 1], /hero\(400, 20 \+ depth\)/);
});

test("a game at an address may fetch from another origin, unless it is offline", async (t) => {
  let asked = 0;
  const other = await listen(t, (_, response) => response.end(String(++asked)));
  const page = `<img src="${other}/logo.png"><script>new WebSocket("${other.replace("http", "ws")}"); null.x</script>`;
  const address = await listen(t, (_, response) => response.setHeader("content-type", "text/html").end(page));
  const offline = await check([address, "--offline"]);
  assert.equal(offline.status, 1);
  assert.match(offline.stderr, /index\.html:1: The game threw TypeError.*were blocked: .*logo\.png/);
  assert.equal(asked, 0);
  await check([address]);
  assert.ok(asked > 0);
});

test("only the game's own folder is served, without its hidden files", async (t) => {
  const { folder, write } = scratch(t);
  mkdirSync(join(folder, "game"));
  symlinkSync(write("secret.txt", "secret"), join(folder, "game/link.txt"));
  for (const name of [".env", "100% #1.txt"]) write(`game/${name}`, name);
  const paths = ["100%25 %231.txt", ".env", "link.txt", "..%2Fsecret.txt", "%2e%2e/secret.txt", "%"];
  const asking = `Promise.all(${JSON.stringify(paths)}.map((path) => fetch(path).then(({ status }) => status)))`;
  write("game/index.html", `<script>${asking}.then((all) => { throw new Error(all) })</script>`);
  assert.match((await check([join(folder, "game")])).stderr, /The game threw Error: 200,404,404,404,404,404\./);
});

test("a loop with no end is named by its line", async (t) => {
  const html =
    "<canvas></canvas><script>\nconst pen = document.querySelector('canvas').getContext('2d');\nfor (;;) pen.moveTo(0, 0);</script>";
  const { status, stderr } = await check([folderOf(t, { html })]);
  assert.equal(status, 1);
  assert.match(stderr, /index\.html:3: The game never gives the thread back/);
});

test("a game whose script is missing, or needs a build, is an error and no title screen", async (t) => {
  const folder = folderOf(t, { html: '<script type="module" src="main.ts"></script><script src="game.js"></script>' });
  assert.match((await check([folder])).stderr, /The game did not load\. It asked for .*game\.js/);
  writeFileSync(join(folder, "main.ts"), "");
  assert.match((await check([folder])).stderr, /loads main\.ts, which a browser cannot run/);
});

test("recorded input gets past a title, and the report outlines the part that is off", async (t) => {
  const folder = folderOf(t, named("by frame behind a title"));
  const [inputs, report] = [join(folder, "inputs.json"), join(scratch(t).folder, "report.html")];
  const presses = ["keydown", "keyup"].map((type, index) => ({ type, code: "KeyG", atMs: 300 + index * 80 }));
  writeFileSync(
    inputs,
    `\uFEFF${JSON.stringify({ version: 1, viewport: { width: 820, height: 420 }, inputs: presses })}`,
  );
  const { status, stdout } = await check([folder, "--inputs", inputs, "--report", report, ...SPEED_ALONE]);
  assert.equal(status, 2);
  assert.match(stdout, /^On a 144 Hz monitor your game runs 2\.4 times too fast\.\n/);
  const html = readFileSync(report, "utf8");
  const lefts = [...html.matchAll(/"outlines":\[\{"x":([\d.]+)/g)].map(([, share]) => Number(share) * 800);
  const [usual, fast] = [lefts.slice(0, lefts.length / 2), lefts.slice(lefts.length / 2)];
  const ratio = (fast.at(-1) - fast[0]) / (usual.at(-1) - usual[0]);
  assert.ok(Math.abs(ratio - 2.4) < 0.1, `the outlines went ${ratio} times as far`);
});

test("what cannot be checked is refused with its cause, before a browser starts", async (t) => {
  const { folder, write } = scratch(t);
  const page = write("page.html", "<p>");
  for (const name of ["empty", "large", "source", "source/dist"]) mkdirSync(join(folder, name));
  write("source/dist/index.html", "");
  write("large/index.html", "");
  truncateSync(write("large/level.bin", ""), 200_000_001);
  const env = { ...process.env, CHROMIUM: "", PATH: "", HOME: folder };
  const cases = [
    [[page], /needs Chrome, Edge or Chromium, and none was found\. Install one/],
    [["large"], /more than 200 MB/],
    [["empty"], /has no page of a game/],
    [["source"], /looplab check source.dist/],
    [[page, "--press", "Spacebar"], /"Spacebar" is not a key/],
    [[page, "--inputs", page], /recorded input is not JSON/],
    [[page, "--report", page], /--report: .* would overwrite/],
    [[page, "--skip", "overload"], /skip: "overload" is unknown/],
    [["loop.js", "--offline"], /--offline goes with a game/],
  ];
  for (const [words, message] of cases) {
    const { status, stderr } = await check(words, { cwd: folder, env });
    assert.deepEqual([status, message.test(stderr)], [1, true], stderr);
  }
});
