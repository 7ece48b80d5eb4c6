// The checks and the sweep, under Node.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "./browser.mjs";
import { lab, msFor } from "./simulation.mjs";

/** @typedef {import("./browser.mjs").Result} Result */

const LOOPS = {
  accumulator: `let last = 1000, lag = 0;
    requestAnimationFrame(function frame(now) {
      lag += Math.min(now - last, 250) / 1000;
      last = now;
      for (; lag >= 1 / 60; lag -= 1 / 60) lab.update(1 / 60);
      lab.render(lag * 60);
      requestAnimationFrame(frame);
    });`,
  "async function": `for (let last = 1000; ; ) {
      const now = await new Promise(requestAnimationFrame);
      lab.update(Math.min(now - last, 100) / 1000);
      last = now;
      lab.render();
    }`,
};

const HOSTILE = {
  "an endless loop": "for (;;);",
  "endless promises": "for (;;) await 0;",
  memory: "for (const all = []; ; ) all.push([1, 2, 3]);",
  recursion: "(function f() { f(); })();",
  "a slow built-in": "[].includes.call({ length: 2 ** 53 }, 1);",
};

/** @returns {Promise<Result[]>} */
export async function checkTime() {
  const folder = mkdtempSync(join(tmpdir(), "looplab-"));
  /** @param {string} code */
  const command = (code) => {
    writeFileSync(join(folder, "loop.js"), code);
    const { status } = spawnSync(process.execPath, ["dist/cli.js", "check", join(folder, "loop.js")]);
    if (status !== 0) throw new Error(`looplab check exited with ${status}`);
  };
  /** @type {(what: string, codes: object, work: (code: string) => unknown, mostSeconds: number) => Promise<Result>} */
  const timeEach = async (what, codes, work, mostSeconds) => {
    /** @type {[string, number][]} */
    const times = [];
    for (const [name, code] of Object.entries(codes)) {
      const rounds = [];
      for (let round = 0; round < 5; round++) rounds.push(await msFor(() => work(code)));
      times.push([name, median(rounds) / 1000]);
    }
    const result = times.map(([name, seconds]) => `${seconds.toFixed(2)} s (${name})`).join(", ");
    return [what, result, `<= ${mostSeconds} s`, times.every(([, seconds]) => seconds <= mostSeconds)];
  };
  const results = [
    await timeEach("`checkLoop`", LOOPS, lab.checkLoop, 2),
    await timeEach("`looplab check`, with Node's start", LOOPS, command, 2),
    await timeEach("Refusing code beyond a limit", HOSTILE, (code) => lab.checkLoop(code).catch(() => {}), 2.5),
  ];
  rmSync(folder, { recursive: true });
  return results;
}

/** @returns {Promise<Result[]>} */
export async function sweepTime() {
  const scenario = "loop=catch-up vsync=on update=1ms render=2ms";
  const rates = Array.from({ length: 64 }, (_, i) => 30 + i * 3);
  // The mean rates, so that it does as many frames and updates. One run may last an hour.
  const inLongRuns = async () => {
    for (let run = 0; run < 16; run++) await lab.simulate(`${scenario} tick=124.5 refresh=124.5 duration=2560s`);
  };
  const rounds = [];
  for (let round = 0; round < 7; round++)
    rounds.push({
      swept: await msFor(() => lab.sweep(`${scenario} duration=10s`, { tick: rates, refresh: rates })),
      plain: await msFor(inLongRuns),
    });
  const [swept, plain] = [median(rounds.map((round) => round.swept)), median(rounds.map((round) => round.plain))];
  const result = `${(swept / 1000).toFixed(2)} / ${(plain / 1000).toFixed(2)} s = ${(swept / plain).toFixed(2)}x, on ${availableParallelism()} cores`;
  return [["A 64 x 64 sweep of 10 s runs / `simulate` for 40,960 s", result, "<= 1.3x", swept <= plain * 1.3]];
}
