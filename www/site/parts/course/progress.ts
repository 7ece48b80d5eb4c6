// What the reader has opened and solved, kept in the browser.

export type Feat = "read" | "solved";

const storageKey = (feat: Feat, id: string): string => `looplab.${feat}.${id}`;

export function hasDone(feat: Feat, id: string): boolean {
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
    // With storage refused, progress lasts as long as the page.
  }
}
