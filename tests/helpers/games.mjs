// Checks a game from tests/games/ with the built command, and holds the result against what the game deserves.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { scratch } from "./scratch.mjs";

/** Runs `looplab check` without holding up the test's own servers. */
export const check = (words, options = {}) =>
  new Promise((done) =>
    execFile(process.execPath, [resolve("dist/cli.js"), "check", ...words], options, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );

export function writeGame(folder, { html, libraries = [] }) {
  writeFileSync(join(folder, "index.html"), `<!doctype html><meta charset="utf-8">${html}`);
  for (const file of libraries) copyFileSync(join("node_modules", file), join(folder, basename(file)));
  return folder;
}

export const folderOf = (t, game) => writeGame(scratch(t).folder, game);

export async function expectTruth(t, game) {
  const { fails, untold = [], at144, movesOnBy, flags = [] } = game;
  const { status, stdout, stderr } = await check([folderOf(t, game), "--offline", "--json", ...flags]);
  assert.notEqual(status, 1, stderr);
  const report = JSON.parse(stdout);
  const deserved = (id) => (untold.includes(id) ? null : !fails.includes(id));
  // One fault may hide what another check looks for, or be a fault for that check too.
  const isOpen = (id) => fails.includes("speed") && id === "smooth";
  const wrong = report.checks.filter(({ id, ok }) => ok !== deserved(id) && !isOpen(id));
  assert.deepEqual(
    wrong.map(({ id, ok, detail }) => `${id} is ${ok}: ${detail}`),
    [],
  );
  assert.equal(status, fails.length > 0 ? 2 : untold.length > 0 ? 3 : 0);
  const { ratio } = report.speeds.find(({ refreshHz }) => refreshHz === 144);
  const speed = at144 ?? (deserved("speed") ? 1 : undefined);
  if (speed) assert.ok(Math.abs(ratio / speed - 1) < 0.03, `the speed at 144 Hz is ${ratio}, not ${speed}`);
  if (movesOnBy) assert.ok(report.checks.find(({ id }) => id === "hitch").detail.includes(`about ${movesOnBy} s`));
  return report;
}
