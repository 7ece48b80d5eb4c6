// One QuickJS, in a wasm instance and a memory of its own. It has no way out but the host's functions.
import loadGlue from "@jitl/quickjs-wasmfile-release-sync/emscripten-module";
import { QuickJSFFI } from "@jitl/quickjs-wasmfile-release-sync/ffi";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from "quickjs-emscripten-core";
import { LIMITS } from "../program";
import { CodeFailure, type Failure } from "../protocol";
import { type GuestCalls, installGuest, type Outcome } from "./bridge";
import { explainError, placesIn } from "./explain";
import type { Host, Setup, Turn } from "./guest/protocol";
import type { Instrumented } from "./instrument";

const PAGES_A_MB = 16;
/** About 700 calls deep, which is well inside any worker's own stack. */
const STACK_BYTES = 128 * 1024;
/** QuickJS asks whether to stop once in this many calls and turns of a loop. */
const OPERATIONS_A_POLL = 10_000;
/** What a call to the host costs in fuel. Tracing is refunded, so that a figure stops no code that the checks would run. */
const CALL_COSTS: Partial<Record<keyof Host, number>> = { traceLine: -40, traceNumbers: 0 };
const USUAL_CALL_COST = 50;
const JOBS_AT_ONCE = 100;

/** The name that the visitor's code has in a stack. */
const FILE_NAME = "#0";
/** This many operations take about a hundredth of the time for which the code may show no progress. */
const OPERATIONS_A_PROGRESS = 100_000;

/** The sandbox answers the rest itself. */
export type SessionHost = Omit<Host, "noteRejection">;

const VARIANT: QuickJSSyncVariant = {
  type: "sync",
  importFFI: async () => QuickJSFFI,
  importModuleLoader: async () => loadGlue,
};

export interface QuickJs {
  vm: QuickJSContext;
  memory: WebAssembly.Memory;
  memoryMb: number;
}

export async function instantiateQuickJs(wasmModule: WebAssembly.Module, memoryMb: number): Promise<QuickJs> {
  const memory = new WebAssembly.Memory({ initial: 16 * PAGES_A_MB, maximum: memoryMb * PAGES_A_MB });
  const quickjs = await newQuickJSWASMModuleFromVariant(newVariant(VARIANT, { wasmModule, wasmMemory: memory }));
  return { vm: quickjs.newRuntime({ maxStackSizeBytes: STACK_BYTES }).newContext(), memory, memoryMb };
}

export class Sandbox {
  /** Operations left. Its owner tops them up as simulated time passes. */
  fuel: number = LIMITS.operationsAtOnce;
  readonly #vm: QuickJSContext;
  readonly #memory: WebAssembly.Memory;
  readonly #guest: GuestCalls;
  /** Once this is set, nothing that the code does has any effect. */
  #failure: Failure | undefined;
  #isFull = false;
  #isRejection = false;
  #operationsToProgress = OPERATIONS_A_PROGRESS;
  readonly #outOfMemory: Failure;

