// One QuickJS, in a wasm instance and a memory of its own. It has no way out but the host's functions.
import loadGlue from "@jitl/quickjs-wasmfile-release-sync/emscripten-module";
import { QuickJSFFI } from "@jitl/quickjs-wasmfile-release-sync/ffi";
import guestSource from "guest-source";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from "quickjs-emscripten-core";
import { type Failure, LIMITS, LINES_A_SOURCE, type Program, placeOf, Stop } from "../protocol";
import { type Guest, type Host, TAKING_TEXT, TURN, type Turn } from "./guest/host";
import type { Instrumented } from "./instrument";

const PAGES_A_MB = 16;
/** About 700 calls deep, which is well inside any worker's own stack. */
const STACK_BYTES = 128 * 1024;
/** QuickJS asks whether to stop once in this many calls and turns of a loop. */
const OPERATIONS_A_POLL = 10_000;
/** What a call to the host is charged. Tracing is refunded, so that a figure stops no code that the checks would run. */
const FARES: Partial<Record<keyof Host, number>> = { line: -40, numbers: 0 };
const USUAL_FARE = 50;
const JOBS_AT_ONCE = 100;

/** Any other name that is not defined is more likely a slip of the keys. */
const OF_A_REAL_PAGE =
  /'(fetch|XMLHttpRequest|WebSocket|\w+Storage|indexedDB|navigator|location|screen|alert|Image|Audio\w*|Worker|inner\w+|devicePixelRatio|canvas|ctx|require|process)' is not defined$/;

const VARIANT = {
  type: "sync",
  importFFI: async () => QuickJSFFI,
  importModuleLoader: async () => loadGlue,
} as QuickJSSyncVariant;

type Result = { value: QuickJSHandle; error?: undefined } | { error: QuickJSHandle };

export class Sandbox {
  /** Operations left. Its owner tops them up as simulated time passes. */
  fuel: number = LIMITS.operationsAtOnce;
  /** Once this is set, nothing that the code does has any effect. */
  #failure: Failure | undefined;
  #isFull = false;
  #guest = {} as Record<keyof Guest, QuickJSHandle>;

