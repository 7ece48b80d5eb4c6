// Runs the code of a figure's `loop=yours` lanes, ahead of the playhead. It loads only once a figure has code.

import type { LoadError } from "../core/compile";
import type { CallSource } from "../core/simulate";
import type { Simulation, Stepper } from "../core/wasm";
import type { Language } from "../core/words";
import { CallLoader } from "../your-loop/call-loader";
import type { Program } from "../your-loop/program";

interface Player {
  language: Language;
  codeReady: Promise<void> | undefined;
  read<T>(question: (stepper: Stepper) => T): T;
  resume(): void;
  sync(): void;
}

export interface CodeRunner {
  /** Resolves when no lane lacks calls. Rejects if the engine does not arrive. */
  start(): Promise<void>;
  /** Asks for the calls that a lane will soon need. Returns whether any are on their way. */
  prefetch(): boolean;
  /** Makes the lanes ask for all their calls again. */
  reset(): void;
  stop(): void;
}

const programOf = (player: Player): Program => ({ code: player.read((stepper) => stepper.code()) });

export function runCode(player: Player): CodeRunner {
  let [isBusy, isStopped] = [false, false];
  let loadError: LoadError | undefined;
  const waiting: { resolve(): void; reject(error: LoadError): void }[] = [];
  const whenReady = () => new Promise<void>((resolve, reject) => waiting.push({ resolve, reject }));
  const settle = () => {
    for (const { resolve, reject } of waiting.splice(0)) loadError ? reject(loadError) : resolve();
  };
  const read: Player["read"] = (question) => player.read(question);
  const loader = new CallLoader({
    read: (question) => (isStopped ? undefined : read(question)),
    program: () => programOf(player),
    t: (...words) => player.language.t(...words),
    isTraced: true,
    onLoadError: (error) => (loadError = error),
  });
  const prefetch = () => {
    if (isBusy) return true;
    const loading = loader.loadCalls();
    if (!loading) {
      settle();
      return false;
    }
    // A new order is a new attempt, so the last one's failure no longer stands.
    if (loadError) [loadError, player.codeReady] = [undefined, whenReady()];
    isBusy = true;
    loading.then(() => {
      isBusy = false;
      if (isStopped) return loader.free();
      if (loadError) player.codeReady = whenReady();
      player.resume();
      if (!prefetch() && loadError) player.sync();
    });
    return true;
  };
  return {
    start() {
      const ready = whenReady();
      prefetch();
      return ready;
    },
    prefetch,
    reset() {
      const { code } = programOf(player);
      // Only other code makes the core do its run over.
      for (const each of ["", code]) read((stepper) => stepper.set_code(each));
    },
    stop() {
      [isStopped, loadError] = [true, undefined];
      settle();
      loader.free();
    },
  };
}

/** For a figure's run that is done over. A lane whose code fails still has its frames up to there, but no engine is an error. */
export function callSourceFor(player: Player, simulation: Simulation | Stepper): CallSource {
  const read = <T>(question: (run: Simulation | Stepper) => T) => player.read(() => question(simulation));
  const program = programOf(player);
  const onLoadError = (error: LoadError) => {
    throw error;
  };
  return new CallLoader({ read, program: () => program, t: player.language.t, isTraced: false, onLoadError });
}
