// Runs the code of a figure's `loop=yours` lanes, ahead of the playhead. It loads only once a figure has code.

import type { CallSource } from "../core/simulate";
import type { Simulation, Stepper } from "../core/wasm";
import type { Language } from "../core/words";
import { CallLoader } from "../your-loop/call-loader";
import type { Program } from "../your-loop/program";

interface Player {
  language: Language;
  read<T>(question: (stepper: Stepper) => T): T;
  resume(): void;
}

export interface CodeRunner {
  /** Asks for the calls that a lane will soon need. Returns whether any are on their way. */
  prefetch(): boolean;
  /** Resolves when no lane lacks calls, for the first time. */
  ready: Promise<void>;
  stop(): void;
}

const programOf = (player: Player): Program => ({ code: player.read((stepper) => stepper.code()) });

export function runCode(player: Player): CodeRunner {
  let [isBusy, isStopped] = [false, false];
  let onReady = () => {};
  const read: Player["read"] = (question) => player.read(question);
  const loader = new CallLoader({
    read: (question) => (isStopped ? undefined : read(question)),
    program: () => programOf(player),
    t: (...words) => player.language.t(...words),
    isTraced: true,
  });
  const prefetch = () => {
    const loading = !isBusy && loader.loadCalls();
    if (!isBusy && !loading) onReady();
    if (!loading) return isBusy;
    isBusy = true;
    loading.then(() => {
      isBusy = false;
      if (isStopped) return loader.free();
      player.resume();
      prefetch();
    });
    return true;
  };
  return {
    prefetch,
    ready: new Promise((resolve) => (onReady = resolve)),
    stop() {
      isStopped = true;
      onReady();
      loader.free();
    },
  };
}

/** For a figure's run that is done over. A lane whose code fails still has its frames up to there. */
export function callSourceFor(player: Player, simulation: Simulation | Stepper): CallSource {
  const read = <T>(question: (run: Simulation | Stepper) => T) => player.read(() => question(simulation));
  const program = programOf(player);
  return new CallLoader({ read, program: () => program, t: player.language.t, isTraced: false });
}