  static async open(wasmModule: WebAssembly.Module, program: Program): Promise<Sandbox> {
    const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_A_MB, maximum: LIMITS.memoryMb * PAGES_A_MB });
    const quickjs = await newQuickJSWASMModuleFromVariant(newVariant(VARIANT, { wasmModule, wasmMemory }));
    return new Sandbox(quickjs.newRuntime({ maxStackSizeBytes: STACK_BYTES }).newContext(), wasmMemory, program);
  }

  private constructor(
    private readonly vm: QuickJSContext,
    private readonly memory: WebAssembly.Memory,
    private readonly program: Program,
  ) {
    // With no memory left there may be none for an error that says so.
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      this.#isFull = true;
      const before = grow(pages);
      this.#isFull = false;
      return before;
    };
    vm.runtime.setInterruptHandler(() => !this.#spend(OPERATIONS_A_POLL));
  }

  /** Runs the program's top level. Like `next`, it throws a `Stop` if the code fails. */
  start(host: Host, sources: Instrumented[], seed: number, isTraced: boolean): void {
    const { vm, program } = this;
    const functions = vm.newObject();
    for (const [name, action] of Object.entries(host))
      vm.setProp(functions, name, this.#lend(name as keyof Host, action));
    const install = vm.unwrapResult(
      vm.evalCode(`(()=>{${guestSource};return guest.install})()`, "guest", { strict: true }),
    );
    const given = [functions, vm.newNumber(seed), vm.newNumber(Number(isTraced))];
    const guest = vm.unwrapResult(vm.callFunction(install, vm.undefined, ...given));
    for (const name of ["next", "settle", "follow", "place", "explain"] as const)
      this.#guest[name] = vm.getProp(guest, name);
    vm.runtime.setModuleLoader(
      (name) => sources[Number(name.slice(1))]?.text ?? { error: new Error("there is no such module") },
      (from, specifier) => `#${program[Number(from.slice(1))]?.imports?.[specifier]}`,
    );
    this.#turn(() => {
      const type = sources[0]?.isModule ? "module" : "global";
      const result = this.#unwrap(vm.evalCode(sources[0]?.text ?? "", "#0", { type }));
      if (type === "module") this.#ask("follow", result);
      return TURN.ranAndMustSettle;
    });
  }

  /** As the guest's `next`, with the promise jobs that follow. */
  next(): Turn {
    return this.#turn(() => this.#ask("next") as Turn);
  }

  /** All of its state, between two callbacks, or nothing if that is over `mostBytes`. */
  copy(mostBytes: number): Uint8Array | undefined {
    const words = new Int32Array(this.memory.buffer);
    let used = words.length;
    while (used > 0 && words[used - 1] === 0) used--;
    return used * 4 > mostBytes ? undefined : new Uint8Array(this.memory.buffer.slice(0, used * 4));
  }

  restore(copy: Uint8Array): void {
    const bytes = new Uint8Array(this.memory.buffer);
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

  #lend(name: keyof Host, action: (...given: unknown[]) => unknown): QuickJSHandle {
    const { vm } = this;
    const plain = (TAKING_TEXT.includes(name) ? vm.getString : vm.getNumber).bind(vm);
    return vm.newFunction(name, (...given) => {
      try {
        const answer = this.#spend(FARES[name] ?? USUAL_FARE) && action(...given.map((each) => plain(each)));
        if (!this.#failure) return typeof answer === "number" ? vm.newNumber(answer) : undefined;
      } catch (error) {
        if (!(error instanceof Stop)) throw error;
        this.#failure = error.failure;
      }
      return { error: vm.null };
    });
  }

  #turn(callback: () => Turn): Turn {
    const { runtime } = this.vm;
    try {
      const outcome = callback();
      const hasJobs = runtime.hasPendingJob();
      while (hasJobs && runtime.hasPendingJob() && this.#spend(JOBS_AT_ONCE * 2)) {
        const { error } = runtime.executePendingJobs(JOBS_AT_ONCE);
        if (error) this.#unwrap({ error });
      }
      if (hasJobs || outcome === TURN.ranAndMustSettle) this.#ask("settle");
      if (this.#spend(0)) return outcome;
    } catch (error) {
      // Some of QuickJS's own recursion does not look at its stack limit, and runs into the worker's.
      const isOverflow = error instanceof Error && /^(Range|Internal)Error$/.test(error.name);
      if (error instanceof Stop) this.#failure ??= error.failure;
      else if (this.#spend(0) && !isOverflow) throw error;
    }
    const failure = this.#failure ?? { cause: "stack" };
    throw new Stop({ ...failure, place: failure.place ?? this.#lastPlace() });
  }

  #ask(name: keyof Guest, ...given: QuickJSHandle[]): number {
    const { vm } = this;
    return this.#unwrap(vm.callFunction(this.#guest[name], vm.undefined, ...given)).consume(vm.getNumber.bind(vm));
  }

  #unwrap(result: Result): QuickJSHandle {
    if (!result.error) return result.value;
    throw new Stop((this.#spend(0) && this.#explain(result.error)) || { cause: "memory" });
  }

  #explain(error: QuickJSHandle): Failure | undefined {
    const { vm } = this;
    const thrownAt = this.#lastPlace();
    const told = vm.callFunction(this.#guest.explain, vm.undefined, error);
    if (told.error) return undefined;
    const [detail = "", ...stack] = vm.getString(told.value).split("\n");
    const [, source, line] = /#(\d+):(\d+)/.exec(stack.join()) ?? [];
    const place = line ? placeOf(Number(source), Number(line)) : thrownAt;
    if (/^\w+Error: stack overflow/.test(detail)) return { cause: "stack", place };
    if (/^InternalError: (out of memory|string too long)/.test(detail)) return { cause: "memory", place };
    const text =
      this.program[Math.floor((place ?? 0) / LINES_A_SOURCE)]?.text.split("\n")[((place ?? 0) % LINES_A_SOURCE) - 1];
    const wantsPage = /^TypeError/.test(detail) && /\b(document|window)\./.test(text ?? "");
    return { cause: wantsPage || OF_A_REAL_PAGE.test(detail) ? "absent" : "threw", place, detail };
  }

  #lastPlace(): number | undefined {
    const { vm } = this;
    try {
      const told = vm.callFunction(this.#guest.place, vm.undefined);
      return (!told.error && vm.getNumber(told.value)) || undefined;
    } catch {
      // After an overflow of the worker's stack the engine is in no state to say.
      return undefined;
    }
  }
}
