// Writes out a trial as the presses and changes that the probe carries out.
import type { GameTrial } from "../core/wasm";
import type { GameOptions, Input, KeyInput, PointerInput, Script } from "./protocol";

type Given = Pick<GameOptions, "played" | "press" | "hold">;

/** Longer than a frame on any of the displays, so that a game which polls its keys sees it. */
const TAP_MS = 100;
/** Phaser holds its steps back in its first 120 frames, so the switch waits for those. */
const USUAL = { firstMs: 500, apartMs: 400, afterMs: 700, earliestMs: 2200 };
const TIMINGS: Record<string, Partial<typeof USUAL>> = {
  slow: { firstMs: 2000, apartMs: 1000, afterMs: 3500 },
  quick: { firstMs: 1800, apartMs: 120, afterMs: 50 },
  early: { firstMs: 50, apartMs: 120, afterMs: 50, earliestMs: 0 },
};
/** A player who stops to ask for the check may soon lose, so the measurement follows their last press closely. */
const AFTER_PLAY_MS = 100;
const CLICK = "click";

/** A key by its code, or a click. */
function tap(what: string, atMs: number, place: Partial<PointerInput> = {}): Input[] {
  if (what === CLICK)
    return [
      { ...place, atMs, type: "pointerdown" },
      { ...place, atMs: atMs + TAP_MS, type: "pointerup" },
    ];
  return [...hold([what], atMs), ...release([what], atMs + TAP_MS)];
}

const hold = (codes: string[], atMs: number): Input[] => codes.map((code) => ({ atMs, type: "keydown", code }));

const release = (codes: string[], atMs: number): Input[] => codes.map((code) => ({ atMs, type: "keyup", code }));

/** What gets past the menus, and when the display changes after it. */
function startOf(start: string, { played, press = [] }: Given): { inputs: Input[]; switchMs: number } {
  const timing = { ...USUAL, ...TIMINGS[start] };
  const presses = [...press, ...(played ? [] : [CLICK, "Enter", "Space"])];
  const lastPlayedMs = played?.inputs.findLast(({ type }) => type !== "pointermove")?.atMs ?? 0;
  const inputs = [
    ...presses.flatMap((what, index) => tap(what, timing.firstMs + index * timing.apartMs)),
    ...(played?.inputs.filter(({ atMs }) => atMs <= lastPlayedMs) ?? []),
  ];
  const afterMs = played ? AFTER_PLAY_MS : timing.afterMs;
  const lastMs = inputs.reduce((latest, { atMs }) => Math.max(latest, atMs), 0);
  // It is the moment of a refresh at 60 Hz.
  return { inputs, switchMs: Math.ceil(Math.max(lastMs + afterMs, timing.earliestMs) / 50) * 50 };
}

/** The key that the player held for longest at a time. */
function favouriteKey(inputs: Input[]): string | undefined {
  const keys = inputs.filter((input): input is KeyInput => "code" in input);
  const heldMs = ({ type, code, atMs }: KeyInput, index: number) =>
    type === "keydown" ? (keys.find((key, later) => later > index && key.code === code)?.atMs ?? atMs) - atMs : 0;
  const lengths = keys.map(heldMs);
  const longestMs = lengths.reduce((most, ms) => Math.max(most, ms), 0);
  return longestMs > TAP_MS * 2 ? keys[lengths.indexOf(longestMs)]?.code : undefined;
}

/** The keys that are held while the game is measured, and what else is done as they go down. */
function controlsOf(controls: string | null, { played, hold: named = [] }: Given, atMs: number): [string[], Input[]] {
  const inputs = played?.inputs ?? [];
  const favourite = favouriteKey(inputs);
  const keys = named.length > 0 ? named : favourite ? [favourite] : ["ArrowRight", "KeyD"];
  const lastClick = inputs.findLast((input): input is PointerInput => input.type === "pointerdown");
  const aside: PointerInput = { atMs, type: "pointermove", isAside: true };
  if (controls === "usual") return [keys, keys.includes("Space") ? [] : hold(["Space"], atMs)];
  if (controls === "held") return [keys, []];
  const place = lastClick ?? aside;
  // The button goes down again as the click ends, and is held, as it is to keep firing.
  const button: PointerInput = { ...place, atMs: atMs + 1 + TAP_MS, type: "pointerdown" };
  if (controls === "other")
    return [
      ["ArrowUp", "KeyW", "KeyZ"],
      [aside, ...tap(CLICK, atMs + 1, place), button],
    ];
  return [controls === "reverse" ? ["ArrowLeft", "KeyA", "ArrowDown", "KeyS", "KeyX"] : [], []];
}

export function scriptOf(trial: GameTrial, given: Given): Script {
  const { inputs: start, switchMs } = startOf(trial.start, given);
  const [keys, others] = controlsOf(trial.controls, given, switchMs + trial.controls_ms);
  const [fromMs, untilMs] = [switchMs + trial.obstacle_from_ms, switchMs + trial.obstacle_until_ms];
  const pressAgain = (atMs: number) => [...release(keys, atMs), ...hold(keys, atMs)];
  const allHeld = [...keys, ...others.flatMap((input) => ("code" in input ? input.code : []))];
  // A paused game may take the keys at once, or only after it has resumed.
  const resumed = trial.resume && [
    ...pressAgain(untilMs + 1),
    ...(trial.resume === "held" ? [] : [...tap(trial.resume, untilMs + 20), ...pressAgain(untilMs + 21 + TAP_MS)]),
  ];
  return {
    inputs: [
      ...(trial.is_started ? start : []),
      ...hold(keys, switchMs + trial.controls_ms),
      ...others,
      ...(trial.release_ms === null ? [] : release(allHeld, switchMs + trial.release_ms)),
      ...(resumed || []),
    ],
    switchMs,
    refreshHz: trial.refresh_hz,
    isReseeded: trial.is_reseeded,
    obstacle: trial.obstacle ? { kind: trial.obstacle as "hitch", fromMs, untilMs } : undefined,
    tracesLines: trial.series === null,
  };
}
