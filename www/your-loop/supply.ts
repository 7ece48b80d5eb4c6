// A visitor's code in a run that is worked through to its end, where a failure is the whole run's.
import type { Supply } from "../core/simulate";
import { call } from "../core/wasm";
import { english } from "../core/words";
import { CallLoader, type Consumer } from "./call-loader";
import type { Engine } from "./engine";
import type { Program } from "./protocol";

export interface SupplyOptions {
  engine?: Engine;
  signal?: AbortSignal;
  onLog?(text: string): void;
}

/** Code as programs give it. Only the command has several sources. */
export function programOf(code: string | Program): Program {
  if (typeof code === "string") return [{ name: "", text: code }];
  if (Array.isArray(code) && typeof code[0]?.text === "string") return code;
  throw new TypeError(`Code is JavaScript as text, not ${code === null ? "null" : typeof code}.`);
}

export function supplyOf(consumer: Consumer, program: Program, options: SupplyOptions = {}): Required<Supply> {
  const { engine, signal, onLog } = options;
  const loader = new CallLoader(
    { read: (question) => call(() => question(consumer)), program: () => program, t: english, isTraced: false, onLog },
    engine,
  );
  return {
    fill() {
      signal?.throwIfAborted();
      return loader.fill();
    },
    conclude({ lanes }) {
      for (const [lane, error] of loader.errors) if (lanes[lane]?.findings.includes("stopped")) throw error;
    },
    free: () => loader.free(),
  };
}
