// What passes between a page and the worker that runs a visitor's code.

export const LIMITS = {
  sourceBytes: 256_000,
  /** Of the first source, which the code panel lays out. */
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

export interface Source {
  /** Empty for code that came from no file. */
  name: string;
  text: string;
  /** For each specifier that it may import, the place of that source in the program. */
  imports?: Record<string, number>;
}

/** The first source is run, and may import the rest. */
export type Program = Source[];

/** A line of a program, as one number. */
export const placeOf = (source: number, line: number): number => source * LINES_A_SOURCE + line;
export const LINES_A_SOURCE = 1_000_000;

export interface Failure {
  cause:
    | "size"
    | "lines"
    | "syntax"
    | "import"
    | "threw"
    | "absent"
    | "endless"
    | "spiral"
    | "slow"
    | "memory"
    | "stack"
    | "no-calls"
    | "no-update"
    | "no-render"
    | "dt"
    | "alpha";
  place?: number;
  /** The engine's own words, or the value at fault. */
  detail?: string;
}

/** Thrown inside the worker. */
export class Stop extends Error {
  constructor(readonly failure: Failure) {
    super(failure.cause);
  }
}

/** Asks for more of one lane's calls. Times are in ms. */
export interface Job {
  /** Jobs with the same one go on from each other. */
  session: string;
  program: Program;
  /** Whether every line is recorded, for stepping. */
  isTraced: boolean;
  plan: string;
  lane: number;
  from: number;
  until: number;
  changedAt: number | null;
}

export interface Calls {
  batch: Float64Array;
  /** Of the top-level numbers, separated by spaces. */
  names: string;
  /** What the code has passed to `console.log` since the last batch. */
  logs: string[];
  ending?: "idle" | Failure;
}

export const noCalls = (ending?: Failure): Calls => ({ batch: new Float64Array(), names: "", logs: [], ending });

export type Request =
  | { is: "start"; core: WebAssembly.Module }
  | { is: "calls"; quickjs: WebAssembly.Module; job: Job }
  | { is: "forget"; sessions: string[] }
  /** Answered with the JSON of each scenario's report, or null for one that is refused or needs code. */
  | { is: "reports"; scenarios: string[] };

export interface Answers {
  start: null;
  calls: Calls;
  forget: null;
  reports: (string | null)[];
}

export type Message =
  | { answer: Answers[keyof Answers] }
  /** Where the code has got to, in case it is never heard of again. */
  | { place: number }
  | { bug: string };
