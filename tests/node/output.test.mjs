// What the command writes: to a file, to a terminal and to a pipe, and what it does when it cannot.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { renderSvg, simulate, sweep } from "../../dist/looplab.js";
import { readLessons } from "../../scripts/lessons.mjs";
import { looplab } from "../helpers/command.mjs";
import { FRAME_BASED, SOUND } from "../helpers/loops.mjs";
import { scratch } from "../helpers/scratch.mjs";

const POSIX = { skip: process.platform === "win32" && "needs a POSIX shell" };
const RUN = "duration=0.2s";

/** Runs a line of bash, in which `looplab` is the command. */
function shell(cwd, line, env = {}) {
  const script = `looplab() { "$NODE" "$CLI" "$@"; }; set -o pipefail; ${line}`;
  const paths = { NODE: process.execPath, CLI: resolve("dist/cli.js") };
  return spawnSync("bash", ["-c", script], { cwd, encoding: "utf8", env: { ...process.env, ...paths, ...env } });
}

test("a write that fails or is interrupted leaves the old file, and nothing beside it", POSIX, (t) => {
  const { folder, write } = scratch(t);
  const file = write("a.svg", "old");
  const full = shell(folder, `ulimit -f 1; looplab render ${RUN} --out a.svg`);
  assert.deepEqual([full.status, /could not write "a.svg".*as it was/.test(full.stderr)], [1, true], full.stderr);
  const interrupter = `import { open } from "node:fs/promises";
    const file = await open(process.execPath);
    Object.getPrototypeOf(file).sync = () => process.kill(process.pid, "SIGINT") && new Promise((done) => setTimeout(done, 9e4));
    await file.close();`;
  const preload = pathToFileURL(scratch(t).write("interrupt.mjs", interrupter)).href;
  const words = ["--import", preload, "dist/cli.js", "render", RUN, "--out", file];
  assert.equal(spawnSync(process.execPath, words).signal, "SIGINT");
  assert.deepEqual([readdirSync(folder), readFileSync(file, "utf8")], [["a.svg"], "old"]);
});

test("--out keeps links, permissions and pipes", POSIX, async (t) => {
  const { folder, write } = scratch(t);
  const [svg, at] = [await renderSvg(RUN), (name) => join(folder, name)];
  chmodSync(write("old.svg", "old"), 0o660);
  for (const [target, link] of [
    ["old.svg", "link.svg"],
    ["new.svg", "dangling.svg"],
  ]) {
    symlinkSync(target, at(link));
    assert.equal(looplab(folder, "render", RUN, "--out", link).status, 0);
    assert.deepEqual([lstatSync(at(link)).isSymbolicLink(), readFileSync(at(target), "utf8")], [true, svg]);
  }
  assert.equal(statSync(at("old.svg")).mode & 0o777, 0o660);
  symlinkSync("/dev/stdout", at("stdout.svg"));
  assert.equal(shell(folder, `looplab render ${RUN} --out stdout.svg | cat`).stdout, svg);
  const piped = shell(folder, `mkfifo pipe.svg; looplab render ${RUN} --out pipe.svg >&2 & timeout 60 cat pipe.svg`);
  assert.deepEqual([piped.stdout, statSync(at("pipe.svg")).isFIFO()], [svg, true]);
});

test("--out is never a file that the command reads, by any name", POSIX, (t) => {
  const { folder, write } = scratch(t);
  const inputs = { "loop.svg": SOUND, "main.js": 'import "./part.js";', "part.js": SOUND, "font.png": "OTTO" };
  for (const input of Object.entries(inputs)) write(...input);
  symlinkSync("main.js", join(folder, "soft.svg"));
  linkSync(join(folder, "part.js"), join(folder, "hard.svg"));
  for (const words of [
    ["--code", "loop.svg", "--out", join(folder, "loop.svg")],
    ["--code", "main.js", "--out", "soft.svg"],
    ["--code", "main.js", "--out", "hard.svg"],
    ["--font", "font.png", "--out", "./font.png"],
  ])
    assert.match(looplab(folder, "render", RUN, ...words).stderr, /would overwrite/, `${words}`);
  for (const [name, text] of Object.entries(inputs)) assert.equal(readFileSync(join(folder, name), "utf8"), text);
});

test("the exit code outlasts a closed pipe, and a full disk is a failure", POSIX, (t) => {
  const { folder, write } = scratch(t);
  write("bad.js", `console.log("hello");${FRAME_BASED}`);
  assert.equal(shell(folder, "looplab check bad.js 2>&1 | true").status, 2);
  assert.equal(shell(folder, "looplab run loop=nonsense 2>&1 | true").status, 1);
  assert.equal(shell(folder, `looplab render ${RUN} buffers=3 2>&1 | true`).status, 0);
  const cut = shell(folder, `ulimit -f 1; looplab render ${RUN} > cut.svg`);
  assert.deepEqual([cut.status, /could not be written/.test(cut.stderr)], [1, true]);
});

