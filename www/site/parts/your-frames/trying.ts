// Advice that the visitor has taken, and taking it back.

import { applyChange, changeText } from "../../../api/capture/diagnosis";
import { button, h } from "../../../core/dom";
import type { Change, Stepper } from "../../../core/wasm";
import type { Say } from "../../../core/words";
import type { Figure } from "../../../element/figure";

/** Makes a change, and returns what takes it back. That leaves alone whatever the visitor sets meanwhile. */
function applyWithUndo(stepper: Stepper, change: Change): (stepper: Stepper) => void {
  const valuesOf = (now: Stepper) => now.snapshot().lanes.map(({ settings }) => settings[change.key]?.text);
  const given = (stepper.attributes().scenario[change.key] ?? "default").split(",");
  applyChange(stepper, change);
  const applied = valuesOf(stepper);
  return (later) => {
    const values = valuesOf(later);
    if (change.copy_of === null) {
      for (const lane of change.lanes.filter((lane) => values[lane] === applied[lane]))
        later.edit(`${change.key}=${given[lane] ?? given[0]}`, lane);
    } else if (values.length > 1) {
      const added = values.lastIndexOf(change.value);
      later.set_lanes(Uint32Array.from([...values.keys()].filter((lane) => lane !== added)));
    }
  };
}

export class Trying {
  readonly element = h("p", { class: "buttons trying", role: "status" });
  private readonly taken: { change: Change; undo(stepper: Stepper): void }[] = [];

  constructor(
    private readonly figure: Figure,
    private readonly t: Say,
  ) {}

  take(change: Change): void {
    this.atOutcome((stepper) => this.taken.push({ change, undo: applyWithUndo(stepper, change) }));
    // The button that was pressed is about to go.
    this.element.querySelector("button")?.focus({ preventScroll: true });
  }

  /** Advice was for one capture, so the next starts without it. */
  undoAll(): void {
    while (this.taken.length > 0) this.undoLast();
  }

  private undoLast(): void {
    const last = this.taken.pop();
    this.atOutcome((stepper) => last?.undo(stepper));
  }

  /** At the end of a run, a change applies to the whole of it. */
  private atOutcome(edit: (stepper: Stepper) => void): void {
    const { t, taken } = this;
    this.figure.change((stepper) => {
      stepper.show_outcome();
      edit(stepper);
      stepper.show_outcome();
    });
    const last = taken.at(-1);
    const tried = taken.map(({ change }) => changeText(change)).join(", ");
    const undo = last && button(t("Undo {0}", changeText(last.change)), () => this.undoLast());
    this.element.replaceChildren(...(undo ? [t("Trying {0}.", tried), undo] : []));
  }
}
