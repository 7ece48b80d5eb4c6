// Sliders and menus for scenario keys.
import { keySpec, tables } from "../../core/tables";
import type { KeySpec, Setting } from "../../core/types";
import type { Say } from "../../core/words";
import { h, rounded, setOptions, setText } from "../../dom";
import type { Host, Part } from "../part";
import type { Player } from "../player";

export interface SliderState {
  label: string;
  range: [min: number, max: number, step: number];
  value: number;
  text: string;
  /** The `key=value` pairs that a position stands for. */
  pairs(position: number): string;
}

/** How a key appears as a slider. One that may be off has a last notch for that. */
export function keySlider(key: KeySpec, settings: Setting[], t: Say): SliderState | undefined {
  const setting = settings.find((each) => each.used) ?? settings[0];
  if (!setting || key.slider.length === 0) return undefined;
  const { amount } = setting;
  const label = settings.every((each) => !each.used || each.label === setting.label) ? setting.label : t(key.label);
  const varies = settings.some((each) => each.used && each.text !== setting.text);
  if (setting.asPeriod && amount && label === setting.label) {
    const text = varies ? t("varies") : `${rounded(1 / amount, 4)} s`;
    return {
      label,
      range: [1, 50, 1],
      value: 1000 / amount,
      text,
      pairs: (ms) => `${key.name}=${rounded(1000 / ms, 6)}Hz`,
    };
  }
  const [least = 0, most = 0, step = 1] = key.slider;
  const [min, max] = [Math.min(least, amount ?? least), Math.max(most, amount ?? most)];
  return {
    label,
    range: [min, key.mayBeOff ? max + step : max, step],
    value: amount ?? max + step,
    text: varies ? t("varies") : t(setting.text).replace(/(?<=\d)(?=ms|s$|Hz|px)/, " "),
    pairs: (position) => `${key.name}=${position > max + step / 2 ? "off" : rounded(position, 6) + key.unit}`,
  };
}

export function choiceOptions(
  key: KeySpec,
  settings: Setting[],
  t: Say,
): [options: [string, string][], chosen: string] {
  const counted = key.name === "vsync" && settings.every((each) => each.label === "vSyncCount");
  const name = (choice: string, i: number) => {
    if (counted) return String(i);
    return t(key.name === "loop" ? (tables.loops[i]?.title ?? choice) : choice);
  };
  const options = key.choices.map((choice, i): [string, string] => [choice, name(choice, i)]);
  const chosen = settings.every((each) => each.text === settings[0]?.text) ? (settings[0]?.text ?? "") : "";
  return [chosen ? options : [["", t("varies")], ...options], chosen];
}

/** A range input that shows a state, and keeps its scale while it is being moved. */
export function rangeInput(apply: (pairs: string) => void): {
  input: HTMLInputElement;
  show(state: SliderState): void;
} {
  let current: SliderState | undefined;
  let moving = false;
  const oninput = () => {
    moving = true;
    try {
      if (current) apply(current.pairs(input.valueAsNumber));
    } finally {
      moving = false;
    }
  };
  const input = h("input", { type: "range", oninput });
  const show = (state: SliderState) => {
    input.setAttribute("aria-valuetext", state.text);
    if (moving) return;
    current = state;
    [input.min, input.max, input.step] = state.range.map(String) as [string, string, string];
    input.value = String(state.value);
  };
  return { input, show };
}

function sliderControl(
  host: Host,
  lane: number | undefined,
  stateOf: (player: Player) => SliderState | undefined,
  valueClass = "value",
): Part {
  const { input, show } = rangeInput((pairs) => host.change((stepper) => stepper.edit(pairs, lane)));
  const [name, value] = [h("span", { class: "name" }), h("span", { class: valueClass, "aria-hidden": "true" })];
  return {
    element: h("label", { class: "setting", part: "setting" }, name, input, value),
    sync(player) {
      const state = stateOf(player);
      input.disabled = !state;
      if (!state) return;
      show(state);
      setText(name, laneLabel(state.label, lane, host.t));
      setText(value, state.text);
    },
  };
}

