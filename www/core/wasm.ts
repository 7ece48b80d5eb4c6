// The wasm instance that figures share, and the gate that every call to it passes.
// The bundler points these imports at the build that each script goes with.
import instantiate, { Renderer, refuse_near_miss, report_panics, Stepper, speak } from "../../build/tools/looplab.js";
import { compile, LoadError, once } from "./compile";
import { wasmSource } from "./wasm-source";
import { ENGLISH } from "./words";

export type * from "../../build/tools/looplab.js";
export { Renderer, Stepper } from "../../build/tools/looplab.js";
export { isRefusal, scenarioError } from "./refusal";

const own = { Stepper, Renderer, speak, refuseNearMiss: refuse_near_miss };
/** One instance of one build. A stepper can be drawn only by a renderer of its own core. */
export type Core = typeof own;

const cores: Core[] = [];

/** From now on, `call` keeps this core in the right language. */
export function adopt(core: Core): Core {
  core.speak(spoken.words);
  cores.push(core);
  return core;
}

export const loadCore = once(async (): Promise<Core> => {
  await instantiate({ module_or_path: await compile(wasmSource()) });
  report_panics();
  return adopt(own);
});

export const crashListeners = new Set<(error: LoadError) => void>();
let crash: LoadError | undefined;
let spoken = ENGLISH;

export const hasCrashed = (): boolean => crash !== undefined;

/**
 * Calls into the core, which answers in `language`. After a panic the instance is still callable but
 * its state is not sound, so the first trap stops everything that shares it.
 */
export function call<T>(action: () => T, language = ENGLISH): T {
  if (crash) throw crash;
  try {
    if (language !== spoken) for (const core of cores) core.speak(language.words);
    spoken = language;
    return action();
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    crash = new LoadError((t) =>
      t("looplab hit a bug and has stopped ({0}). Reload the page; the console has the details.", error.message),
    );
    for (const listener of crashListeners) listener(crash);
    throw crash;
  }
}

/** For callbacks that have nobody to throw to. Every figure has shown the crash already. */
export function unlessCrashed<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error !== crash) throw error;
    return undefined;
  }
}

/** Asks a question of a stepper that lasts no longer. */
export function withStepper<T>(scenario: string, question: (stepper: Stepper) => T, language = ENGLISH): T {
  const stepper = call(() => new Stepper(scenario), language);
  try {
    return call(() => question(stepper), language);
  } finally {
    if (!crash) stepper.free();
  }
}
