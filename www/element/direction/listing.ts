// An author's own listing. Its marks are laid over it, so any language and any highlighter will do.
import { h } from "../../core/dom";
import type { Player } from "../player";
import { checkAttributes, laneOf, linesOf } from "./reading";

/** The attributes that say which lines stand for what a lane is doing. */
const ACTIVITIES = ["update", "render", "wait"];

/** A range for each line of the text in `element`, without the blank ones at its ends. */
function lineRanges(element: Element): Range[] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  const lines: (Range | undefined)[] = [undefined];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.nodeName === "BR") lines.push(undefined);
    if (!(node instanceof Text)) continue;
    for (const { 0: piece, index } of node.data.matchAll(/\n|\S(?:[^\n]*\S)?/g)) {
      if (piece === "\n") {
        lines.push(undefined);
        continue;
      }
      const range = lines.pop() ?? new Range();
      if (range.collapsed) range.setStart(node, index);
      range.setEnd(node, index + piece.length);
      lines.push(range);
    }
  }
  return lines.slice(lines.findIndex(Boolean), lines.findLastIndex(Boolean) + 1).map((range) => range ?? new Range());
}

export class Listing {
  readonly #lane: number;
  readonly #lines: Range[];
  readonly #byActivity: Map<string | undefined, number[]>;

  constructor(element: Element, player: Player) {
    checkAttributes(element, ["lane", ...ACTIVITIES], player);
    // A highlighter may put its line numbers in a block of their own, before the code.
    this.#lines = lineRanges([...element.querySelectorAll("pre")].at(-1) ?? element);
    this.#lane = laneOf(element, "lane", player) ?? 0;
    this.#byActivity = new Map(ACTIVITIES.map((name) => [name, linesOf(element, name, this.length, player)]));
  }

  get length(): number {
    return this.#lines.length;
  }

  follows(lane: number | undefined): boolean {
    return lane === undefined || lane === this.#lane;
  }

  /** The lines of what its lane is doing. */
  running(player: Player): number[] {
    return this.#byActivity.get(player.read((stepper) => stepper.doing(this.#lane))) ?? [];
  }

  /** A bar over each of `lines`, to be put in `seat`. */
  marks(lines: number[], seat: HTMLElement): HTMLElement[] {
    const origin = seat.getBoundingClientRect().top + seat.clientTop;
    return lines.map((line) => {
      const { top = 0, height = 0 } = this.#lines[line]?.getBoundingClientRect() ?? {};
      const bar = h("div", { class: "marked", part: "mark", "data-line": line + 1 });
      Object.assign(bar.style, { top: `${top - origin - 1}px`, height: `${height && height + 2}px` });
      return bar;
    });
  }
}
