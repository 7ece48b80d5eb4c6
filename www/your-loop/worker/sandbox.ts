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
import type { Host, Install, Turn } from "./guest/protocol";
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

/** The name that the visitor's code has in a stack, and how its lines are found there. */
const [FILE_NAME, STACK_LINES] = ["#0", /(?<=#0:)\d+/g];

/** Any other name that is not defined is more likely a slip of the keys. */
const OF_A_REAL_PAGE =
  /'(fetch|XMLHttpRequest|WebSocket|\w+Storage|indexedDB|navigator|location|screen|alert|Image|Audio\w*|Worker|inner\w+|devicePixelRatio|canvas|ctx|require|process)' is not defined$/;

const VARIANT: QuickJSSyncVariant = {
  type: "sync",
  importFFI: async () => QuickJSFFI,
  importModuleLoader: async () => loadGlue,
};

export interface QuickJs {
  vm: QuickJSContext;
  memory: WebAssembly.Memory;
}

export async function instantiateQuickJs(wasmModule: WebAssembly.Module): Promise<QuickJs> {
  const memory = new WebAssembly.Memory({ initial: 16 * PAGES_A_MB, maximum: LIMITS.memoryMb * PAGES_A_MB });
  const quickjs = await newQuickJSWASMModuleFromVariant(newVariant(VARIANT, { wasmModule, wasmMemory: memory }));
  return { vm: quickjs.newRuntime({ maxStackSizeBytes: STACK_BYTES }).newContext(), memory };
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

  constructor(
    { vm, memory }: QuickJs,
    private readonly source: Instrumented,
    ...setup: Parameters<Install>
  ) {
    [this.#vm, this.#memory] = [vm, memory];
    // With no memory left there may be none for an error that says so.
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      this.#isFull = true;
      const before = grow(pages);
      this.#isFull = false;
      return before;
    };
    vm.runtime.setInterruptHandler(() => !this.#spend(OPERATIONS_A_POLL));
    vm.runtime.setModuleLoader(() => ({ error: new Error("there is no such module") }));
    this.#guest = installGuest(vm, (name, call) => this.#guard(name, call), ...setup);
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

  /** Returns whether the code may go on. */
  #spend(operations: number): boolean {
    this.fuel -= operations;
    if (this.#isFull) this.#failure ??= { cause: "memory" };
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
    throw new CodeFailure((this.#spend(0) && this.#explain(outcome.error)) || { cause: "memory" });
  }

  #explain(error: QuickJSHandle): Failure | undefined {
    // Describing the error may run more of the visitor's lines.
    const lastLine = this.#lastLine();
    const [words, stack] = [this.#guest.describe(error), this.#guest.stackOf(error)];
    if (words.error || stack.error) return undefined;
    const [detail, lines] = [words.value, stack.value.match(STACK_LINES)?.map(Number) ?? lastLine];
    if (/^\w+Error: stack overflow/.test(detail)) return { cause: "stack", lines };
    if (/^InternalError: (out of memory|string too long)/.test(detail)) return { cause: "memory", lines };
    const text = this.source.original.split("\n")[(lines[0] ?? 0) - 1];
    const wantsPage = /^TypeError/.test(detail) && /\b(document|window)\./.test(text ?? "");
    return { cause: wantsPage || OF_A_REAL_PAGE.test(detail) ? "absent" : "threw", lines, detail };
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
