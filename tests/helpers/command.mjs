import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

/** Runs the built command in a folder, and returns its `status`, `stdout` and `stderr`. */
export const looplab = (cwd, ...words) =>
  spawnSync(process.execPath, [resolve("dist/cli.js"), ...words], { cwd, encoding: "utf8" });
