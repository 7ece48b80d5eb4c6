// A visitor's code, ready to run, and the limits on it.
import { grouped } from "../core/dom";
import type { Failure } from "./protocol";

export const LIMITS = {
  sourceBytes: 256_000,
  /** Of the first file, which the code panel lays out. */
  lines: 10_000,
  memoryMb: 32,
  /** Calls and turns of a loop: at one instant, and for each simulated second. */
  operationsAtOnce: 5_000_000,
  operationsASecond: 2_000_000,
  /** In one callback. */
  updates: 50_000,
  renders: 100,
  /** Of real time, for one callback. */
  seconds: 2,
} as const;

/** Lines are counted from 1. */
export interface SourceLocation {
  file?: string;
  line?: number;
}

export interface Program {
  /** A script, or a module that imports nothing. */
  code: string;
  /** The file that it was read from, or that its bundle starts from. */
  file?: string;
  /** Only for a bundle: every file that went into it. */
  files?: string[];
  /** Only for a bundle: where one of its lines was written. The bundler's own lines were written nowhere. */
  sourceOf?(line: number): SourceLocation | undefined;
}

/** Callers of the API give text. Only the command reads files. */
export function programOf(code: string | Program): Program {
  if (typeof code === "string") return { code };
  if (typeof code?.code === "string") return code;
  throw new TypeError(`Code is JavaScript as text, not ${code === null ? "null" : typeof code}.`);
}

/** Which limit a program's files are over, if any. The first of them is the one that is run. */
export function sizeFailure(texts: string[]): Failure | undefined {
  const bytes = texts.reduce((sum, text) => sum + new TextEncoder().encode(text).length, 0);
  if (bytes > LIMITS.sourceBytes) return { cause: "size", detail: grouped(bytes) };
  const lines = texts[0]?.split(/\r\n|[\n\r\u2028\u2029]/).length ?? 0;
  return lines > LIMITS.lines ? { cause: "lines", detail: grouped(lines) } : undefined;
}
