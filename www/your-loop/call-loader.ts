// Loads into a run's lanes the calls that the visitor's code makes in a worker. The core orders what it lacks.
import { isLoadError, type LoadError } from "../core/compile";
import type { CallRequest, Simulation } from "../core/wasm";
import type { Say } from "../core/words";
import { explained, LoopError, locate } from "./failures";
import type { Program } from "./program";
import { type Calls, type Habits, type Job, noCalls } from "./protocol";
import { WorkerClient } from "./worker-client";

/** A stepper or a simulation. */
export type Consumer = Pick<Simulation, "order" | "plan" | "deliver">;

export interface Run {
  /** Does nothing once the run has gone. */
  read<T>(question: (consumer: Consumer) => T): T | undefined;
  program(): Program;
  t: Say;
  /** Whether its lines can be stepped through. */
  isTraced: boolean;
  onLog?(text: string): void;
  onHabits?(habits: Habits): void;
  /** The engine did not arrive. Whoever is told says why, and the lane says only that it did not run. */
  onLoadError?(error: LoadError): void;
}

const SHARED = new WorkerClient();
let loadersMade = 0;

export class CallLoader {
  /** For each lane, why its code stops. That may be later than the run reaches. */
  readonly errors = new Map<number, unknown>();
  readonly #name = loadersMade++;
  readonly #sessions = new Map<number, string>();

  constructor(
    private readonly run: Run,
    private readonly worker = SHARED,
  ) {}

  /** Loads the calls of one order. Returns nothing if there is none. */
  loadCalls(): Promise<void> | undefined {
    const order = this.run.read((consumer) => consumer.order());
    return order && this.#fetch(order);
  }

  free(): void {
    this.worker.forget([...this.#sessions.values()]);
    this.#sessions.clear();
  }

  async #fetch(first: CallRequest): Promise<void> {
    const { run } = this;
    let [order, program]: [CallRequest, Program] = [first, { code: "" }];
    const jobNow = () =>
      run.read((consumer): Job | undefined => {
        const latest = consumer.order();
        if (!latest) return undefined;
        [order, program] = [latest, run.program()];
        const { lane, call_log: callLog, from, until, changed_at: changedAt } = order;
        const session = this.#sessionOf(lane, callLog);
        const { code, hasOneClock = false, sourceOf } = program;
        const source = { code, hasOneClock, isBundle: sourceOf !== undefined };
        return { session, ...source, isTraced: run.isTraced, plan: consumer.plan(), lane, from, until, changedAt };
      });
    const deliver = ({ batch, names }: Pick<Calls, "batch" | "names">, ending?: string) =>
      run.read((consumer) => consumer.deliver(order.call_log, order.edition, batch, names, ending));
    try {
      const calls = await this.worker.calls(jobNow);
      if (!calls) return;
      for (const text of calls.logs) run.onLog?.(text);
      run.onHabits?.(calls.habits);
      const error =
        typeof calls.ending === "object" ? new LoopError(calls.ending, locate(calls.ending, program)) : undefined;
      if (error) this.errors.set(order.lane, error);
      // The core takes an ending with no words to mean that the code is idle.
      deliver(calls, error?.explain(run.t) ?? (calls.ending && ""));
    } catch (error) {
      this.errors.set(order.lane, error);
      if (!isLoadError(error) || !run.onLoadError) return deliver(noCalls(), explained(error, run.t));
      run.onLoadError(error);
      deliver(noCalls(), run.t("The code could not be run, because a download failed."));
    }
  }

  /** A lane with another call log is in another run. */
  #sessionOf(lane: number, callLog: number): string {
    const [name, earlier] = [`${this.#name}/${callLog}`, this.#sessions.get(lane)];
    if (earlier && earlier !== name) this.worker.forget([earlier]);
    this.#sessions.set(lane, name);
    return name;
  }
}
