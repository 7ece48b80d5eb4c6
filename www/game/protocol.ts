// What passes between the check of a whole game, the browser that runs it, and the probe inside its page.

/** In CSS pixels of the game's window. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Viewport {
  width: number;
  height: number;
}

export const DEFAULT_VIEWPORT: Viewport = { width: 1024, height: 720 };

export const GAME_LIMITS = {
  bytes: 200_000_000,
  files: 20_000,
  /** Of the input that a player records. */
  inputMs: 30_000,
  /** Real time for which one task may keep the thread. */
  stuckMs: 8000,
  /** Real time for which the game may wait with no load coming to an end. */
  loadingMs: 15_000,
};

export interface KeyInput {
  atMs: number;
  type: "keydown" | "keyup";
  code: string;
  /** Without it, that of a US keyboard. */
  key?: string;
}

export interface PointerInput {
  atMs: number;
  type: "pointerdown" | "pointerup" | "pointermove";
  /** Without them, a start button or else the middle of the game. */
  x?: number;
  y?: number;
  /** Without `x` and `y`, a place in the game that is off its middle. */
  isAside?: boolean;
  button?: number;
  isTouch?: boolean;
}

export type Input = KeyInput | PointerInput;

/** What a player did, on the scripted clock. The page saves it as JSON, and `--inputs` reads that. */
export interface PlayedInputs {
  version: 1;
  viewport: Viewport;
  inputs: Input[];
}

export type ObstacleKind = "hitch" | "hidden-tab" | "lost-focus";

/** All that happens to the game in one run. It has a display of 60 Hz until `switchMs`. */
export interface Script {
  inputs: Input[];
  switchMs: number;
  refreshHz: number;
  /** Whether the game gets other random numbers from the switch on. */
  isReseeded?: boolean;
  obstacle?: { kind: ObstacleKind; fromMs: number; untilMs: number };
  /** Whether to note the line that draws each thing, which is slow. */
  tracesLines: boolean;
  /** From when pictures are taken. WebGL really draws only the frames that they show. */
  paintsFromMs?: number;
  /** Whether a 2D canvas is painted even though no picture is taken. */
  isPainted?: boolean;
}

export interface Progress {
  atMs: number;
  /** What time is standing still for, if anything. */
  loading?: string;
  /** How many loads have ended. */
  loads: number;
  /** The run has ended, because the page tried to leave or kept the thread. */
  hasEnded: boolean;
}

export interface StackFrame {
  url: string;
  line: number;
  column: number;
}

export interface Thrown {
  message: string;
  stack: StackFrame[];
  /** Since the switch. */
  atMs: number;
  /** It came from a timer or an animation frame. */
  isInLoop: boolean;
  /** How often it was thrown. */
  count: number;
}

/** One coordinate of one drawn thing, in each frame that drew it. */
export interface Series {
  /** The same in every run. */
  id: string;
  /** `src/judge/game/recording.rs` explains these. */
  kind: "position" | "look" | "count" | "population" | "animation";
  /** The size of a whole pixel, or 0 if that is not known. */
  pixel: number;
  /** Since the switch. */
  times: number[];
  values: number[];
  /** The call or the element. */
  name: string;
  stack: StackFrame[];
}

export interface Recording {
  series: Series[];
  /** Since the switch: each refresh for which something was drawn, and each at which it was drawn more than once. */
  drawnMs: number[];
  redrawnMs: number[];
  /** For each of `drawnMs`, a hash of everything that has been drawn so far. */
  digests: number[];
  /** The share of the drawn frames in which the game asked for a random number. */
  randomShare: number;
  /** How many it asked for in all. */
  randomNumbers: number;
  /** `src/judge/game/recording.rs` explains these. */
  lost: { digest: number; misses: number; frames: number }[];
  /** Ways of drawing or moving that the probe cannot follow. */
  unseen: ("worker" | "socket" | "pixels" | "frame" | "crowd")[];
  /** Where the game is in its window, at the end. */
  stage: Box;
  /** The game read its own picture, so it must be run again with `isPainted`. */
  needsPainting: boolean;
  errors: Thrown[];
  /** Since the switch, and where to, if the page tried to leave. */
  left?: { atMs: number; url: string };
  /** Where it was, if a task was stopped for never ending. */
  stuckAt?: StackFrame[];
}

/** The script that goes before any of the game's. Until it is told to run, the game's time stands still. */
export interface Probe {
  begin(script: Script): void;
  /** Returns early after a fraction of a real second, so that a slow game can be told from a stuck one. */
  runUntil(ms: number): Promise<Progress>;
  /** Without `ids`, it picks series of every kind of motion. */
  recording(ids?: string[]): Recording;
  /** Where the things with these series are now. */
  outlines(ids: string[]): Box[];
  /** The part of the window that the game takes up. */
  stage(): Box;
  /** Runs the game in real time, on the player's own input. Calling it again changes the display. */
  play(refreshHz: number): void;
  /** Gives the game that is being played no frames for this long. */
  hitch(ms: number): void;
  /** What the player has done so far, up to the limit. */
  played(): Input[];
}

