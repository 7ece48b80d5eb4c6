// Keeps the captures and what is on show for as long as the tab lives, and no longer.

import { inStorage } from "../../shell/tab-storage";
import type { Name, Stored } from "./origin";
import type { Place } from "./place";
import type { Tried } from "./trying";

const CAPTURES = "looplab.frames.captures";
const VIEW = "looplab.frames.view";
/** Characters that the captures leave free, for the view and for the site's other pages. */
const SPARE = 1 << 19;

/** What changes while the captures stay. */
export interface View {
  /** Undefined for the worst frame. */
  place: Place | undefined;
  isPicked: boolean;
  /** The capture on show is the one before, and the next is awaited. */
  isAwaiting: boolean;
  /** The replay, with its lanes' settings. */
  link: string;
  tried: Tried[];
  scrollY: number;
}

/** The captures that were kept: the one on show, and any that it is compared with. */
interface Kept {
  captures: Stored[];
  view: View | undefined;
}

/** A capture's forms, the best first. */
interface Keepable {
  origin: { name: Name };
  forms: Stored[];
}

/** Every way to keep these. Losing a capture comes last, and the first capture is the last to be lost. */
function waysToKeep([first, ...others]: Keepable[]): Stored[][] {
  if (!first) return [[]];
  const lost: Stored = { name: first.origin.name, options: {}, form: "lost", content: "" };
  const ways = [...first.forms, lost].flatMap((form) => waysToKeep(others).map((rest) => [form, ...rest]));
  return ways.sort((a, b) => lostIn(a).length - lostIn(b).length);
}

export const lostIn = (captures: Stored[]): Name[] =>
  captures.filter(({ form }) => form === "lost").map(({ name }) => name);

export class Keeper {
  /** The view as this page last knew it to be stored. */
  private known = inStorage((storage) => storage.getItem(VIEW));
  private isOutdated = false;

  constructor() {
    // Back may wake this page as it was left, although a later visit has loaded something else.
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted) return;
      this.isOutdated ||= inStorage((storage) => storage.getItem(VIEW)) !== this.known;
      if (this.isOutdated) location.reload();
    });
  }

  recall(): Kept | undefined {
    return inStorage((storage) => ({
      captures: JSON.parse(storage.getItem(CAPTURES) ?? "[]"),
      view: JSON.parse(storage.getItem(VIEW) ?? "{}").view,
    }));
  }

  /** Replaces what was kept, view and all. Returns the names of the captures for which there was no room. */
  keepCaptures(captures: Keepable[]): Name[] {
    if (this.isOutdated) return [];
    this.forget();
    if (captures.length === 0) return [];
    const fits = (way: Stored[]) =>
      inStorage((storage) => {
        storage.setItem(VIEW, "{}".padEnd(SPARE));
        storage.setItem(CAPTURES, JSON.stringify(way));
        return true;
      });
    const kept = waysToKeep(captures).find(fits);
    this.keepView(undefined);
    return kept ? lostIn(kept) : captures.map(({ origin }) => origin.name);
  }

  keepView(view: View | undefined): void {
    if (this.isOutdated) return;
    // The moment tells this page's view from an equal one of other captures.
    inStorage((storage) => storage.setItem(VIEW, JSON.stringify({ at: Date.now(), view })));
    this.known = inStorage((storage) => storage.getItem(VIEW));
  }

  /** What has been kept is ahead of the page, which must start afresh if Back wakes it. */
  outdate(): void {
    this.isOutdated = true;
  }

  private forget(): void {
    for (const key of [CAPTURES, VIEW]) inStorage((storage) => storage.removeItem(key));
    this.known = inStorage((storage) => storage.getItem(VIEW));
  }
}
