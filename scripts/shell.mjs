// Running other programs, with nothing but Node installed.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A failure whose message is all that the person at the terminal needs. */
export class TaskError extends Error {}

/**
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, ...args) {
  // Their chatter goes to stderr, so that `npm pack --json` stays readable. On Windows npm is a batch file.
  const { status, error } = spawnSync(program, args, { stdio: ["inherit", 2, 2], shell: process.platform === "win32" });
  if (status !== 0) throw new TaskError(`${[program, ...args].join(" ")} failed${error ? `: ${error.message}` : "."}`);
}

/**
 * What a program prints; empty if it fails or is missing.
 * @param {string} program
 * @param {string[]} args
 */
export function outputOf(program, ...args) {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : "";
}

/**
 * The path of the first of these programs that is on PATH.
 * @param {string[]} names
 */
export function find(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const suffix = process.platform === "win32" ? ".exe" : "";
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(existsSync);
}
