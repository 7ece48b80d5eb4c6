// One scenario key as a form field, with its help and its error beside it.
import type { KeyManual } from "../core/types";
import type { Say } from "../core/words";
import { engineNotes } from "../course/engines";
import { h, rounded, setOptions, setText } from "../dom";
import { choiceOptions, keySlider, rangeInput } from "../element/controls/setting";
import type { Figure } from "../element/figure";
import { pairsText } from "../element/options";
import type { Part } from "../element/part";

let fieldsMade = 0;

/** `lane` says which lane the field edits; undefined for all. */
export function keyField(figure: Figure, t: Say, key: KeyManual, lane: () => number | undefined): Part {
  const id = `field-${key.name}-${fieldsMade++}`;
  const problem = h("p", { class: "problem", role: "alert", id: `${id}-problem` });
  const apply = (pairs: () => string) => {
    const refusal = figure.player?.change((stepper) => stepper.edit(pairs(), lane())) ?? "";
    setText(problem, refusal);
    entry.setAttribute("aria-invalid", String(refusal !== ""));
    if (!refusal && figure.player) sync(figure.player);
  };
  let asPeriod = false;
  const onchange = () =>
    apply(() => pairsText([[key.name, (asPeriod ? rateOf(entry.value) : entry.value.trim()) || "default"]], t));
  const shared = { id, name: key.name, "aria-describedby": `${id}-problem ${id}-help`, onchange };
  const entry =
    key.choices.length > 0
      ? h("select", shared)
      : h("input", { ...shared, type: "text", spellcheck: "false", autocapitalize: "off", autocomplete: "off" });
  const slider = key.slider.length > 0 ? rangeInput((pairs) => apply(() => pairs)) : undefined;
  const label = h("label", { for: id });
  const help = h(
    "p",
    { class: "help", id: `${id}-help` },
    key.live && h("span", { class: "live" }, t("live")),
    t(key.help),
  );
  const element = h(
    "div",
    { class: "field" },
    h("div", { class: "inputs" }, label, slider?.input, entry),
    problem,
    help,
  );

  const sync: NonNullable<Part["sync"]> = (player) => {
    const settings = player.values(key.name, lane());
    const state = keySlider(key, settings, t);
    element.hidden = !settings.some((setting) => setting.used);
    const labels = new Set(settings.filter((setting) => setting.used).map((setting) => setting.label));
    setText(label, labels.size === 1 ? [...labels].join() : t(key.label));
    if (state) slider?.show(state);
    slider?.input.setAttribute("aria-label", t("{0} slider", label.textContent ?? ""));
    if (key.name === "loop")
      setText(
        help,
        engineNotes(
          settings.map((setting) => setting.text),
          t,
        ) || t(key.help),
      );
    if (entry instanceof HTMLSelectElement) return setOptions(entry, ...choiceOptions(key, settings, t));
    // What was refused stays in the field, to be corrected.
    if (problem.textContent) return;
    asPeriod = labels.size === 1 && settings.every((setting) => setting.asPeriod);
    const texts = settings.map(({ text, amount }) => (asPeriod && amount ? `${rounded(1 / amount, 6)}s` : text));
    const used = new Set(texts.filter((_, i) => settings[i]?.used));
    entry.value = used.size === 1 ? [...used].join() : "";
    entry.placeholder = used.size > 1 ? t("varies") : "";
  };
  return { element, sync };
}

/** Where an engine names the step, a bare number is seconds, as in its own settings. Anything else is the core's to judge. */
function rateOf(text: string): string {
  const rate = (entry: string) => {
    const [, amount, unit] = /^(\d*\.?\d+)\s*(ms|s)?$/i.exec(entry.trim()) ?? [];
    return Number(amount) > 0
      ? `${rounded((unit?.toLowerCase() === "ms" ? 1000 : 1) / Number(amount), 6)}Hz`
      : entry.trim();
  };
  // `0,02` is left whole, to be refused as a decimal comma.
  return /^\s*\d+,\s*\d/.test(text) ? text : text.split(",").map(rate).join();
}
