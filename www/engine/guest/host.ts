// Everything that code inside the sandbox can ask of the outside. Only numbers and text pass.

export interface Host {
  /** Rests until there is something to run. `timer` is when the earliest is due, on the machine's clock. */
  wait(wantsFrame: number, timer: number): Woken;
  /** The machine's own time, which timers go by. */
  now(): number;
  /** The time as the code may read it. */
  timestamp(): number;
  step(): number;
  update(place: number, seconds: unknown): void;
  render(place: number, alpha: unknown): void;
  line(place: number): void;
  numbers(...values: number[]): void;
  pulse(place: number, isFirstVisit: number): void;
  log(text: string): void;
}

/** As the core's `Pilot` numbers them. */
export const WOKEN = { frame: 0, timers: 1, hidden: 2, shown: 3, never: 4 } as const;
export type Woken = (typeof WOKEN)[keyof typeof WOKEN];

export interface Guest {
  /** Runs one callback, waiting first if none is ready. Returns 0 if none can come, and -1 if none is even asked for. */
  next(): number;
  /** The callback and its promise jobs are over. Throws any error that nothing caught. */
  settle(): void;
  /** Takes an interest in what a module gave, which is a promise if it awaits. */
  follow(result: unknown): void;
  place(): number;
  /** An error's words, then its stack after a line break. */
  explain(error: unknown): string;
}
