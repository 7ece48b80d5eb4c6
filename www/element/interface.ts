import type { Report } from "../types";

/** `<loop-lab>`. It fires a media element's `play`, `pause`, `timeupdate` and `ended`, and `error` with a `message`. */
export interface LoopLabElement extends HTMLElement {
  /** Settles when the figure has started, or has failed to. */
  readonly ready: Promise<void>;
  /** Whether it is standing still. Setting this pauses or plays. */
  paused: boolean;
  /** The playhead in seconds, as on a media element. Setting this seeks. */
  currentTime: number;
  /** Whether the playhead is at the end of the run. */
  readonly ended: boolean;
  /** Whether a long seek is still being worked through. */
  readonly seeking: boolean;
  play(): void;
  pause(): void;
  /** Moves the playhead to a time on the simulated machine's clock. Throws if that is out of reach. */
  seek(ms: number): void;
  /** The report at the playhead. Throws before `ready`, and while a very long seek is under way. */
  report(): Report;
}

declare global {
  interface HTMLElementTagNameMap {
    "loop-lab": LoopLabElement;
    "loop-cue": HTMLElement;
  }
}
