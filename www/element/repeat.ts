// Playing a run again a little after it has played to its end.
import type { Listener } from "./player";

export interface Repeat {
  /** How long the outcome stays. */
  holdMs: number;
  fromMs: number;
}

/** Whatever the reader or a script does while the outcome is held calls that repeat off. */
export function repeater(frame: HTMLElement, wanted: () => Repeat | undefined): Listener & { cancel(): void } {
  let [timer, wasPlaying] = [0, false];
  const cancel = () => clearTimeout(timer);
  for (const type of ["click", "keydown"]) frame.addEventListener(type, cancel);
  return {
    cancel,
    changed() {
      cancel();
      wasPlaying = false;
    },
    tick(player) {
      const { playing, ended, playhead } = player.transport;
      const again = () => {
        const from = wanted()?.fromMs;
        if (from === undefined) return;
        player.change((stepper) => {
          stepper.play();
          if (from < playhead) stepper.seek(from);
        });
      };
      if (!ended) cancel();
      else if (wasPlaying && !playing && wanted()) timer = window.setTimeout(again, wanted()?.holdMs);
      wasPlaying = playing;
    },
  };
}
