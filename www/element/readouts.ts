// The table of live figures, a row for each lane.
import { h, setText } from "../core/dom";
import type { Host, Part } from "./part";

const REFRESH_EVERY_MS = 400;

export function readoutsPanel({ t }: Host, expectedLanes: number): Part {
  const headings = [
    t("Lane"),
    t("Frames/s"),
    t("Updates/s"),
    t("Game speed"),
    t("Dropped frames"),
    t("CPU use"),
    t("Lag"),
  ];
  const row = (lane: number) =>
    h(
      "tr",
      {},
      h("th", { scope: "row", class: `lane-${lane + 1}` }, "–"),
      ...headings.slice(1).map(() => h("td", {}, "–")),
    );
  const rows = (lanes: number) => Array.from({ length: lanes }, (_, lane) => row(lane));
  const body = h("tbody", {}, ...rows(expectedLanes));
  const head = h("thead", {}, h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading))));
  let refreshedAt = 0;
  return {
    element: h("div", { class: "readouts", part: "readouts" }, h("table", { "aria-label": t("Readouts") }, head, body)),
    sync({ snapshot: { lanes } }) {
      if (body.rows.length !== lanes.length) body.replaceChildren(...rows(lanes.length));
      refreshedAt = Number.NEGATIVE_INFINITY;
    },
    tick(player) {
      const { playing, seeking } = player.transport;
      if (seeking || (playing && performance.now() - refreshedAt < REFRESH_EVERY_MS)) return;
      refreshedAt = performance.now();
      const { lanes } = player.read((stepper) => stepper.readouts());
      lanes.forEach(({ frame_rate, update_rate, game_speed, dropped, cpu, lag }, lane) => {
        const texts = [player.snapshot.lanes[lane]?.name, frame_rate, update_rate, game_speed, dropped, cpu, lag];
        for (const cell of body.rows[lane]?.cells ?? []) setText(cell, texts[cell.cellIndex] ?? "");
      });
    },
  };
}
