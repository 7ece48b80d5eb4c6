// Advice that the visitor has taken, and taking it back.

import { applyChange, changeText } from "../../../api/capture/diagnosis";
import { button, h } from "../../../core/dom";
import type { Change, Stepper } from "../../../core/wasm";
import type { Say } from "../../../core/words";
import type { Figure } from "../../../element/figure";

/** A change, and the lanes in which it still stands. They are numbered as the lanes are now. */
export interface Tried {
  change: Change;
  lanes: { lane: number; was: string; is: string }[];
}

/** A key as it is given for each lane. */
function givenIn(stepper: Stepper, key: string): string[] {
  const given = (stepper.attributes().scenario[key] ?? "default").split(",");
  return stepper.snapshot().lanes.map((_, lane) => given[lane] ?? given[0] ?? "default");
}

export class Trying {
  readonly element = h("p", { class: "buttons trying", role: "status" });
  /** The latest is last. */
  tried: Tried[] = [];
  private shown = "";

  constructor(
    private readonly figure: Figure,
    private readonly t: Say,
  ) {
    figure.listeners.add({
      sync: (player) => {
        player.read((stepper) => this.dropOverruled(stepper));
        this.show();
      },
    });
  }

  take(change: Change): void {
    this.atOutcome((stepper) => {
      const { key, copy_of: copied } = change;
      const before = givenIn(stepper, key);
      applyChange(stepper, change);
      if (copied !== null) this.followLanes([...before.keys(), copied]);
      const after = givenIn(stepper, key);
      const lanes = (copied === null ? change.lanes : [before.length]).map((lane) => ({
        lane,
        was: before[copied ?? lane] ?? "default",
        is: after[lane] ?? "default",
      }));
      this.tried.push({ change, lanes });
    });
    // The button that was pressed is about to go.
    this.element.querySelector("button")?.focus({ preventScroll: true });
  }

  /** The lanes are now copies of these. A copy has the advice of its lane, but is not itself a lane that advice added. */
  followLanes(order: number[]): void {
    for (const tried of this.tried) {
      const copies = order.flatMap((from, lane) =>
        tried.lanes.filter((each) => each.lane === from).map((each) => ({ ...each, lane })),
      );
      tried.lanes = tried.change.copy_of === null ? copies : copies.slice(0, 1);
    }
  }

  /** Advice was for one capture, so the next starts without it. */
  undoAll(): void {
    for (const _ of [...this.tried]) this.undoLast();
  }

  /** A value that the visitor has since set is theirs, and advice that stands in no lane is over. */
  private dropOverruled(stepper: Stepper): void {
    const values = new Map<string, string[]>();
    for (const tried of [...this.tried].reverse()) {
      const { key } = tried.change;
      const now = values.get(key) ?? givenIn(stepper, key);
      tried.lanes = tried.lanes.filter(({ lane, is }) => now[lane] === is);
      // Earlier advice on the same key lies under this.
      for (const { lane, was } of tried.lanes) now[lane] = was;
      values.set(key, now);
    }
    this.tried = this.tried.filter(({ lanes }) => lanes.length > 0);
  }

  private undoLast(): void {
    this.atOutcome((stepper) => {
      const last = this.tried.pop();
      if (!last) return;
      const others = [...stepper.snapshot().lanes.keys()].filter((lane) => lane !== last.lanes[0]?.lane);
      if (last.change.copy_of !== null && others.length > 0) {
        stepper.set_lanes(Uint32Array.from(others));
        this.followLanes(others);
      } else {
        for (const { lane, was } of last.lanes) stepper.edit(`${last.change.key}=${was}`, lane);
      }
    });
  }

  /** At the end of a run, a change applies to the whole of it. */
  private atOutcome(edit: (stepper: Stepper) => void): void {
    this.figure.change((stepper) => {
      stepper.show_outcome();
      edit(stepper);
      stepper.show_outcome();
    });
  }

  private show(): void {
    const { t, element } = this;
    const changes = this.tried.map(({ change }) => changeText(change));
    const [all, last] = [changes.join(", "), changes.at(-1)];
    if (all === this.shown) return;
    this.shown = all;
    const hadFocus = element.contains(document.activeElement);
    const undo = last && button(t("Undo {0}", last), () => this.undoLast());
    element.replaceChildren(...(undo ? [t("Trying {0}.", all), undo] : []));
    if (undo && hadFocus) undo.focus({ preventScroll: true });
  }
}
