// Marking the running line, and keeping it in view.

import type { Source } from "./source";

const bottomOf = (line: HTMLElement): number => line.offsetTop + line.offsetHeight;

export class Marker {
  readonly #box: HTMLElement;
  /** Where this last scrolled to. Anywhere else, the reader has. */
  #scrolledTo = 0;

  /** `box` has a child for each line. */
  constructor(box: HTMLElement) {
    this.#box = box;
  }

  /** Shows a whole frame, with the update below it if there is room, and otherwise the constants above. */
  revealFrame({ frame, update, test }: Source): void {
    const [first, last, moving] = [frame?.[0], frame?.[1], test ?? update ?? frame?.[1]].map((place) =>
      this.#lineAt(place),
    );
    this.#box.scrollTop = this.#scrolledTo = 0;
    if (!first || !last || !moving) return;
    const lowest = bottomOf(moving) - first.offsetTop <= this.#box.clientHeight ? moving : last;
    this.#reveal(first.offsetTop, bottomOf(lowest) + lowest.offsetHeight);
  }

  /** While the run plays, a reader who has scrolled away is left to read. */
  mark(place: number, { update, test }: Source, isPlaying: boolean): void {
    const line = this.#lineAt(place);
    if (!line || line.hasAttribute("aria-current")) return;
    this.#box.querySelector("[aria-current]")?.removeAttribute("aria-current");
    line.setAttribute("aria-current", "step");
    for (const called of [update, test])
      this.#lineAt(called)?.classList.toggle("called", /^ *update\(/i.test(line.textContent));
    if (isPlaying && this.#box.scrollTop !== this.#scrolledTo) return;
    // A line of context would push the update out of a listing that only just fits.
    const context = update === undefined ? line.offsetHeight : 0;
    this.#reveal(line.offsetTop - context, bottomOf(line) + context);
  }

  /** Marks the test that a step has just slipped past, which matters more than the line that is running. */
  markMiss(place: number | undefined, isPlaying: boolean): void {
    const [line, before] = [this.#lineAt(place), this.#box.querySelector(".missed")];
    before?.classList.remove("missed");
    line?.classList.add("missed");
    if (line && !isPlaying && line !== before) this.#reveal(line.offsetTop, bottomOf(line) + line.offsetHeight);
  }

  #lineAt(place: number | undefined): HTMLElement | undefined {
    return this.#box.children[place ?? -1] as HTMLElement | undefined;
  }

  /** Not scrollIntoView, which would scroll the host page too. */
  #reveal(top: number, bottom: number): void {
    const box = this.#box;
    box.scrollTop = Math.min(top, Math.max(bottom - box.clientHeight, box.scrollTop));
    this.#scrolledTo = box.scrollTop;
  }
}
