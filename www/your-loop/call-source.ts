// A visitor's code in a run that is worked through to its end, where a failure is the whole run's.
import type { CallSource } from "../core/simulate";
import { call } from "../core/wasm";
import { english } from "../core/words";
import { CallLoader, type Consumer } from "./call-loader";
import type { Program } from "./program";
import type { Habits } from "./protocol";
import type { WorkerClient } from "./worker-client";

export interface RunOptions {
  worker?: WorkerClient;
  signal?: AbortSignal;
  onLog?(text: string): void;
  onHabits?(habits: Habits): void;
}

export function callSourceOf(consumer: Consumer, program: Program, options: RunOptions = {}): Required<CallSource> {
  const { worker, signal, ...listeners } = options;
  const loader = new CallLoader(
    {
      read: (question) => call(() => question(consumer)),
      program: () => program,
      t: english,
      isTraced: false,
      ...listeners,
    },
    worker,
  );
  return {
    loadCalls() {
      signal?.throwIfAborted();
      return loader.loadCalls();
    },
    throwIfFailed({ lanes }) {
      for (const [lane, error] of loader.errors) if (lanes[lane]?.findings.includes("stopped")) throw error;
    },
    free: () => loader.free(),
  };
}
