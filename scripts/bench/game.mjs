// The check of a whole game, from the command.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { median } from "./browser.mjs";
import { msFor } from "./simulation.mjs";

/** @returns {Promise<import("./browser.mjs").Result[]>} */
export async function gameCheckTime() {
  const { engineGames } = await import(pathToFileURL("tests/games/engines.mjs").href);
  const { writeGame } = await import(pathToFileURL("tests/helpers/games.mjs").href);
  const folder = mkdtempSync(join(tmpdir(), "looplab-"));
  /** @type {(name: string, ...flags: string[]) => Promise<number>} */
  const secondsFor = async (name, ...flags) => {
    writeGame(
      folder,
      engineGames.find((/** @type {{ name: string }} */ game) => game.name === name),
    );
    const rounds = [];
    for (let round = 0; round < 3; round++)
      rounds.push(
        await msFor(() => {
          const { status } = spawnSync(process.execPath, ["dist/cli.js", "check", folder, ...flags]);
          if (status !== 2) throw new Error(`looplab check exited with ${status}`);
        }),
      );
    return median(rounds) / 1000;
  };
  /** @type {[string, number][]} */
  const times = [];
  for (const engine of ["canvas", "dom", "phaser", "pixi", "three", "p5"])
    times.push([engine, await secondsFor(`${engine} cloud-by-frame`)]);
  times.push([
    "canvas, with a report",
    await secondsFor("canvas cloud-by-frame", "--report", join(folder, "report.html")),
  ]);
  rmSync(folder, { recursive: true });
  const result = times.map(([name, seconds]) => `${seconds.toFixed(1)} s (${name})`).join(", ");
  return [["`looplab check` on a small game", result, "<= 10 s", times.every(([, seconds]) => seconds <= 10)]];
}
