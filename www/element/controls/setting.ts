// Sliders and menus for scenario keys.

import { h, rounded, setOptions, setText } from "../../core/dom";
import { type KeySpec, keySpec, tables } from "../../core/tables";
import type { Setting, Stepper } from "../../core/wasm";
import type { Say } from "../../core/words";
import { Gesture } from "../gesture";
import type { Host, Part } from "../part";
import type { Player } from "../player";
import { pointOf } from "../scale";

const SIDEWAYS_PX = 10;

/** A change to one lane's settings, or to all lanes'. */
export type Edit = (stepper: Stepper, lane: number | undefined) => void;

export const editOf =
  (pairs: string): Edit =>
  (stepper, lane) =>
    stepper.edit(pairs, lane);

export interface SliderState {
  label: string;
  range: [min: number, max: number, step: number];
  value: number;
  text: string;
  /** What moving to a position does. */
  edit(position: number): Edit;
}

/** How a key is put for some lanes: in an engine's words and form only if all that use it agree on them. */
export function wordingOf(settings: Setting[]): Setting | undefined {
  const used = settings.filter((each) => each.used);
  const first = used[0] ?? settings[0];
  return first && used.some((each) => each.label !== first.label)
    ? { ...first, label: first.plain_label, as_period: false, in_seconds: false }
    : first;
}

/** A step or a time, as an engine's own settings show it. */
export const secondsOf = (amount: number, { as_period }: Setting): number => (as_period ? 1 / amount : amount / 1000);

/** How a key appears as a slider. One that may be off has a last notch for that. */
export function keySlider(key: KeySpec, settings: Setting[], t: Say): SliderState | undefined {
  const setting = wordingOf(settings);
  if (!setting || !key.slider) return undefined;
  const { amount, label } = setting;
  const shown = setting.in_seconds && amount ? `${Number(secondsOf(amount, setting).toPrecision(4))} s` : setting.shown;
  const text = settings.some((each) => each.used && each.text !== setting.text) ? t("varies") : shown;
  if (setting.as_period && amount) {
    return {
      label,
      range: [1, 50, 1],
      value: 1000 / amount,
      text,
      edit: (ms) => editOf(`${key.name}=${rounded(1000 / ms, 6)}Hz`),
    };
  }
  const { min: least, max: most, step } = key.slider;
  const [min, max] = [Math.min(least, amount ?? least), Math.max(most, amount ?? most)];
  return {
    label,
    range: [min, key.ends_in_off ? max + step : max, step],
    value: amount ?? (key.ends_in_off ? max + step : min),
    text,
    edit: (position) => editOf(`${key.name}=${position > max + step / 2 ? "off" : rounded(position, 6) + key.unit}`),
  };
}

const choosesLoop = (key: string): boolean => key === "loop" || key === "netcode";

export function choiceOptions(
  key: KeySpec,
  settings: Setting[],
  { snapshot, language: { t } }: Player,
): [options: [string, string][], chosen: string] {
  const counted = settings.every((each) => each.as_count);
  const name = (choice: string, i: number) => {
    if (counted) return String(i);
    return key.titles[i] ?? t(choosesLoop(key.name) ? (tables.loopTitles[choice] ?? choice) : choice);
  };
  const options = key.choices
    .map((choice, i): [string, string] => [choice, name(choice, i)])
    .filter(([choice]) => choice !== "yours" || snapshot.has_code || settings.some(({ text }) => text === choice));
  const chosen = settings.every((each) => each.text === settings[0]?.text) ? (settings[0]?.text ?? "") : "";
  return [chosen ? options : [["", t("varies")], ...options], chosen];
}

const gestureOn = (host: Host): Gesture => new Gesture(() => host.player?.transport.playing ?? false);

/** A range input that shows a state, and keeps its scale while it is being moved. */
export function rangeInput(
  host: Host,
  apply: (edit: Edit) => void,
): { input: HTMLInputElement; show(state: SliderState): void } {
  let current: SliderState | undefined;
  let moving = false;
  const gesture = gestureOn(host);
  const oninput = () => {
    const edit = current?.edit(input.valueAsNumber);
    gesture.move(() => {
      moving = true;
      try {
        if (edit) apply(edit);
      } finally {
        moving = false;
      }
    });
  };
  const input = h("input", { type: "range", oninput, onpointerdown: () => gesture.begin() });
  const show = (state: SliderState) => {
    input.setAttribute("aria-valuetext", state.text);
    if (moving || gesture.isHolding) return;
    current = state;
    [input.min, input.max, input.step] = state.range.map(String) as [string, string, string];
    input.value = String(state.value);
  };
  return { input, show };
}

export function sliderControl(
  host: Host,
  lane: number | undefined,
  stateOf: (player: Player) => SliderState | undefined,
  valueClass = "value",
): Part {
  const { input, show } = rangeInput(host, (edit) => host.change((stepper) => edit(stepper, lane)));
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
  const field = h("input", {
    type: "text",
    spellcheck: "false",
    onchange: () => apply(field.value),
    onblur: () => host.player?.sync(),
  });
  const label = h("span", { class: "name" });
  const gesture = gestureOn(host);
  let downAt: PointerEvent | undefined;
  slider.element.classList.toggle("menu", choosesLoop(name));
  return {
    element: slider.element,
    onStage(event, player) {
      if (event.buttons !== 1 || player.snapshot.scene_control !== name) return;
      const dragged = player.read((stepper) => stepper.dragged_at(player.width, ...pointOf(event)));
      if (!dragged) return;
      if (event.type === "pointerdown") {
        gesture.begin();
        downAt = event;
      }
      if (event.pointerType === "touch" && downAt) {
        // Until a finger has gone sideways, it may be scrolling the page.
        const [across, down] = [event.screenX - downAt.screenX, event.screenY - downAt.screenY];
        if (Math.abs(across) < Math.max(SIDEWAYS_PX, Math.abs(down))) return;
        downAt = undefined;
      }
      if (dragged.lane === (lane ?? dragged.lane))
        gesture.move(() => apply(`${Math.round(dragged.amount)}${keySpec(name)?.unit}`));
    },
    sync(player) {
      const [key, settings] = [keySpec(name), player.values(name, lane)];
      if (!key || key.slider) return slider.sync?.(player);
      const input = key.choices.length > 0 ? select : field;
      if (!input.parentNode) slider.element.replaceChildren(label, input);
      setText(label, laneLabel(wordingOf(settings)?.label ?? "", lane, host.t));
      if (input === select) setOptions(select, ...choiceOptions(key, settings, player));
      else field.value = settings[0]?.text ?? "";
    },
  };
}