/** What the probe offers to other scripts in the game's page, as `window[PROBE_NAME]`. */
export interface ProbeGlobal extends Probe {
  /** Time stands still until this is settled. It is for loading that the probe cannot see, such as `import()`. */
  awaitLoad<T>(load: Promise<T>, what: string): Promise<T>;
  /** Ends the run and throws. It is for a guard that has found a loop with no end. */
  stuck(): never;
  /** Ends the run, because the page was kept from going there. The address of a reload is empty. */
  leave(url: string): void;
  /** The browser's own, which the game no longer has. */
  real: { now(): number; setTimeout(action: () => void, ms: number): void };
}

export const PROBE_NAME = "__looplab";

/** One load of the game, with nothing stored by an earlier one. */
export interface GameTab {
  /** It may never settle, if the game keeps the thread. The check has the watchdog. */
  ask<Name extends keyof Probe>(
    name: Name,
    ...args: Parameters<Probe[Name]>
  ): Promise<Awaited<ReturnType<Probe[Name]>>>;
  /** That part of the window as it looks now, `width` pixels wide, as the `data:` URL of a JPEG. */
  picture(area: Box, width: number): Promise<string>;
  /** It must work on a stuck game too. */
  close(): Promise<void>;
}

export interface SourceLine {
  file: string;
  line: number;
  /** It was found through a source map. */
  isMapped?: boolean;
}

/** The installed browser for the command, or sandboxed frames for the page. One tab is open at a time. */
export interface GameBrowser {
  /** Settles once the probe can be asked, which may be before the page has loaded. */
  open(viewport: Viewport): Promise<GameTab>;
  /** The game's own name for a place in a script, or nothing if the script is not the game's. */
  locate(frame: StackFrame): Promise<SourceLine | undefined>;
  /** What the game asked for and did not get: addresses that were blocked, and files that are not there. */
  refused(): { blocked: string[]; missing: string[] };
}

export interface GameOptions {
  /** In place of the usual click, Enter and Space. */
  played?: PlayedInputs;
  /** The codes of keys to press first. */
  press?: string[];
  /** The codes of keys to hold while the game is measured. */
  hold?: string[];
  /** The game takes no input, so a pass needs no proof that input reached it. */
  takesNoInput?: boolean;
  /** The ids of checks to leave out. */
  skip?: string[];
  /** Whether to take the pictures for `GameResult.films`, which costs more runs. */
  takesPictures?: boolean;
  /** Which advice to give: flags, or the page's controls. */
  audience: "command" | "page";
  onProgress?(share: number): void;
  signal?: AbortSignal;
}

export interface GameCheck {
  id: string;
  title: string;
  /** Null if it could not be told. */
  ok: boolean | null;
  /** What was seen, and if that was no pass, what to change or do. */
  detail: string;
  /** What is off, such as `fillRect` or `div#player`, with the line that draws it and its caller where they are known. */
  parts: ({ name: string; caller?: SourceLine } & Partial<SourceLine>)[];
}

/** What `--json` prints. */
export interface GameReport {
  /** False if a check fails, or else null if one could not be told. */
  ok: boolean | null;
  /** One sentence. */
  summary: string;
  checks: GameCheck[];
  /** The speed against 60 Hz of the part that is furthest off, or null if none could be measured. */
  speeds: { refreshHz: number; ratio: number | null }[];
  /** What else was seen, such as an error that did not stop the game. */
  notes: string[];
  blocked: string[];
  missing: string[];
  /** What even a pass does not tell. */
  unchecked: string;
}

/** A picture comes from the game's own page, so nothing else is shown as one. */
export const isJpegUrl = (text: unknown): text is string =>
  typeof text === "string" && /^data:image\/jpeg;base64,[\w+/]+=*$/.test(text);

export interface Picture {
  /** The `data:` URL of a JPEG. */
  image: string;
  /** Around the parts that are off, as shares of the picture's width and height. */
  outlines: Box[];
}

/** The game at the same moments on one or two machines. */
export interface Film {
  /** The ids of the checks that it shows. */
  checks: string[];
  /** From the start of the measurement, evenly spaced. A film of one moment is the frame that was measured. */
  timesMs: number[];
  /** The one that shows most. */
  startIndex: number;
  /** Width over height. */
  aspect: number;
  /** The first has 60 Hz and nothing in its way. Each has a picture for each time. */
  sides: { label: string; pictures: Picture[] }[];
}

export interface GameResult {
  report: GameReport;
  /** With `takesPictures`, there is always one, and the first goes with the summary. */
  films: Film[];
}
