// Two captures side by side, before and after.

import { h } from "../../../core/dom";
import type { ComparisonRow } from "../../../core/wasm";
import type { Say } from "../../../core/words";
import { nameText } from "./origin";
import type { Loaded } from "./source";

export function comparisonTable(before: Loaded, after: Loaded, t: Say): HTMLElement {
  const head = (title: string, { origin, ask }: Loaded) => {
    const [length] = ask((core) => core.facts());
    return h("th", { scope: "col" }, title, h("small", {}, nameText(origin.name, t)), h("small", {}, length?.value));
  };
  const line = ({ name, before, after, is_better: isBetter }: ComparisonRow) => {
    const verdict =
      isBetter !== null && h("strong", { class: isBetter ? "better" : "worse" }, isBetter ? t("better") : t("worse"));
    return h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, before), h("td", {}, after, " ", verdict));
  };
  const rows = before.ask((earlier) => after.ask((later) => later.compared_with(earlier)));
  return h(
    "table",
    { class: "comparison" },
    h("thead", {}, h("tr", {}, h("td"), head(t("Before"), before), head(t("After"), after))),
    h("tbody", {}, ...rows.map(line)),
  );
}
