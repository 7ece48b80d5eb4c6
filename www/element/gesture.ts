// A drag reports on every host frame. While the run plays, each report would be a change of its own,
// and a run holds only so many.

const APPLY_EVERY_MS = 120;

/** Merges the moves of one drag by holding them back. The newest wins, from the moment when it is applied. */
export class Gesture {
  #dragging: AbortController | undefined;
  #held: (() => void) | undefined;
  #timer = 0;

  constructor(private readonly isPlaying: () => boolean) {}

  get isHolding(): boolean {
    return this.#held !== undefined;
  }

  /** A pointer has gone down. The drag lasts until it lifts, wherever that is. */
  begin(): void {
    this.#end();
    this.#dragging = new AbortController();
    const options = { signal: this.#dragging.signal, capture: true };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => this.#end(), options);
  }

  move(apply: () => void): void {
    this.#held = apply;
    // Paused, every move falls on one instant, where the core keeps only the last.
    if (!this.#timer || !this.isPlaying()) this.#flush();
  }

  #end(): void {
    this.#dragging?.abort();
    this.#dragging = undefined;
    this.#flush();
  }

  #flush(): void {
    const apply = this.#held;
    this.#held = undefined;
    clearTimeout(this.#timer);
    this.#timer = apply && this.#dragging ? window.setTimeout(() => this.#flush(), APPLY_EVERY_MS) : 0;
    apply?.();
  }
}
