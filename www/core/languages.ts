// Translations, each fetched the first time that it is wanted.
import { translations } from "../../build/languages.js";
import { ENGLISH, type Language, language } from "./words";

interface Translation {
  /** In the language itself. */
  name: string;
  load(): Promise<{ default: { words: Record<string, string> } }>;
}

export const TRANSLATIONS: Record<string, Translation> = translations;

const loaded = new Map([["en", ENGLISH]]);

/** The first of these language tags that we have. */
export function bestTag(wanted: readonly string[]): string {
  const primaries = wanted.map((tag) => tag.toLowerCase().split(/[-_]/)[0] ?? "");
  return primaries.find((tag) => tag === "en" || Object.hasOwn(TRANSLATIONS, tag)) ?? "en";
}

export const loadedLanguage = (tag: string): Language | undefined => loaded.get(tag);

/** A figure in English is better than none, so a failed download falls back to it. */
export async function loadLanguage(tag: string): Promise<Language> {
  if (!loaded.has(tag)) {
    const file = await TRANSLATIONS[tag]?.load().catch((error) => console.warn("looplab: no translation", error));
    if (file && !loaded.has(tag)) loaded.set(tag, language(tag, new Map(Object.entries(file.default.words))));
  }
  return loaded.get(tag) ?? ENGLISH;
}
