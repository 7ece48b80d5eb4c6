// Keeps the captures and what is on show for as long as the tab lives, and no longer.

import { h, setText } from "../../../core/dom";
import type { Say } from "../../../core/words";
import { inStorage } from "../../shell/tab-storage";
import { type Name, nameText, type Origin, originOf, type Stored, storedText } from "./origin";
import type { Place } from "./place";
import type { Tried } from "./trying";

const CAPTURES = "looplab.frames.captures";
const VIEW = "looplab.frames.view";
/** Characters that the captures leave free, for the view and for the site's other pages. */
const SPARE = 1 << 19;
/** The view is kept this long after a change, in case the page should crash. */
const KEEP_AFTER_MS = 500;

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

interface Kept {
  origin: Origin | undefined;
  /** The capture that it is compared with. */
  before: Origin | undefined;
  view: View | undefined;
  /** Says which captures could not be kept, or is empty. */
  loss: string;
}

interface Page {
  /** Undefined while no capture is on show. */
  view(): View | undefined;
  /** A recording that is under way, as it would be if it were stopped now. */
  recording(): { origin: Origin & { source: string }; before: Keepable | undefined; view: View } | undefined;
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

const lostIn = (captures: Stored[]): Name[] => captures.filter(({ form }) => form === "lost").map(({ name }) => name);

export class Keeper {
  /** Says so if a capture cannot be kept. */
  readonly notice = h("p", { class: "problem", role: "status" });
  /** The view as this page last knew it to be stored. */
  private known = inStorage((storage) => storage.getItem(VIEW));
  /** What is kept is ahead of this page, which must then write nothing. */
  private isOutdated = false;
  private timer = 0;

  constructor(
    private readonly t: Say,
    private readonly page: Page,
  ) {
    addEventListener("pagehide", () => this.leave());
    // Back may wake this page as it was left, although a later visit has loaded something else.
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted) return;
      this.isOutdated ||= inStorage((storage) => storage.getItem(VIEW)) !== this.known;
      if (this.isOutdated) location.reload();
    });
  }

  recall(): Kept {
    const read = (key: string) => inStorage((storage) => JSON.parse(storage.getItem(key) ?? "null"));
    const captures: Stored[] = read(CAPTURES) ?? [];
    const [[origin, before], view] = [captures.map(originOf), read(VIEW)?.view];
    if (!origin) this.keepCaptures([]);
    const lost = this.listed(lostIn(captures));
    return {
      origin,
      before,
      view,
      loss: lost && this.t("{0}: this was too large for the tab to keep. Load it again.", lost),
    };
  }

  /** Replaces what was kept. The first capture is the one on show. */
  keepCaptures(captures: Keepable[], view?: View): void {
    if (this.isOutdated) return;
    for (const key of [CAPTURES, VIEW]) inStorage((storage) => storage.removeItem(key));
    const fits = (way: Stored[]) =>
      inStorage((storage) => {
        storage.setItem(VIEW, "{}".padEnd(SPARE));
        storage.setItem(CAPTURES, JSON.stringify(way));
        return true;
      });
    const kept = captures.length > 0 ? waysToKeep(captures).find(fits) : [];
    this.write(captures.length > 0 ? { view } : undefined);
    const lost = this.listed(kept ? lostIn(kept) : captures.map(({ origin }) => origin.name));
    const notice = this.t(
      "{0}: this is too large for the tab to keep, or storage is turned off. If you leave this page, reload it or change its language, you will have to load it again.",
      lost,
    );
    setText(this.notice, lost && notice);
  }

  keepView(): void {
    const view = this.page.view();
    if (view && !this.isOutdated) this.write({ view });
  }

  keepViewSoon(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.keepView(), KEEP_AFTER_MS);
  }

  private write(record: { view: View | undefined } | undefined): void {
    // The moment tells this page's view from an equal one of other captures.
    if (record) inStorage((storage) => storage.setItem(VIEW, JSON.stringify({ at: Date.now(), ...record })));
    this.known = inStorage((storage) => storage.getItem(VIEW));
  }

  private leave(): void {
    const recording = this.page.recording();
    if (recording) {
      const { origin, before, view } = recording;
      this.keepCaptures([{ origin, forms: [storedText(origin, origin.source)] }, ...(before ? [before] : [])], view);
      this.isOutdated = true;
    }
    this.keepView();
  }

  private listed(names: Name[]): string {
    return names.map((name) => nameText(name, this.t)).join(", ");
  }
}
