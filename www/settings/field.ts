// One scenario key as a form field, with its help and its error beside it.
import type { KeyEntry } from "../core/wasm";
import type { Say } from "../core/words";
import { h, rounded, setOptions, setText } from "../dom";
import { choiceOptions, type Edit, keySlider, rangeInput } from "../element/controls/setting";
import type { Figure } from "../element/figure";
import { pairsText } from "../element/options";
import type { Part } from "../element/part";
import { engineNotes } from "./engines";

let fieldsMade = 0;

/** `lane` says which lane the field edits; undefined for all. */
export function keyField(figure: Figure, t: Say, key: KeyEntry, lane: () => number | undefined): Part {
  const id = `field-${key.name}-${fieldsMade++}`;
  const problem = h("p", { class: "problem", role: "alert", id: `${id}-problem` });
  const apply = (edit: Edit) => {
    const refusal = figure.player?.attempt((stepper) => edit(stepper, lane())) ?? "";
    setText(problem, refusal);
    entry.setAttribute("aria-invalid", String(refusal !== ""));
    if (!refusal && figure.player) sync(figure.player);
  };
  let asPeriod = false;
  const onchange = () =>
    apply((stepper, lane) => {
      const value = entry.value.trim() || "default";
      if (asPeriod) stepper.edit_period(key.name, value, lane);
      else stepper.edit(pairsText([[key.name, value]], t), lane);
    });
  const shared = { id, name: key.name, "aria-describedby": `${id}-problem ${id}-help`, onchange };
  const entry =
    key.choices.length > 0
      ? h("select", shared)
      : h("input", { ...shared, type: "text", spellcheck: "false", autocapitalize: "off", autocomplete: "off" });
  const slider = key.slider ? rangeInput(figure, apply) : undefined;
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
    if (entry instanceof HTMLSelectElement) return setOptions(entry, ...choiceOptions(key, settings, player));
    // What was refused stays in the field, to be corrected.
    if (problem.textContent) return;
    asPeriod = labels.size === 1 && settings.every((setting) => setting.as_period);
    const texts = settings.map(({ text, amount }) => (asPeriod && amount ? `${rounded(1 / amount, 6)}s` : text));
    const used = new Set(texts.filter((_, i) => settings[i]?.used));
    entry.value = used.size === 1 ? [...used].join() : "";
    entry.placeholder = used.size > 1 ? t("varies") : "";
  };
  return { element, sync };
}
