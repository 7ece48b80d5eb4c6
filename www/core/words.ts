// Text for people. The English wording is the key under which a translation is looked up.

/** Translates, then puts `values` in place of `{0}`, `{1}`... */
export type Say = (english: string, ...values: (string | number)[]) => string;

export interface Language {
  tag: string;
  /** None for English. */
  words?: Map<string, string>;
  t: Say;
}

export function language(tag: string, words?: Map<string, string>): Language {
  const t: Say = (text, ...values) =>
    (words?.get(text) ?? text).replace(/\{(\d+)\}/g, (slot, i) => String(values[i] ?? slot));
  return { tag, words, t };
}

export const ENGLISH = language("en");
export const english = ENGLISH.t;