test("no name, link or file can drive the terminal, or add a line to it", POSIX, (t) => {
  const { folder, write } = scratch(t);
  const odd = "a\x1b[2J\x9b\u202e\u2066\x7fb";
  const rows = Array.from({ length: 20 }, () => `${"game".repeat(9)}${odd},7,0x1,16.6${"0".repeat(200)}`);
  write("frames.csv", ["Application,ProcessID,SwapChainAddress,msBetweenPresents", ...rows].join("\n"));
  const printed = (...words) => {
    const { stdout, stderr } = looplab(folder, ...words);
    assert.doesNotMatch(stdout + stderr, /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/u, `${words}`);
    return stdout + stderr;
  };
  for (const words of [
    ["check", `${odd}\nok.js`],
    ["render", `#v=1&loop=${encodeURIComponent(`${odd}\n`)}x&end`],
    ["render", RUN, "--out", `${odd}\n.svg`],
    ["run", "--capture", "frames.csv", "--stream", "other"],
  ])
    assert.match(printed(...words), /^.*\[2J.*\n$/);
  assert.ok(existsSync(join(folder, `${odd}\n.svg`)));
  assert.ok(JSON.parse(printed("run", RUN, "--capture", "frames.csv", "--json")).capture.stream.includes(odd.slice(2)));
  assert.equal(printed("sweep", RUN, "--over", "tick=30\v\f,60", "--csv").split("\n").length, 4);
});

test("an SVG holds only characters that XML allows", async () => {
  const codes = [...Array(0xa0).keys(), 0xd800, 0xfffe, 0xffff];
  for (let from = 0; from < codes.length; from += 20) {
    const svg = await renderSvg(RUN, { labels: [`a${String.fromCharCode(...codes.slice(from, from + 20))}b`] });
    assert.doesNotMatch(svg, /[^\n\x20-\x7e\xa0-\ud7ff\ue000-\ufffd]/);
  }
});

test("every form of output has the notes on keys that nothing reads", async (t) => {
  const [note] = (await simulate(`${RUN} buffers=3`)).notes;
  assert.match(note, /^buffers /);
  assert.deepEqual(JSON.parse(looplab(".", "run", RUN, "buffers=3", "--json").stdout).notes, [note]);
  const { stdout, stderr } = looplab(".", "render", RUN, "buffers=3");
  assert.deepEqual([stdout.slice(0, 4), stderr], ["<svg", `Note: ${note}\n`]);
  const over = [RUN, "vsync=on", "--over", "gpu=off,5ms", "--over", "buffers=2,3"];
  assert.ok(looplab(".", "sweep", ...over).stdout.startsWith(`In 2 of 4 runs: ${note}\n\n`));
  const rows = looplab(".", "sweep", ...over, "--csv")
    .stdout.trimEnd()
    .split("\n");
  assert.match(rows[0], /,notes$/);
  assert.deepEqual(
    rows.map((row) => row.includes(note)),
    [false, true, true, false, false],
  );
  const cells = await sweep(RUN, { loop: ["frame", "yours"] }, { code: SOUND });
  assert.deepEqual(
    cells.map(({ notes }) => notes),
    [["The code was not run, because no lane has loop=yours."], []],
  );
  const code = scratch(t).write("loop.js", SOUND);
  assert.match(looplab(".", "render", RUN, "loop=frame", "--code", code).stderr, /The code was not run/);
});

test("a lesson's verdicts are those of its picture, in a report and in a sweep", async () => {
  const verdictsOf = ({ lanes }) => lanes.map(({ verdict }) => verdict);
  const differing = [];
  for (const { id, fields } of readLessons()) {
    const verdicts = verdictsOf(await simulate(`lesson=${id}`));
    const [, title] = /<title>(.*)<\/title>/s.exec(await renderSvg(`lesson=${id}`, { verdict: fields.verdict }));
    const shown = [...title.matchAll(/: ([A-Z][^:(]*) \(/g)].map(([, headline]) => headline);
    assert.deepEqual(verdicts, shown, `${id}: ${title}`);
    if (`${verdicts}` !== `${verdictsOf(await simulate(fields.scenario))}`) differing.push(id);
  }
  assert.ok(differing.includes("tearing"));
  const [cell] = await sweep("lesson=tearing gpu=9ms", { gpu: ["10ms"] });
  assert.deepEqual(cell.lanes, (await simulate("lesson=tearing gpu=10ms")).lanes);
});
