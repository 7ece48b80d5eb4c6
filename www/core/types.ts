// The shapes of the JSON that the core hands to the page's own scripts.

export interface KeySpec {
  name: string;
  label: string;
  unit: string;
  choices: string[];
  /** Minimum, maximum and step; empty if it has no slider. */
  slider: number[];
  shared: boolean;
  mayBeOff: boolean;
}

export interface KeyManual extends KeySpec {
  group: string;
  help: string;
  default: string;
  range: string[];
  live: boolean;
}

/** One key's value in one lane. */
export interface Setting {
  text: string;
  amount: number | null;
  label: string;
  used: boolean;
  asPeriod: boolean;
}

export interface Cursor {
  lane: number;
  listing: string;
  line: number;
  variables: Record<string, string>;
  alpha: number | null;
  frame: number;
}

export interface Tip {
  lines: string[];
  x: number;
  y: number;
}
