// Everything that code inside the sandbox can ask of the outside. Only numbers and text pass.

export interface Host {
  /** Rests until there is something to run. `timer` is when the earliest is due, on the machine's clock. */
  wait(wantsFrame: number, timer: number): Woken;
  /** The machine's own time, which timers go by. */
  now(): number;
  /** The time as the code may read it. */
  timestamp(): number;
  step(): number;
  update(place: number, seconds: number): void;
  render(place: number, alpha?: number): void;
  line(place: number): void;
  numbers(...values: number[]): void;
  pulse(place: number, isFirstVisit: number): void;
  log(text: string): void;
  /** `lab.update` or `lab.render` was given something that is no number. */
  badStep(text: string): void;
  badAlpha(text: string): void;
}

/** The functions that take text. The rest take numbers. */
export const TAKING_TEXT = ["log", "badStep", "badAlpha"];

/** What came of asking the guest for its next callback. */
export const TURN = { nothingAskedFor: 0, nothingCanCome: 1, ran: 2, ranAndMustSettle: 3 } as const;
export type Turn = (typeof TURN)[keyof typeof TURN];

/** As the core's `GuestBrowser` numbers them. */
export const WOKEN = { frame: 0, timers: 1, hidden: 2, shown: 3, never: 4 } as const;
export type Woken = (typeof WOKEN)[keyof typeof WOKEN];

export interface Guest {
  /** Runs one callback, waiting first if none is ready. */
  next(): Turn;
  /** The callback and its promise jobs are over. Throws any error that nothing caught. */
  settle(): void;
  /** Takes an interest in what a module gave, which is a promise if it awaits. */
  follow(result: unknown): void;
  place(): number;
  /** An error's words, then its stack after a line break. */
  explain(error: unknown): string;
}
