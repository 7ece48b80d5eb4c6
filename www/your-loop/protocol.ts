// What passes between a page and the worker that runs a visitor's code. Both sides are typed from `Methods`.
import type { MissingCall } from "../core/wasm";

export interface Failure {
  cause:
    | "size"
    | "figure-size"
    | "figure-lines"
    | "syntax"
    | "unclosed"
    | "namespace"
    | "import"
    | "threw"
    | "rejected"
    | "absent"
    | "endless"
    | "spiral"
    | "stuck"
    | "slow-to-load"
    | "memory"
    | "stack"
    | MissingCall
    | "awaits-press"
    | "mixed-clocks"
    | "dt"
    | "alpha";
  /** The line of the code at fault, and then those of its callers. */
  lines?: number[];
  /** The engine's own words, or the value at fault. */
  detail?: string;
  /** The run that brought it out, if the code had been through others. */
  scenario?: string;
}

/** Carries a failure up to whoever reports it. */
export class CodeFailure extends Error {
  constructor(readonly failure: Failure) {
    super(failure.cause);
  }
}

/** Asks for more of one lane's calls. Times are in ms. */
export interface Job {
  /** Jobs with the same one go on from each other. */
  session: string;
  code: string;
  /** A bundle's size was checked in its files, and may since have grown. */
  isBundle: boolean;
  hasOneClock: boolean;
  /** Whether every line is recorded, for stepping. */
  isTraced: boolean;
  plan: string;
  lane: number;
  from: number;
  until: number;
  changedAt: number | null;
}

/** What the code has been seen to do, apart from calling `lab`. */
export interface Habits {
  readsDate?: boolean;
  /** The first event of a key, a button or a touch that it has listened for. */
  awaitedPress?: string;
}

/** Code that waits for a key may well have its calls, so it is not told that it lacks them. */
export const missingCallFailure = (cause: MissingCall, { awaitedPress }: Habits): Failure =>
  awaitedPress && cause !== "no-render" ? { cause: "awaits-press", detail: awaitedPress } : { cause };

export interface Calls {
  batch: Float64Array;
  /** Of the top-level numbers, separated by spaces. */
  names: string;
  /** What the code has passed to `console.log` since the last batch. */
  logs: string[];
  habits: Habits;
  /** Why no call follows these, if none does. Idle code has nothing scheduled. */
  ending?: "idle" | Failure;
}

export const noCalls = (ending?: Failure): Calls => ({
  batch: new Float64Array(),
  names: "",
  logs: [],
  habits: {},
  ending,
});

/** All that the worker can be asked to do. It is asked one thing at a time. */
interface Methods {
  start(params: { core: WebAssembly.Module }): void;
  calls(params: { quickjs: WebAssembly.Module; job: Job }): Calls;
  forget(params: { sessions: string[] }): void;
  /** The JSON of each scenario's report, or null for one that is refused or needs code. */
  reports(params: { scenarios: string[] }): (string | null)[];
}

export type Method = keyof Methods;
export type Params<M extends Method> = Parameters<Methods[M]>[0];
export type Result<M extends Method> = ReturnType<Methods[M]>;

export interface Request<M extends Method = Method> {
  method: M;
  params: Params<M>;
}

export interface Response<M extends Method = Method> {
  kind: "response";
  method: M;
  result: Result<M>;
}

/** From the worker. */
export type Message =
  | Response
  /** Where the code has got to, in case it is never heard of again. */
  | { kind: "heartbeat"; line: number }
  /** The code is running, and has got on since this was last said. */
  | { kind: "progress" }
  | { kind: "bug"; error: string };
