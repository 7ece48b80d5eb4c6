// What the page Your game makes of a folder, a zip or pasted code.
import assert from "node:assert/strict";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { importSource } from "../helpers/source.mjs";

const [{ pagesOf, readSource }, { elementsFor }, { kindOf }] = await Promise.all(
  ["files", "pasted", "recognise"].map((name) => importSource(`www/site/parts/your-game/${name}.ts`)),
);
const { english } = await importSource("www/core/words.ts");

const readZip = (bytes) => readSource([["game.zip", new Blob([bytes])]], english);

/** With another size in its directory for its first file. */
function declaring(size) {
  const zip = Buffer.from(zipSync({ "index.html": new Uint8Array(100_000) }));
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

test("a zip is unpacked without its wrapping and clutter", async () => {
  const { name, files } = await readZip(
    zipSync({
      "__MACOSX/game/._index.html": strToU8("clutter"),
      "game/index.html": strToU8("deflated ".repeat(3)),
      "game/图/a.txt": [strToU8("stored"), { level: 0 }],
      "game/empty": new Uint8Array(),
    }),
  );
  assert.equal(name, "game.zip");
  assert.deepEqual(await Promise.all([...files].map(async ([path, file]) => [path, await file.text()])), [
    ["index.html", "deflated ".repeat(3)],
    ["图/a.txt", "stored"],
    ["empty", ""],
  ]);
});

test("a zip is refused by its declared size, by its real size, and when it is cut short", async () => {
  await assert.rejects(readZip(declaring(200_000_001)), /limit of 200 MB and 20,000 files/);
  for (const zip of [declaring(10), declaring(100_001), declaring(100_000).subarray(0, -30), ""])
    await assert.rejects(readZip(zip), /damaged, or its files are not of the sizes/);
});

test("a zip from Windows may have Chinese names and backslashes, and one with a password is told so", async () => {
  const zip = Buffer.from(zipSync({ "index.html": strToU8("page"), "??\\a.txt": strToU8("text") }));
  const inGbk = Buffer.from(zip.toString("latin1").replaceAll("??", "\xcd\xbc"), "latin1");
  assert.deepEqual([...(await readZip(inGbk)).files.keys()], ["index.html", "图/a.txt"]);
  zip[zip.lastIndexOf("PK\x01\x02") + 8] |= 1;
  await assert.rejects(readZip(zip), /has a password/);
});

test("a folder is refused at the first file beyond a limit, before any is read", async () => {
  function* endless(size) {
    for (let i = 0; ; i++) yield [`game/${i}`, { size }];
  }
  for (const size of [0, 1e8]) await assert.rejects(readSource(endless(size), english), /limit of 200 MB/);
});

test("the likeliest page comes first", () => {
  const wanted = ["dist/index.html", "index.html", "docs/index.html", "level2.html", "level10.html"];
  assert.deepEqual(
    pagesOf(new Map([...wanted.toReversed(), "node_modules/a/index.html", "a.js"].map((p) => [p]))),
    wanted,
  );
});

test("a script gets the elements that it looks for, and not those that it makes", () => {
  const canvas = (attribute) => `<canvas${attribute} width="800" height="600"></canvas>`;
  for (const [script, wanted] of [
    ['const c = document.getElementById("game"), pen = c.getContext("2d")', [canvas(' id="game"')]],
    ["document.querySelector('.view').getContext('2d'); document.querySelector('canvas')", [canvas(' class="view"')]],
    ['const $c = document.querySelector<HTMLCanvasElement>("#a")!; $c.getContext("2d")', [canvas(' id="a"')]],
    ['document.getElementsByTagName("canvas")[0]; document.querySelector("body")', [canvas("")]],
    ['board.getContext("2d")', [canvas(' id="board"')]],
    [
      'document.getElementById("score"); document.getElementById("startBtn")',
      ['<div id="score"></div>', '<button id="startBtn">startBtn</button>'],
    ],
    [
      'const c = document.createElement("canvas"); c.id = "own"; c.getContext("2d"); document.getElementById("own")',
      [],
    ],
  ])
    assert.deepEqual(elementsFor(script), wanted, script);
});

test("a game is told from a loop for lab", () => {
  for (const [code, kind] of [
    ["<!doctype html><canvas></canvas>", "game"],
    ['// Not for lab.\ncanvas.getContext("2d")', "game"],
    ["new Phaser.Game({})", "game"],
    ["pen.fillRect(x++, 0, 9, 9); lab.update(dt)", "both"],
    ["// pen.fillRect(0, 0, 9, 9)\nlab.render()", "loop"],
    ["requestAnimationFrame(frame)", "loop"],
  ])
    assert.equal(kindOf(code), kind, code);
});
