// A visitor's code, ready to run, and the limits on it.
import { grouped } from "../core/dom";
import type { Failure } from "./protocol";

export const LIMITS = {
  sourceBytes: 16_000_000,
  /** A figure lays its code out, steps through it, and puts it in links. */
  figureBytes: 256_000,
  figureLines: 10_000,
  /** Code that is too long for a figure gets more, for each byte. */
  memoryMb: 32,
  memoryForAByte: 40,
  /** Calls and turns of a loop: at one instant, and for each simulated second. */
  operationsAtOnce: 5_000_000,
  operationsASecond: 2_000_000,
  /** In one callback. */
  updates: 50_000,
  renders: 100,
  /** Of real time: with no sign that the code is getting on, and for reading and compiling it. */
  stuckSeconds: 2,
  loadingSeconds: 60,
} as const;

/** As JavaScript counts them. */
export const LINE_BREAKS = /\r\n|[\n\r\u2028\u2029]/g;

/** Lines are counted from 1. */
export interface SourceLocation {
  file?: string;
  line?: number;
}

export interface Program {
  /** A script, or a module that imports nothing. It may have types. */
  code: string;
  /** The file that it was read from, or that its bundle starts from. */
  file?: string;
  /** Only for a bundle: the paths of all the files that were read for it. */
  files?: string[];
  /** Makes `Date.now()` count from where `performance.now()` does, to find whether the code confuses them. */
  hasOneClock?: boolean;
  /** Only for a bundle: where one of its lines was written. The bundler's own lines were written nowhere. */
  sourceOf?(line: number): SourceLocation | undefined;
}

/** Callers of the API give text. Only the command reads files. */
export function programOf(code: string | Program): Program {
  if (typeof code === "string") return { code };
  if (typeof code?.code === "string") return code;
  throw new TypeError(`Code is JavaScript as text, not ${code === null ? "null" : typeof code}.`);
}

export const memoryMbFor = ({ length }: string): number =>
  LIMITS.memoryMb + (length > LIMITS.figureBytes ? Math.ceil((length * LIMITS.memoryForAByte) / 2 ** 20) : 0);

const bytesOf = (text: string): number => new TextEncoder().encode(text).length;

export function sizeFailure(code: string): Failure | undefined {
  const bytes = bytesOf(code);
  return bytes > LIMITS.sourceBytes ? { cause: "size", detail: grouped(bytes) } : undefined;
}

export function figureSizeFailure(code: string): Failure | undefined {
  const [bytes, lines] = [bytesOf(code), code.split(LINE_BREAKS).length];
  if (bytes > LIMITS.figureBytes) return { cause: "figure-size", detail: grouped(bytes) };
  return lines > LIMITS.figureLines ? { cause: "figure-lines", detail: grouped(lines) } : undefined;
}
