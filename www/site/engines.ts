// The table of engines.
import type { Say } from "../core/words";
import { h } from "../dom";
import { engines, evidenceText } from "../settings/engines";

export function engineTable(t: Say): HTMLElement {
  const head = h(
    "tr",
    {},
    ...[t("Engine"), t("Evidence for the model"), t("Its defaults")].map((text) => h("th", { scope: "col" }, text)),
  );
  const rows = engines.map(({ title, version, evidence, defaults }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, `${title} ${version}`),
      h("td", {}, evidenceText(evidence, t)),
      h("td", {}, h("code", {}, defaults)),
    ),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows));
}
