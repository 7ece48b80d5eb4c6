// The language that the reader wants code in: one for the whole page, and kept for the next visit.
import { recall, store } from "../../core/stored";

export const LANGUAGE_NAMES = { js: "JavaScript", cs: "C#", cpp: "C++", rust: "Rust" };
export type CodeLanguage = keyof typeof LANGUAGE_NAMES;

const KEY = "looplab-code-language";
/** Not a variable of this module, because a page may have it in two bundles. */
const ON_PAGE = Symbol.for(KEY);
const page = globalThis as { [ON_PAGE]?: CodeLanguage };

function remembered(): CodeLanguage {
  const kept = recall(KEY) ?? "";
  return Object.hasOwn(LANGUAGE_NAMES, kept) ? (kept as CodeLanguage) : "js";
}

export function chosenLanguage(): CodeLanguage {
  page[ON_PAGE] ??= remembered();
  return page[ON_PAGE];
}

export function chooseLanguage(language: CodeLanguage): void {
  page[ON_PAGE] = language;
  store(KEY, language);
  dispatchEvent(new Event(KEY));
}

/** Holds `follower` weakly, so that a panel which has been closed can be collected. */
export function followChoice(follower: WeakRef<{ onChoice(): void }>): void {
  const tell = (): void => {
    const living = follower.deref();
    if (living) living.onChoice();
    else removeEventListener(KEY, tell);
  };
  addEventListener(KEY, tell);
}
