// How far each model of an engine can be trusted.
import { loops } from "../../build/catalogue.json";
import type { Say } from "../core/words";
import { h } from "../dom";

const engines = loops.filter((loop) => loop.evidence);

function evidenceText(evidence: string, t: Say): string {
  if (evidence === "recorded") return t("Checked frame for frame against the real engine");
  return evidence === "source" ? t("Read from its source; never run") : t("Taken from its manual; never run");
}

/** A sentence for each engine among the named loops. */
export function engineNotes(names: string[], t: Say): string {
  const named = engines.filter((engine) => names.includes(engine.name));
  return named.map(({ title, version, evidence }) => `${title} ${version}: ${evidenceText(evidence, t)}.`).join(" ");
}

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
