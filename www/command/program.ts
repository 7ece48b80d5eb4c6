// Reads a visitor's file from disk as a program for the sandbox.
import { extname, relative } from "node:path";
import { LoopError, locate } from "../your-loop/failures";
import type { Program } from "../your-loop/program";
import { CodeFailure } from "../your-loop/protocol";
import { hasImports } from "../your-loop/worker/instrument";
import { bundle, LOADERS } from "./bundle";
import { readSource, textOf } from "./source-file";

export async function readProgram(path: string): Promise<Program> {
  const program = { code: textOf(readSource(path)), file: relative(".", path) };
  try {
    // Bundling moves declarations about. A script that needs none runs as written, just as it does on the page.
    return extname(path) in LOADERS || hasImports(program.code) ? await bundle(path, program.file) : program;
  } catch (error) {
    throw error instanceof CodeFailure ? new LoopError(error.failure, locate(error.failure, program)) : error;
  }
}
