// What the build asked the core in advance, for use before the wasm arrives.
import built from "../../build/tables.json";
import type { KeySpec } from "./types";

export interface LessonOutline {
  title: string;
  lanes: number;
  scene: string;
  presentation: Record<string, string>;
}

interface Tables {
  keys: KeySpec[];
  loops: { name: string; title: string }[];
  inks: string[];
  narrowBelow: number;
  /** For each panel, and for the stage each scene, its heights for 1 to 8 lanes: wide, then narrow. */
  heights: Record<string, number[]>;
  lessons: Record<string, LessonOutline>;
}

export const tables: Tables = built;

export const keySpec = (name: string): KeySpec | undefined => tables.keys.find((key) => key.name === name);

/** Letter case and `_` for `-` make no difference, as in the core's grammar. */
export const normalised = (word: string): string => word.trim().toLowerCase().replaceAll("_", "-");

export function lessonOutline(id: string): LessonOutline | undefined {
  return Object.hasOwn(tables.lessons, normalised(id)) ? tables.lessons[normalised(id)] : undefined;
}
