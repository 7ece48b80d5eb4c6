// What passes between the page, the game's frame, and the game's scripts once they are rewritten.
import type { Box, Probe, Viewport } from "../protocol";
import type { ImportMap } from "./addresses";

/** By their paths, which have `/` between folders and none in front. */
export type GameFiles = Map<string, Blob>;

/** All that the frame needs to know of a game, but for its bytes. */
export interface Manifest {
  entry: string;
  /** The entry, with each of its scripts moved to a file. */
  html: string;
  /** What its relative addresses start from. */
  base: string;
  importMap: ImportMap;
  /** The text of each style sheet, whose addresses only the frame can fill in. */
  styleSheets: Map<string, string>;
  /** What each module imports as it loads: addresses, and the names of packages that were not found. */
  imports: Map<string, string[]>;
}

/** The files are in one blob, because thousands of them would take long to pass for each run. */
export interface PackedGame extends Manifest {
  bytes: Blob;
  ranges: Map<string, [start: number, end: number]>;
}

export interface Start {
  game: PackedGame;
  viewport: Viewport;
  probeSource: string;
}

export type Question = { id: number } & (
  | { name: keyof Probe; args: unknown[] }
  | { name: "picture"; args: [area: Box, width: number] }
);

export type Refusal = "blocked" | "missing";

/** What stops a game that is being played. It has `left` when it was kept from going, and is `gone` when it was not. */
export type Mishap = { is: "left" | "gone" | "stuck" | "thrown"; what: string };

export type FrameMessage =
  | Mishap
  | { is: "ready" }
  | { is: "answer"; id: number; value: unknown }
  | { is: "failure"; id: number; message: string }
  | { is: Refusal; what: string };

/** The global that rewritten scripts call in each turn of a loop. */
export const GUARD_NAME = "__looplabGuard";
/** The global that has their other helpers. */
export const HELPERS_NAME = "__looplabFrame";
/** What they read in place of the `location` of the window and the document. */
export const LOCATION_NAME = "__looplabLocation";

export interface Helpers {
  /** For `import()`. */
  load(from: string, specifier: unknown, options?: ImportCallOptions): Promise<unknown>;
  /** For `import.meta`. */
  meta(from: string): { url: string; resolve(specifier: string): string | undefined };
  /** Returns the stand-in for the real `location`, and anything else as it is. */
  at(value: unknown): unknown;
}
