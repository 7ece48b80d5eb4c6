// Runs the built command.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { scratch } from "./scratch.mjs";

/** Optimising the wasm takes up to four times the CPU of a short command, and comes too late to help it. */
export const UNOPTIMISED = "--liftoff-only";

/** Runs it in a folder, and returns its `status`, `stdout` and `stderr`. */
export const looplab = (cwd, ...words) =>
  spawnSync(process.execPath, [UNOPTIMISED, resolve("dist/cli.js"), ...words], { cwd, encoding: "utf8" });

/** The bytes that `looplab render` writes to a file of this name. */
export function rendered(t, name, ...args) {
  const file = join(scratch(t).folder, name);
  const { status, stderr } = looplab(".", "render", ...args, "--out", file);
  assert.equal(status, 0, stderr);
  return readFileSync(file);
}

/** Starts the command's own server, and returns its address. */
export async function serveByCommand(t) {
  const server = spawn(process.execPath, ["dist/cli.js", "--port", "0"]);
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return /http:\S+/.exec(line)[0];
}
