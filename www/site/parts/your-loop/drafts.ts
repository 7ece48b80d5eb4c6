// What the visitor has typed, kept in the browser: their own loop, and their work on each exercise.
import type { Figure } from "../../../element/figure";

/** The slot that is not an exercise's. */
export const OWN = "own";
const EARLIER_SLOTS = Array.from({ length: 10 }, (_, place) => `shelf-${place}`);

/** With storage refused or full, a draft lasts as long as the page. */
const unsaved = new Map<string, string>();

export function readDraft(slot: string): string | undefined {
  try {
    return unsaved.get(slot) ?? localStorage.getItem(`looplab.draft.${slot}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether it will outlast the page. */
export function keepDraft(slot: string, code: string): boolean {
  try {
    localStorage.setItem(`looplab.draft.${slot}`, code);
    unsaved.delete(slot);
    return true;
  } catch {
    unsaved.set(slot, code);
    return false;
  }
}

/** Drafts that something else has replaced, the latest first. */
export const earlierDrafts = (): string[] => EARLIER_SLOTS.flatMap((slot) => readDraft(slot) || []);

export function archiveDraft(code: string): void {
  const drafts = [code, ...earlierDrafts().filter((other) => other !== code)];
  for (const [place, slot] of EARLIER_SLOTS.entries()) if (drafts[place]) keepDraft(slot, drafts[place]);
}

/** Puts the visitor's own loop in a figure's menus, unless its run brought code of its own. */
export function offerDraft(figure: Figure): void {
  figure.listeners.add({
    sync(player) {
      const draft = !player.snapshot.has_code && readDraft(OWN);
      if (draft) queueMicrotask(() => figure.change((stepper) => stepper.code() || stepper.set_code(draft)));
    },
  });
}
