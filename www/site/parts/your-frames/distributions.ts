// The frame times of two captures on one chart, each in order of length.
//
// Both scales are logarithmic. Captures differ most in their few slowest frames, and those may be a hundred times as
// long as the rest.

import { h, rounded } from "../../../core/dom";
import type { Percentile } from "../../../core/wasm";
import type { Say } from "../../../core/words";

const SHARES_MARKED = [0.5, 0.9, 0.99, 0.999];
const MOST_TIMES_MARKED = 6;
/** Shorter frames are drawn at this length, so that a frame of no length has a place. */
const SHORTEST_MS = 0.1;

function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Round times between two, as many as fit. */
function timesToMark(leastMs: number, mostMs: number): number[] {
  const decades = [0.1, 1, 10, 100, 1e3, 1e4, 1e5, 1e6];
  const choices = [[1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8], [1, 2, 3, 5], [1, 2, 5], [1, 3], [1]].map((steps) =>
    decades.flatMap((decade) => steps.map((step) => step * decade)).filter((ms) => ms >= leastMs && ms <= mostMs),
  );
  return choices.find((times) => times.length <= MOST_TIMES_MARKED) ?? choices.at(-1) ?? [];
}

export function distributionsChart(percentiles: Percentile[], names: [string, string], t: Say): HTMLElement {
  const times = percentiles.flatMap(({ before_ms, after_ms }) => [before_ms, after_ms]);
  const leastMs = Math.max(SHORTEST_MS, Math.min(...times)) / 1.2;
  const mostMs = Math.max(SHORTEST_MS, ...times) * 1.2;
  // Positions are in percent, so the browser fits the chart to its box and the text keeps its size.
  const x = (share: number) => (100 * Math.log(1 - share)) / Math.log(1 - (percentiles.at(-1)?.share ?? 0.5));
  const y = (ms: number) => (100 * Math.log(mostMs / Math.max(SHORTEST_MS, ms))) / Math.log(mostMs / leastMs);
  const curve = (side: "before" | "after") =>
    svg("polyline", {
      class: `ink-${side}`,
      points: percentiles.map((each) => `${x(each.share)},${y(each[`${side}_ms`])}`).join(" "),
    });
  const timeMarks = timesToMark(leastMs, mostMs).flatMap((ms) => [
    svg("line", { x2: "100%", y1: `${y(ms)}%`, y2: `${y(ms)}%` }),
    svg("text", { x: -6, y: `${y(ms)}%`, dy: 4, "text-anchor": "end" }, `${rounded(ms, 2)} ms`),
  ]);
  const shareMarks = SHARES_MARKED.flatMap((share) => [
    svg("line", { x1: `${x(share)}%`, x2: `${x(share)}%`, y2: "100%" }),
    svg("text", { x: `${x(share)}%`, y: "100%", dy: 15, "text-anchor": "middle" }, `${rounded(share * 100, 1)}%`),
  ]);
  const curves = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, curve("before"), curve("after"));
  const label = t("Frame times of both captures, by percentile. The table below gives their figures.");
  return h(
    "figure",
    { class: "distributions" },
    h("p", { class: "key" }, h("span", { class: "ink-before" }, names[0]), h("span", { class: "ink-after" }, names[1])),
    h("div", { class: "plot" }, svg("svg", { role: "img", "aria-label": label }, ...timeMarks, ...shareMarks, curves)),
    h("figcaption", { class: "help" }, t("The time that each share of frames stays within. Lower is better.")),
  );
}
