// Skips a step of the build whose inputs have not changed. wasm-opt and the site's writer are slow, and keep no track themselves.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** @param {string} folder */
export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((file) => join(folder, file))
    .filter((path) => statSync(path).isFile())
    .sort();

/**
 * @param {string[]} files
 * @param {object} settings
 */
export function digestOf(files, settings) {
  const hash = createHash("sha256").update(JSON.stringify(settings));
  for (const file of files) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

/**
 * @param {string} stamp The file that holds the digest of the inputs that the step last finished with.
 * @param {string} digest
 * @param {() => unknown} step
 */
export async function unlessUpToDate(stamp, digest, step) {
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  // A step that fails halfway has spoilt what it made before.
  rmSync(stamp, { force: true });
  await step();
  writeFileSync(stamp, digest);
}