function laneLabel(label: string, lane: number | undefined, t: Say): string {
  return lane === undefined ? label : t("{0}, lane {1}", label, lane + 1);
}

/** A slider for a number, a menu for a choice, and a text field for anything else. */
export function keyControl(host: Host, name: string, lane: number | undefined): Part {
  const slider = sliderControl(host, lane, (player) => {
    const key = keySpec(name);
    return key && keySlider(key, player.values(name, lane), host.t);
  });
  const apply = (value: string) => host.change((stepper) => stepper.edit(`${name}=${value}`, lane));
  const select = h("select", { onchange: () => apply(select.value) });
  const field = h("input", { type: "text", spellcheck: "false", onchange: () => apply(field.value) });
  const label = h("span", { class: "name" });
  return {
    element: slider.element,
    onStage(event, player) {
      if (name !== "radius" || !(event instanceof PointerEvent) || event.buttons !== 1) return;
      const [dragged, radius] = player.read((stepper) => stepper.radius_at(player.width, event.offsetX, event.offsetY));
      if (radius !== undefined && dragged === (lane ?? dragged)) apply(`${Math.round(radius)}px`);
    },
    sync(player) {
      const [key, settings] = [keySpec(name), player.values(name, lane)];
      if (!key || key.slider.length > 0) return slider.sync?.(player);
      const input = key.choices.length > 0 ? select : field;
      if (!input.parentNode) slider.element.replaceChildren(label, input);
      setText(label, laneLabel(settings[0]?.label ?? "", lane, host.t));
      if (input === select) setOptions(select, ...choiceOptions(key, settings, host.t));
      else field.value = settings[0]?.text ?? "";
    },
  };
}

/** Update and render together, kept in proportion. */
export function costControl(host: Host, lane: number | undefined): Part {
  return sliderControl(host, lane, (player) => {
    const [updates, renders] = [player.values("update", lane), player.values("render", lane)];
    const costs = updates.map((update, i) => (update.amount ?? 0) + (renders[i]?.amount ?? 0));
    const [cost = 0] = costs;
    const share = cost > 0 ? (updates[0]?.amount ?? 0) / cost : 0;
    return {
      label: host.t("Frame cost"),
      range: [1, Math.max(100, cost), 1],
      value: cost,
      text: costs.every((each) => each === cost) ? `${rounded(cost, 1)} ms` : host.t("varies"),
      pairs(ms) {
        const update = rounded(ms * share, 3);
        return `update=${update}ms render=${rounded(ms - Number(update), 3)}ms`;
      },
    };
  });
}

/** The rates that the budget slider stops at, from the tightest budget to the loosest. */
const BUDGET_RATES = [
  240, 200, 165, 144, 120, 100, 90, 80, 75, 70, 60, 55, 50, 45, 40, 35, 30, 28, 25, 24, 22, 20, 18, 16, 15, 14, 12, 11,
  10, 8, 6, 5,
];

/** The frame rate that the game is written for: its cap and its tick rate together. */
export function budgetControl(host: Host, lane: number | undefined): Part {
  return sliderControl(
    host,
    lane,
    (player) => {
      const fps = player.values("fps", lane)[0]?.amount ?? player.values("refresh", lane)[0]?.amount ?? 60;
      const nearest = BUDGET_RATES.findIndex((rate) => rate <= fps);
      return {
        label: host.t("Frame budget"),
        range: [0, BUDGET_RATES.length - 1, 1],
        value: nearest < 0 ? BUDGET_RATES.length : nearest,
        text: `${rounded(1000 / fps, 1)} ms (${rounded(fps, 2)} fps)`,
        pairs: (position) => `fps=${BUDGET_RATES[position]} tick=${BUDGET_RATES[position]}`,
      };
    },
    "value wide",
  );
}
