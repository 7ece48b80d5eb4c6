import type { Stepper } from "../core/wasm";
import type { Say } from "../core/words";
import type { Listener, Player } from "./player";

/** A piece of a figure's HTML. It is built before the wasm arrives, so that the figure's height is final. */
export interface Part extends Listener {
  element: HTMLElement;
  /** A place for the drawing of the lane whose code is open. */
  inset?: HTMLElement;
  /** For a control that can also be worked on the canvas. */
  onStage?(event: PointerEvent, player: Player): void;
  /** For one that has a key, wherever in the figure the focus is. */
  onKey?(event: KeyboardEvent): void;
  /** With no event, the focus has left the figure, and any key that is down will come up elsewhere. */
  onKeyUp?(event?: KeyboardEvent): void;
}

/** What a part may ask of its figure. */
export interface Host {
  readonly t: Say;
  readonly frame: HTMLElement;
  /** Missing until the wasm has arrived. */
  readonly player: Player | undefined;
  /** Undefined is real time, with slow motion at each hitch. */
  playback: number | undefined;
  /** The language that the author shows code in, until the reader picks one. Empty for the reader's usual one. */
  listing: string;
  /** The names of its controls. */
  readonly controls: string[];
  /** Changes the run, and shows any refusal under the controls. */
  change(action: (stepper: Stepper) => unknown): void;
  /** Shows why the figure cannot do as asked. */
  fail(error: unknown): void;
  /** Plays the run that the attributes ask for from its start. */
  reset(): void;
}
