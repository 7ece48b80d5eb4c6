// The accumulator, drawn beside the code.

import { h } from "../../core/dom";

/** `lag` as a level, ruled in steps. Its scale holds while it drains, so that the draining shows. */
export function accumulatorTank(): { element: HTMLElement; show(steps: number | null): void } {
  const level = h("div", { class: "level" });
  const element = h("div", { class: "tank", "aria-hidden": "true" }, h("div", { class: "vessel" }, level), "lag");
  let capacity = 2;
  let wasDrained = true;
  const show = (steps: number | null) => {
    element.hidden = steps === null;
    if (steps === null) return;
    capacity = Math.max(wasDrained ? 2 : capacity, Math.ceil(steps));
    wasDrained = steps < 1;
    element.style.setProperty("--_steps", String(capacity > 40 ? 1 : capacity));
    level.style.height = `${(100 * Math.max(0, steps)) / capacity}%`;
  };
  return { element, show };
}
