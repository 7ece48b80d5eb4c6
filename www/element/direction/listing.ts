// An author's own listing. Its marks are laid over it, so any language and any highlighter will do.
import { h } from "../../core/dom";
import type { Player } from "../player";
import { lineRanges } from "./lines";
import type { Attempt } from "./mistakes";
import { checkAttributes, laneOf, linesOf } from "./reading";

/** The attributes that say which lines stand for what a lane is doing. */
const ACTIVITIES = ["update", "render", "wait"];

export class Listing {
  /** Undefined if it names one that is not there. */
  readonly #lane: number | undefined;
  /** The innermost element that holds all of its text. */
  readonly code: Element;
  readonly #lines: Range[];
  readonly #byActivity: Map<string | undefined, number[]>;

  constructor(element: Element, player: Player, attempt: Attempt) {
    attempt(() => checkAttributes(element, ["lane", ...ACTIVITIES], player));
    // A highlighter may put its line numbers in a block of their own, before the code.
    const block = [...element.querySelectorAll("pre")].at(-1) ?? element;
    this.code = block.querySelector("code") ?? block;
    // Bare text would otherwise run together.
    if (element instanceof HTMLElement && !element.firstElementChild) element.style.whiteSpace = "pre";
    this.#lines = lineRanges(block);
    this.#lane = attempt(() => laneOf(element, "lane", player) ?? 0);
    const linesFor = (name: string) => attempt(() => linesOf(element, name, this.length, player)) ?? [];
    this.#byActivity = new Map(ACTIVITIES.map((name) => [name, linesFor(name)]));
  }

  get length(): number {
    return this.#lines.length;
  }

  follows(lane: number | undefined): boolean {
    return lane === undefined || lane === this.#lane;
  }

  /** The lines of what its lane is doing. */
  running(player: Player): number[] {
    const lane = this.#lane;
    return lane === undefined ? [] : (this.#byActivity.get(player.read((stepper) => stepper.doing(lane))) ?? []);
  }

  /** A bar over each of `lines`, to be put in `seat`. */
  marks(lines: number[], seat: HTMLElement): HTMLElement[] {
    const box = seat.getBoundingClientRect();
    // What is measured is on the screen, where a slide may be scaled.
    const size = box.height / seat.offsetHeight || 1;
    return lines.map((line) => {
      const { top = 0, height = 0 } = this.#lines[line]?.getBoundingClientRect() ?? {};
      const bar = h("div", { class: "marked", part: "mark", "data-line": line + 1 });
      Object.assign(bar.style, {
        top: `${(top - box.top) / size - seat.clientTop - 1}px`,
        height: `${height && height / size + 2}px`,
      });
      return bar;
    });
  }
}
