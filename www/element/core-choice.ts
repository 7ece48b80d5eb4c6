// Which wasm a tag needs. The small one has the modules that src/builds.rs lists for a figure, and the build
// gives their names here. Any other name goes to the full one, which either has it or can say what was meant.
import { keySpec, tables, wordsOf } from "../core/tables";

interface Wishes {
  scenario: [key: string, value: string][];
  view: [option: string, value: string][];
  controls: string[];
}

const { keys, loops, scenes, actions, panels, topics, missing_controls } = tables.figure_core;

/** For each key or option whose values come from modules, those that the small core has. */
const CHOICES = new Map([
  ["loop", [...loops, "default"]],
  ["scene", [...scenes, "default"]],
  ["actions", [...actions, "press", "default", "off"]],
  ["panels", panels],
  ["verdict", topics],
]);

/** Whether a control or a timed change could take this key beyond the small core. */
const mayLeave = (key: string): boolean => keySpec(key) !== undefined && (!keys.includes(key) || CHOICES.has(key));

export function isBeyond([name, value]: [string, string]): boolean {
  if (name === "change") return wordsOf(value.replaceAll(":", " ")).some(mayLeave);
  const choices = CHOICES.get(name);
  if (!choices) return mayLeave(name);
  // An action's time follows an @.
  return wordsOf(value.replace(/@[^,]*/g, "")).some((word) => !choices.includes(word));
}

export const needsFullCore = ({ scenario, view, controls }: Wishes): boolean =>
  [...scenario, ...view].some(isBeyond) ||
  controls
    .map((control) => control.split(":")[0] ?? "")
    .some((name) => mayLeave(name) || missing_controls.includes(name));
