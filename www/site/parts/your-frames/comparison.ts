// Two captures side by side: the verdict, the picture that shows it, and the figures.

import { h } from "../../../core/dom";
import type { ComparisonRow } from "../../../core/wasm";
import type { Say } from "../../../core/words";
import { distributionsChart } from "./distributions";
import { nameText } from "./origin";
import type { Loaded } from "./source";

/** A narrow cell must not break between a number and its unit. */
const unbroken = (text?: string | null): string => text?.replace(/(\d) (ms|fps|s)\b/g, "$1\u00a0$2") ?? "–";

function line({ name, before, after, verdict }: ComparisonRow, t: Say): HTMLElement {
  const word = verdict === "better" ? t("better") : verdict === "worse" && t("worse");
  const mark = word && h("strong", { class: verdict ?? "" }, word);
  const cells = [h("td", {}, unbroken(before)), h("td", {}, unbroken(after), " ", mark)];
  return h("tr", {}, h("th", { scope: "row" }, name), ...cells);
}

/** `controls` go under the verdict, where a visitor sees that the two may be the wrong way round. */
export function comparisonView(before: Loaded, after: Loaded, controls: HTMLElement[], t: Say): HTMLElement[] {
  const head = (title: string, { origin, ask }: Loaded) => {
    const [length] = ask((core) => core.facts());
    return h(
      "th",
      { scope: "col" },
      title,
      h("small", {}, nameText(origin.name, t)),
      h("small", {}, unbroken(length?.value)),
    );
  };
  const { verdict, text, notes, rows, percentiles } = before.ask((earlier) =>
    after.ask((later) => later.compared_with(earlier)),
  );
  const areFiles = [before, after].every(({ origin }) => typeof origin.name === "object");
  const order = areFiles && h("span", { class: "help" }, t("Of two files given at once, the older is put first."));
  const [beforeName, afterName] = [nameText(before.origin.name, t), nameText(after.origin.name, t)];
  return [
    h("p", { class: `opening verdict-${verdict}` }, text),
    ...notes.map((note) => h("p", { class: "help" }, note)),
    h("p", { class: "buttons" }, ...controls, order),
    distributionsChart(percentiles, [t("Before: {0}", beforeName), t("After: {0}", afterName)], t),
    h(
      "table",
      { class: "comparison" },
      h("thead", {}, h("tr", {}, h("td"), head(t("Before"), before), head(t("After"), after))),
      h("tbody", {}, ...rows.map((row) => line(row, t))),
    ),
  ];
}