  constructor(
    { vm, memory, memoryMb }: QuickJs,
    private readonly source: Instrumented,
    private readonly onProgress: () => void,
    host: SessionHost,
    setup: Setup,
  ) {
    [this.#vm, this.#memory, this.#outOfMemory] = [vm, memory, { cause: "memory", detail: String(memoryMb) }];
    // With no memory left there may be none for an error that says so.
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      this.#isFull = true;
      const before = grow(pages);
      this.#isFull = false;
      return before;
    };
    vm.runtime.setInterruptHandler(() => {
      this.#operationsToProgress -= OPERATIONS_A_POLL;
      if (this.#operationsToProgress <= 0) this.#showProgress();
      return !this.#spend(OPERATIONS_A_POLL);
    });
    vm.runtime.setModuleLoader(() => ({ error: new Error("there is no such module") }));
    const noteRejection = () => {
      this.#isRejection = true;
    };
    this.#guest = installGuest(vm, (name, call) => this.#guard(name, call), { ...host, noteRejection }, setup);
  }

  /** Runs the code's top level. Like `next`, it throws a `CodeFailure` if the code fails. */
  start(): void {
    const { text, isModule } = this.source;
    this.#turn(() => {
      const result = this.#unwrap(this.#vm.evalCode(text, FILE_NAME, { type: isModule ? "module" : "global" }));
      if (isModule) this.#unwrap(this.#guest.watchRejection(result));
      return "must-settle";
    });
  }

  /** As the guest's `next`, with the promise jobs that follow. */
  next(): Turn {
    this.#showProgress();
    return this.#turn(() => this.#unwrap(this.#guest.next()));
  }

  /** All of its state, between two callbacks, or nothing if that is over `mostBytes`. */
  copy(mostBytes: number): Uint8Array | undefined {
    const words = new Int32Array(this.#memory.buffer);
    let used = words.length;
    while (used > 0 && words[used - 1] === 0) used--;
    return used * 4 > mostBytes ? undefined : new Uint8Array(this.#memory.buffer.slice(0, used * 4));
  }

  restore(copy: Uint8Array): void {
    const bytes = new Uint8Array(this.#memory.buffer);
    bytes.set(copy);
    bytes.fill(0, copy.length);
  }

  #showProgress(): void {
    this.#operationsToProgress = OPERATIONS_A_PROGRESS;
    this.onProgress();
  }

  /** Returns whether the code may go on. */
  #spend(operations: number): boolean {
    this.fuel -= operations;
    if (this.#isFull) this.#failure ??= this.#outOfMemory;
    if (this.fuel < 0) this.#failure ??= { cause: "endless" };
    return !this.#failure;
  }

  #guard(name: keyof Host, call: () => void): boolean {
    try {
      if (this.#spend(CALL_COSTS[name] ?? USUAL_CALL_COST)) call();
    } catch (error) {
      if (!(error instanceof CodeFailure)) throw error;
      this.#failure = error.failure;
    }
    return !this.#failure;
  }

  #turn(callback: () => Turn): Turn {
    const { runtime } = this.#vm;
    try {
      const turn = callback();
      const hasJobs = runtime.hasPendingJob();
      while (hasJobs && runtime.hasPendingJob() && this.#spend(JOBS_AT_ONCE * 2))
        this.#unwrap(runtime.executePendingJobs(JOBS_AT_ONCE));
      if (hasJobs || turn === "must-settle") this.#unwrap(this.#guest.settle());
      if (this.#spend(0)) return turn;
    } catch (error) {
      // Some of QuickJS's own recursion does not look at its stack limit, and runs into the worker's.
      const isOverflow = error instanceof Error && /^(Range|Internal)Error$/.test(error.name);
      if (error instanceof CodeFailure) this.#failure ??= error.failure;
      else if (this.#spend(0) && !isOverflow) throw error;
    }
    const failure = this.#failure ?? { cause: "stack" };
    throw new CodeFailure({ ...failure, lines: failure.lines ?? this.#lastLine() });
  }

  #unwrap<T>(outcome: Outcome<T>): T {
    if (!outcome.error) return outcome.value;
    if (this.#spend(0)) throw new CodeFailure(this.#explain(outcome.error) ?? this.#outOfMemory);
    // The code was stopped from outside. With no marks, only the stack says where.
    if (this.#failure && !this.source.areLinesMarked && !this.#isFull) {
      const stack = this.#guest.stackOf(outcome.error);
      if (!stack.error) this.#failure.lines = placesIn(stack.value, FILE_NAME).map(({ line }) => line);
    }
    throw new CodeFailure(this.#outOfMemory);
  }

  #explain(error: QuickJSHandle): Failure | undefined {
    // Describing the error may run more of the visitor's lines.
    const lastLine = this.#lastLine();
    const [words, stack] = [this.#guest.describe(error), this.#guest.stackOf(error)];
    if (words.error || stack.error) return undefined;
    const places = placesIn(stack.value, FILE_NAME);
    const lines = places.length > 0 ? places.map(({ line }) => line) : lastLine;
    if (/^InternalError: (out of memory|string too long)/.test(words.value)) return { ...this.#outOfMemory, lines };
    const failure = explainError(words.value, this.source.text, places[0]);
    return { ...failure, lines, ...(this.#isRejection && failure.cause === "threw" && { cause: "rejected" }) };
  }

  /** As the lines of a failure that has no stack. */
  #lastLine(): number[] {
    try {
      const line = this.#guest.line();
      return line.error ? [] : [line.value];
    } catch {
      // After an overflow of the worker's stack the engine is in no state to say.
      return [];
    }
  }
}
