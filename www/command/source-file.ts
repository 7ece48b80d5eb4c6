// One file of a visitor's code.
import { readFileSync, statSync } from "node:fs";
import { relative } from "node:path";
import { grouped } from "../core/dom";
import { LoopError } from "../your-loop/failures";
import { LIMITS } from "../your-loop/program";

export function readSource(path: string): Buffer {
  const [status, file] = [statSync(path, { throwIfNoEntry: false }), relative(".", path)];
  if (!status) throw new Error(`There is no file "${file}".`);
  if (status.isDirectory()) throw new Error(`"${path}" is a folder. Name a file.`);
  if (status.size > LIMITS.sourceBytes) throw new LoopError({ cause: "size", detail: grouped(status.size) }, { file });
  return readFileSync(path);
}

/** Windows PowerShell saves text in it. */
export const utf16Of = (bytes: Buffer): string | undefined =>
  ({ fffe: "utf-16le", feff: "utf-16be" })[bytes.toString("hex", 0, 2)];

export const textOf = (bytes: Buffer): string => new TextDecoder(utf16Of(bytes)).decode(bytes).replace(/^#!.*/, "");
