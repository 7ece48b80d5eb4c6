import type { Report } from "../api";

/** `<loop-lab>`. It fires `error`, with the message that it shows in `message`. */
export interface LoopLabElement extends HTMLElement {
  /** Settles when the figure has started, or has failed to. */
  readonly ready: Promise<void>;
  /** Whether it is standing still. Setting this pauses or plays. */
  paused: boolean;
  play(): void;
  pause(): void;
  /** Moves the playhead to a time on the simulated machine's clock. */
  seek(ms: number): void;
  /** The report at the playhead. Throws before `ready`. */
  report(): Report;
}

declare global {
  interface HTMLElementTagNameMap {
    "loop-lab": LoopLabElement;
  }
}
