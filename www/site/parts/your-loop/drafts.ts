// What the visitor has typed, kept in the browser: their own loop, their work on each exercise, and earlier drafts.
import type { Figure } from "../../../element/figure";

/** The slot that is not an exercise's. */
export const OWN = "own";
const PREFIX = "looplab.draft.";
/** Each earlier draft has a slot that is written once, so that tabs cannot undo each other's. `shelf-0` is the latest shelf. */
const EARLIER = /^(?:earlier-(\d+)-\w*|shelf-(\d+))$/;

/** Larger is later. */
function ageOrder(slot: string): number {
  const [, time, place] = EARLIER.exec(slot) ?? [];
  return time ? Number(time) : -Number(place);
}

/** One page's view of the drafts. No text is written over unless this page has shown it, or it is kept elsewhere. */
export class Drafts {
  /** What storage has refused, by slot. Each later change tries these again. */
  readonly #unsaved = new Map<string, string>();
  /** What each slot held when this page last opened or wrote it. */
  readonly #seen = new Map<string, string | undefined>();

  /** `storage` throws where the browser refuses it. */
  constructor(
    private readonly isWorthKeeping: (code: string) => boolean = () => true,
    private readonly storage = (): Storage => localStorage,
  ) {}

  /** Whether leaving the page would lose something. */
  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  /** The slot's text, which the page then shows and may change. */
  open(slot: string): string | undefined {
    if (!this.#unsaved.has(slot)) this.#seen.set(slot, this.#stored(slot));
    return this.#unsaved.get(slot) ?? this.#seen.get(slot);
  }

  /** Returns whether the slot held another tab's text, which is now an earlier draft. */
  keep(slot: string, code: string): boolean {
    const hasDisplaced = this.#isForeign(slot, code);
    this.#unsaved.set(slot, code);
    this.#save();
    return hasDisplaced && !this.#unsaved.has(slot);
  }

  /** Keeps other text in the slot. Returns whether what it held is now an earlier draft. */
  replace(slot: string, code: string): boolean {
    const own = this.#unsaved.get(slot) ?? this.#seen.get(slot) ?? "";
    const isKept = own !== code && this.#matters(own);
    if (isKept && !this.earlier().includes(own)) this.#unsaved.set(this.#newSlot(), own);
    // What is stored now stays until its copy is stored too.
    this.#seen.delete(slot);
    return this.keep(slot, code) || isKept;
  }

  /** Drafts that something else has replaced, the latest first. */
  earlier(): string[] {
    return [...new Set(this.#earlierSlots().flatMap((slot) => this.#read(slot) || []))];
  }

  removeEarlier(code: string): void {
    for (const slot of this.#earlierSlots().filter((each) => this.#read(each) === code)) {
      this.#unsaved.delete(slot);
      this.#attempt((storage) => storage.removeItem(PREFIX + slot));
    }
    this.#save();
  }

  /** Earlier drafts go first, because a slot may be waiting for its text to be among them. */
  #save(): void {
    const waiting = [...this.#unsaved].sort(([a], [b]) => Number(EARLIER.test(b)) - Number(EARLIER.test(a)));
    for (const [slot, code] of waiting) {
      if (this.#isForeign(slot, code) && !this.#storeAsEarlier(this.#stored(slot) ?? "")) continue;
      if (!this.#store(slot, code)) continue;
      this.#unsaved.delete(slot);
      this.#seen.set(slot, code);
    }
  }

  /** Whether writing `code` would destroy text that this page has not shown. */
  #isForeign(slot: string, code: string): boolean {
    const stored = this.#stored(slot) ?? "";
    return stored !== this.#seen.get(slot) && stored !== code && this.#matters(stored);
  }

  #matters(code: string): boolean {
    return code.trim() !== "" && this.isWorthKeeping(code);
  }

  #storeAsEarlier(code: string): boolean {
    return this.#earlierSlots().some((slot) => this.#stored(slot) === code) || this.#store(this.#newSlot(), code);
  }

  #earlierSlots(): string[] {
    const keys = this.#attempt((storage) => Array.from({ length: storage.length }, (_, i) => storage.key(i))) ?? [];
    const stored = keys.flatMap((key) => (key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    const slots = [...stored, ...this.#unsaved.keys()].filter((slot) => EARLIER.test(slot));
    return slots.sort((a, b) => ageOrder(b) - ageOrder(a));
  }

  /** It sorts first even if the clock has been put back. */
  #newSlot(): string {
    const [latest] = this.#earlierSlots();
    const time = Math.max(Date.now(), latest ? ageOrder(latest) + 1 : 0);
    return `earlier-${time}-${Math.random().toString(36).slice(2, 8)}`;
  }

  #read(slot: string): string | undefined {
    return this.#unsaved.get(slot) ?? this.#stored(slot);
  }

  #stored(slot: string): string | undefined {
    return this.#attempt((storage) => storage.getItem(PREFIX + slot)) ?? undefined;
  }

  #store(slot: string, code: string): boolean {
    this.#attempt((storage) => storage.setItem(PREFIX + slot, code));
    return this.#stored(slot) === code;
  }

  /** Storage may be refused, or full. */
  #attempt<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return use(this.storage());
    } catch {
      return undefined;
    }
  }
}

/** Puts the visitor's own loop in a figure's menus, unless its run brought code of its own. */
export function offerDraft(figure: Figure): void {
  const drafts = new Drafts();
  figure.listeners.add({
    sync(player) {
      const draft = !player.snapshot.has_code && drafts.open(OWN);
      if (draft) queueMicrotask(() => figure.change((stepper) => stepper.code() || stepper.set_code(draft)));
    },
  });
}
