// Keeps a figure's `loop=yours` lanes supplied. It loads only once a figure has code.

import type { Supply } from "../core/simulate";
import type { Simulation, Stepper } from "../core/wasm";
import type { Language } from "../core/words";
import { CallLoader } from "../your-loop/call-loader";
import type { Program } from "../your-loop/protocol";

interface Player {
  language: Language;
  read<T>(question: (stepper: Stepper) => T): T;
  resume(): void;
}

export interface Feeding {
  /** Orders whatever is wanted. Returns whether an order is on its way. */
  prompt(): boolean;
  /** Resolves when it first has nothing to order. */
  supplied: Promise<void>;
  stop(): void;
}

const programOf = (player: Player): Program => [{ name: "", text: player.read((stepper) => stepper.code()) }];

export function feed(player: Player): Feeding {
  let [isBusy, isStopped] = [false, false];
  let onSupplied = () => {};
  const read: Player["read"] = (question) => player.read(question);
  const loader = new CallLoader({
    read: (question) => (isStopped ? undefined : read(question)),
    program: () => programOf(player),
    t: (...words) => player.language.t(...words),
    isTraced: true,
  });
  const prompt = () => {
    const filling = !isBusy && loader.fill();
    if (!isBusy && !filling) onSupplied();
    if (!filling) return isBusy;
    isBusy = true;
    filling.then(() => {
      isBusy = false;
      if (isStopped) return loader.free();
      player.resume();
      prompt();
    });
    return true;
  };
  return {
    prompt,
    supplied: new Promise((resolve) => (onSupplied = resolve)),
    stop() {
      isStopped = true;
      onSupplied();
      loader.free();
    },
  };
}

/** For a figure's run that is done over. A lane whose code fails still has its frames up to there. */
export function supplyFor(player: Player, simulation: Simulation | Stepper): Supply {
  const read = <T>(question: (run: Simulation | Stepper) => T) => player.read(() => question(simulation));
  const program = programOf(player);
  return new CallLoader({ read, program: () => program, t: player.language.t, isTraced: false });
}
