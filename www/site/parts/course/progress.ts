// What the reader has opened and solved, kept in the browser.

export type Feat = "read" | "solved";

const storageKey = (feat: Feat, id: string): string => `looplab.${feat}.${id}`;

/** With storage refused or full, progress lasts as long as the page. */
const unsaved = new Set<string>();

export function hasDone(feat: Feat, id: string): boolean {
  if (unsaved.has(storageKey(feat, id))) return true;
  try {
    return localStorage.getItem(storageKey(feat, id)) !== null;
  } catch {
    return false;
  }
}

export function remember(feat: Feat, id: string): void {
  try {
    localStorage.setItem(storageKey(feat, id), "1");
  } catch {
    unsaved.add(storageKey(feat, id));
  }
}
