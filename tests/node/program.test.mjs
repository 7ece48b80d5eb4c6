// How the command reads a visitor's file, and all that it imports.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { looplab } from "../helpers/command.mjs";
import { eachFrame, SOUND } from "../helpers/loops.mjs";
import { scratch } from "../helpers/scratch.mjs";

/** Writes `files`, runs the first as a lane, and returns what the command complains of. */
function errorOf(t, files) {
  const { folder, write } = scratch(t);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(folder, dirname(name)), { recursive: true });
    write(name, text);
  }
  const { status, stderr } = looplab(folder, "run", "duration=1s", "--code", Object.keys(files)[0]);
  assert.equal(status, stderr ? 1 : 0);
  return stderr.replace("looplab: ", "").trimEnd();
}

test("the manual's three-line file checks a game's own module", (t) => {
  const { folder, write } = scratch(t);
  const [, three] = /```js file=loop.check.js\n(.*?)```/s.exec(readFileSync("docs/your-loop.md", "utf8"));
  mkdirSync(join(folder, "src"));
  write("src/rates.json", '{ "most": 0.1 }');
  const module = (dt) => `import rates from "./rates.json" with { type: "json" };
export function startLoop({ update, render }) {\n${eachFrame(`update(${dt}); render();`)}\n}`;
  write("loop.check.js", three);
  const statusWith = (dt) =>
    write("src/loop.js", module(dt)) && looplab(folder, "check", "loop.check.js", "--skip", "speed,smooth");
  assert.deepEqual([statusWith("Math.min(elapsed, rates.most)").status, statusWith("elapsed").status], [0, 2]);
  assert.match(statusWith("rates.none.x").stderr, /src.loop.js:7: The code threw TypeError/);
});

test("the unmodified MainLoop.js, imported or required, does what its model does", (t) => {
  const { folder, write } = scratch(t);
  cpSync("node_modules/mainloop.js", join(folder, "node_modules/mainloop.js"), { recursive: true });
  const start = "MainLoop.setUpdate((ms) => lab.update(ms / 1000)).setDraw(lab.render).start();";
  for (const head of ['import MainLoop from "mainloop.js";', 'const MainLoop = require("mainloop.js");']) {
    const words = ["run", "loop=yours,mainloop", "frames=16,17,16,120,16,40,9,9", "--rows", "--json"];
    const { lanes } = JSON.parse(looplab(folder, ...words, "--code", write("game.js", head + start)).stdout);
    const [real, model] = lanes.map(({ rows }) => rows.map((row) => row.updates));
    assert.deepEqual(real, model);
    assert.ok(Math.max(...real) >= 7, "the long frame is caught up on");
  }
});

test("TypeScript, UTF-16, and a package's browser and module fields are read", (t) => {
  const packageWith = (field) => ({
    [`node_modules/${field}-made/package.json`]: JSON.stringify({ main: "node.js", [field]: "web.js" }),
    [`node_modules/${field}-made/node.js`]: 'exports.word = "node";',
    [`node_modules/${field}-made/web.js`]: `export const word = "${field}";`,
  });
  const files = {
    "game.ts": `import { word as a } from "browser-made";
      import { word as b } from "module-made";
      import { wide } from "./wide";
      interface Words { all: string[] }
      const words: Words = { all: [a, b, wide] };
      throw words.all.join();`,
    "wide.js": Buffer.from('\ufeff#!/bin/node\r\nexport const wide = "界";', "utf16le"),
    ...packageWith("browser"),
    ...packageWith("module"),
  };
  assert.equal(errorOf(t, files), "game.ts:6: The code threw browser,module,界");
});

test("an error names the visitor's own file and line", (t) => {
  const importing = (text) => ({ "main.js": 'import "./my lib/界%.js";', "my lib/界%.js": `// One.\n\n${text}` });
  for (const [text, error] of [
    ["for (;;) {}", /The code never yields/],
    ["undeclared = 1; export {};", /The code threw ReferenceError/],
    ["let = = 2;", /Unexpected "="/],
    ['import "node:fs";', /"node:fs" was not found, as a file or as a package for browsers/],
    ['import "./\\x1b[2J";', /Could not resolve "\.\/.+2J"/],
    ['require("none");', /The code threw Error: Cannot find module none/],
  ])
    assert.match(errorOf(t, importing(text)), new RegExp(`^my lib/界%.js:3: ${error.source}`));
});

test("a require that is never run need not be found", (t) => {
  assert.equal(errorOf(t, { "main.js": `if (typeof window === "undefined") require("fs");\n${SOUND}` }), "");
});

test("a script with no imports runs as it is written", (t) => {
  const sloppy = "with (Math) total = PI;\nconst step = 1;\nstep = 2;";
  assert.match(errorOf(t, { "main.js": sloppy }), /^main.js:3: The code threw TypeError: 'step' is read-only/);
  assert.match(errorOf(t, { "main.js": "\nlet = = 2;" }), /^main.js:2: This is not valid JavaScript/);
});

test("the limit counts all the files", (t) => {
  const [head, comment] = ['import "./a.js";', (bytes) => "/".repeat(bytes)];
  const sized = (main, a) => errorOf(t, { "main.js": head + main, "a.js": a });
  assert.match(sized("", comment(16_000_001)), /^a.js: The code is 16,000,001 bytes long/);
  assert.match(sized(comment(8_000_001 - head.length), comment(8_000_000)), /^main.js: The code is 16,000,001 bytes/);
});

test("what a bundler for browsers allows is allowed: assets, global, and modules that are switched off", (t) => {
  const files = {
    "main.js": `import "./style.css"; import "./hero.png"; import "old"; import.meta.env.DEV;\n${SOUND}`,
    "style.css": "@import url(gone.css);",
    "hero.png": Buffer.from([0x89, 0x50, 0, 0xff]),
    "node_modules/old/package.json": JSON.stringify({ browser: { "./server.js": false } }),
    "node_modules/old/index.js": 'require("./server.js"); require("./server"); global.performance.now();',
    "node_modules/old/server.js": "process.exit();",
  };
  assert.equal(errorOf(t, files), "");
});

test("a game made with Phaser or PixiJS runs, with the whole engine in it", (t) => {
  const { folder, write } = scratch(t);
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"), "junction");
  const games = {
    phaser: `import Phaser from "phaser";
      new Phaser.Game({ scene: { update(_, delta) { lab.update(delta / 1000); lab.render(); } } });`,
    pixi: `import { Application } from "pixi.js";
      const app = new Application();
      await app.init();
      app.ticker.add(({ deltaMS }) => { lab.update(deltaMS / 1000); lab.render(); });`,
  };
  for (const [model, game] of Object.entries(games)) {
    const words = ["run", `loop=yours,${model}`, "vsync=on", "hitch=1s@3s", "duration=5s", "--json"];
    const [real, modelled] = JSON.parse(looplab(folder, ...words, "--code", write("game.js", game)).stdout).lanes;
    assert.ok(Math.abs(real.gameMs - modelled.gameMs) < 60 && real.gameMs < 4200, `${real.gameMs}, ${modelled.gameMs}`);
  }
});
