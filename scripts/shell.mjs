// Running other programs, with nothing but Node installed.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A failure whose message is all that the person at the terminal needs. */
export class TaskError extends Error {}

/**
 * What a program is looked for on. A test gives a made-up one.
 * @typedef {{ platform: string, env: Record<string, string | undefined> }} System
 */

/**
 * On Windows, npm and the packages' commands are batch files, which only a shell can start. A shell splits its line
 * at spaces, so their arguments are quoted, and every other program is started without one.
 * @param {string} program
 * @param {string[]} args
 * @param {System} system
 */
export function commandFor(program, args, system = process) {
  const isBatchFile = system.platform === "win32" && onPath([`${program}.cmd`], system) !== undefined;
  if (!isBatchFile) return { file: program, args, shell: false };
  return { file: [program, ...args.map((arg) => `"${arg}"`)].join(" "), args: [], shell: true };
}

/**
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, ...args) {
  const command = commandFor(program, args);
  // Their chatter goes to stderr, so that `npm pack --json` stays readable.
  const { status, error } = spawnSync(command.file, command.args, { stdio: ["inherit", 2, 2], shell: command.shell });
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
export const find = (...names) => findOn(process, names);

/**
 * @param {System} system
 * @param {string[]} names
 */
export function findOn(system, names) {
  return onPath(system.platform === "win32" ? names.map((name) => `${name}.exe`) : names, system);
}

/**
 * @param {string[]} files
 * @param {System} system
 */
function onPath(files, { env }) {
  const folders = (env.PATH ?? "").split(delimiter).filter(Boolean);
  return files.flatMap((file) => folders.map((folder) => join(folder, file))).find(existsSync);
}
