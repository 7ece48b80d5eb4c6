// The heat map as a table: one stop for Tab, arrow keys inside, and a number in every cell.

import { h, rounded, setText } from "../../../core/dom";
import type { Say } from "../../../core/words";
import { asShown, DISPLAYS, TICKS } from "./measures";

/** Its places in `DISPLAYS` and `TICKS`. */
export type Spot = [display: number, tick: number];

export interface Grid {
  element: HTMLElement;
  /** With no value, the cell is blank. */
  paint(spot: Spot, value?: { amount: number; unit: string; shade: number }): void;
}

/** Below this the table is turned, so that its long side runs down the page. */
const WIDE = "(width >= 900px)";

const short = (amount: number): string =>
  Math.abs(amount) >= 999.5 ? `${rounded(amount / 1000)}k` : String(asShown(amount));

export function heatGrid(t: Say, first: Spot, onPick: (spot: Spot) => void): Grid {
  const table = h("table", { role: "grid", "aria-label": t("Tick rate against display rate") });
  const cells = DISPLAYS.map(() => TICKS.map(() => h("td", { tabindex: -1, "aria-selected": "false" })));
  const cellAt = ([display, tick]: Spot) => cells[display]?.[tick];
  const media = matchMedia(WIDE);
  let [current, picked] = [first, first];

  const moveTo = (spot: Spot) => {
    cellAt(current)?.setAttribute("tabindex", "-1");
    current = spot;
    cellAt(spot)?.setAttribute("tabindex", "0");
  };
  const select = (spot: Spot) => {
    cellAt(picked)?.setAttribute("aria-selected", "false");
    picked = spot;
    cellAt(spot)?.setAttribute("aria-selected", "true");
    moveTo(spot);
  };
  const pick = (spot: Spot) => {
    select(spot);
    onPick(spot);
  };
  for (const [display, row] of cells.entries())
    for (const [tick, cell] of row.entries()) cell.addEventListener("click", () => pick([display, tick]));
  table.addEventListener("keydown", (event) => {
    const far = TICKS.length;
    const moves: Record<string, Spot> = {
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      Home: [0, -far],
      End: [0, far],
      PageUp: [-far, 0],
      PageDown: [far, 0],
    };
    const [move, isPick] = [moves[event.key], event.key === "Enter" || event.key === " "];
    if ((!move && !isPick) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!move) return pick(current);
    const [byDisplay, byTick] = media.matches ? move : [move[1], move[0]];
    const within = (place: number, list: number[]) => Math.max(0, Math.min(list.length - 1, place));
    moveTo([within(current[0] + byDisplay, DISPLAYS), within(current[1] + byTick, TICKS)]);
    cellAt(current)?.focus();
  });

  const layOut = () => {
    const axes = [
      { title: t("Display, Hz"), rates: DISPLAYS },
      { title: t("Tick rate, Hz"), rates: TICKS },
    ] as const;
    const [down, across] = media.matches ? axes : [axes[1], axes[0]];
    const heading = (scope: string, text: string | number, more = {}) => h("th", { scope, ...more }, String(text));
    const rows = down.rates.map((rate, i) =>
      h("tr", {}, heading("row", rate), ...across.rates.map((_, j) => cellAt(media.matches ? [i, j] : [j, i]))),
    );
    table.replaceChildren(
      h("colgroup", {}, h("col")),
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          heading("col", down.title, { rowspan: 2 }),
          heading("colgroup", across.title, { colspan: across.rates.length }),
        ),
        h("tr", {}, ...across.rates.map((rate) => heading("col", rate))),
      ),
      h("tbody", {}, ...rows),
    );
  };
  media.addEventListener("change", layOut);
  layOut();
  select(first);

  return {
    element: table,
    paint([display, tick], value) {
      const cell = cellAt([display, tick]);
      if (!cell) return;
      const rates = [TICKS[tick] ?? 0, DISPLAYS[display] ?? 0];
      setText(cell, value ? short(value.amount) : "");
      cell.className = value ? `shade-${value.shade}` : "";
      // The title is its description. Its name stays the number that it shows, which is what a voice command would say.
      cell.title = t(
        "Tick rate {0} Hz, display {1} Hz: {2}",
        ...rates,
        value ? rounded(value.amount, 2) + value.unit : "…",
      );
    },
  };
}
