// A figure's attributes, read into what it needs. None of this waits for the wasm.
import { keySpec, lessonOutline, normalised, tables } from "../core/tables";
import { scenarioError } from "../core/wasm";
import type { Say } from "../core/words";

export const VIEW_DEFAULTS = { panels: "stage timeline", measure: "none", window: "450ms" };
const DEFAULT_CONTROLS = "play step scrub playback";
const MOST_LANES = 8;

export const SCENARIO_ATTRIBUTES = ["lesson", ...tables.keys.map((key) => key.name)];
export const ATTRIBUTES = [
  ...SCENARIO_ATTRIBUTES,
  ...Object.keys(VIEW_DEFAULTS),
  "controls",
  "playback",
  "theme",
  "lang",
  "paused",
];

export type Pair = [name: string, value: string];

export interface Options {
  scenario: Pair[];
  view: Pair[];
  controls: string[];
  panels: string[];
  playback: string;
  theme: string;
  title: string;
  /** A forecast, good enough to reserve the right height. */
  lanes: number;
  scene: string;
}

const wordsOf = (list: string): string[] =>
  list
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(normalised);

/** `attributes` with their names normalised. A lesson supplies whatever presentation they leave out. */
export function readOptions(attributes: Map<string, string>): Options {
  const lesson = lessonOutline(attributes.get("lesson") ?? "");
  const option = (name: string, fallback: string) => attributes.get(name) ?? lesson?.presentation[name] ?? fallback;
  const scenario = [...attributes].filter(([name]) => SCENARIO_ATTRIBUTES.includes(name));
  const counts = scenario.filter(([name]) => !keySpec(name)?.shared).map(([, value]) => value.split(",").length);
  const listed = Math.max(1, ...counts);
  return {
    scenario,
    view: Object.entries(VIEW_DEFAULTS).map(([name, fallback]) => [name, option(name, fallback)]),
    controls: wordsOf(option("controls", DEFAULT_CONTROLS)).filter((name) => name !== "none"),
    panels: wordsOf(option("panels", VIEW_DEFAULTS.panels)),
    playback: option("playback", "auto"),
    theme: normalised(option("theme", "auto")),
    title: lesson?.title ?? "",
    lanes: Math.min(MOST_LANES, listed > 1 ? listed : (lesson?.lanes ?? 1)),
    scene: normalised(attributes.get("scene") ?? lesson?.scene ?? "race"),
  };
}

/** Pairs as the core's grammar. A value with its own `=` would smuggle in another key. */
export function pairsText(pairs: Pair[], t: Say): string {
  for (const [name, value] of pairs) {
    if (value.includes("="))
      throw scenarioError(t('{0}: "{1}" is not a value: it has an = in it.', name, value.slice(0, 60)));
  }
  return pairs.map(([name, value]) => `${name}=${value}`).join(" ");
}

/** A playback speed; undefined for real time with slow motion at each hitch. */
export function readPlayback(text: string, t: Say): number | undefined {
  if (normalised(text) === "auto") return undefined;
  const [, over, under = "1"] = /^\s*([\d.]+)(?:\/([\d.]+))?\s*[x×]?\s*$/i.exec(text) ?? [];
  const speed = Number(over) / Number(under);
  if (speed >= 0.01 && speed <= 10) return speed;
  throw scenarioError(t('playback: cannot read "{0}". Use auto, or a speed from 1/100 to 10.', text.slice(0, 60)));
}

/** The canvas's height, wide and narrow. */
export function canvasHeights(panels: string[], scene: string, lanes: number): number[] {
  const rows = [...new Set(panels)].map((panel) => (panel === "stage" ? scene : panel));
  const sum = (place: number) => rows.reduce((total, row) => total + (tables.heights[row]?.[place] ?? 0), 0);
  return [sum(lanes - 1), sum(lanes - 1 + MOST_LANES)];
}
