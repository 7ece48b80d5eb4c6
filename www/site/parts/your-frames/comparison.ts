// Two captures side by side, before and after.

import { sum } from "../../../api/capture/statistics";
import type { Study } from "../../../api/capture/study";
import { h, rounded } from "../../../core/dom";
import type { Say } from "../../../core/words";
import { factsOf } from "./overview";

interface Row {
  name: string;
  /** Less is better. Undefined where samples cannot say. */
  cost(studied: Study): number | undefined;
  text(studied: Study, cost: number): string;
}

/** Two runs of one game differ by about this much. */
const NOISE = 0.03;

function rowsOf(t: Say): Row[] {
  const fact = (place: number, cost: Row["cost"], name: string): Row => ({
    name,
    cost,
    text: (studied) => factsOf(studied, t)[place]?.[1] ?? "",
  });
  const ofFrames = (cost: (frames: Study["survey"]) => number) => (studied: Study) =>
    studied.capture.sampled ? undefined : cost(studied.survey);
  const percent = (_: Study, share: number) => `${rounded(share * 100, 1)}%`;
  return [
    fact(1, ({ figures }) => figures.meanMs, t("Mean")),
    fact(2, ({ figures }) => figures.p99Ms, t("99th percentile")),
    fact(3, ({ figures }) => 1 / figures.onePercentLowFps, t("1% low (mean of the slowest 1%)")),
    {
      name: t("Longest frame"),
      cost: (studied) => ofFrames(({ frameMs }) => frameMs[studied.figures.worst[0] ?? 0] ?? 0)(studied),
      text: (_, ms) => `${rounded(ms, 1)} ms`,
    },
    {
      name: t("Hitches a minute"),
      cost: ofFrames(({ hitches, totalMs }) => (hitches.length * 60_000) / totalMs),
      text: (_, rate) => rounded(rate, 1),
    },
    {
      name: t("Time spent slower than usual"),
      cost: ofFrames(({ dips, totalMs }) => sum(dips.map(({ ms }) => ms)) / totalMs),
      text: percent,
    },
    { name: t("Uneven frames"), cost: ofFrames(({ uneven, frameMs }) => uneven.count / frameMs.length), text: percent },
  ];
}

export function comparisonTable(sides: [name: string, studied: Study][], t: Say): HTMLElement {
  const line = (row: Row) => {
    const costs = sides.map(([, studied]) => row.cost(studied));
    const texts = sides.map(([, studied], i) => (costs[i] === undefined ? "–" : row.text(studied, costs[i])));
    const [was, is] = costs;
    const isLike = sides.every(([, { capture }]) => !capture.sampled);
    const differs =
      isLike &&
      was !== undefined &&
      is !== undefined &&
      texts[0] !== texts[1] &&
      Math.abs(is - was) > Math.max(is, was) * NOISE;
    const verdict =
      differs && h("strong", { class: is < was ? "better" : "worse" }, is < was ? t("better") : t("worse"));
    return h("tr", {}, h("th", { scope: "row" }, row.name), h("td", {}, texts[0]), h("td", {}, texts[1], " ", verdict));
  };
  const heads = sides.map(([name, studied], i) =>
    h(
      "th",
      { scope: "col" },
      i === 0 ? t("Before") : t("After"),
      h("small", {}, name),
      h("small", {}, factsOf(studied, t)[0]?.[1]),
    ),
  );
  return h(
    "table",
    { class: "comparison" },
    h("thead", {}, h("tr", {}, h("td"), ...heads)),
    h("tbody", {}, ...rowsOf(t).map(line)),
  );
}
