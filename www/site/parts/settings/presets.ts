// Buttons for the ways to the screen, under the names that graphics settings give them.
import { keys, nicknames } from "../../../../build/catalogue.json";
import { button, h, setText } from "../../../core/dom";
import type { Say } from "../../../core/words";
import type { Figure } from "../../../element/figure";
import { type Pair, pairsText } from "../../../element/options";
import type { Part } from "../../../element/part";
import type { Player } from "../../../element/player";

/** A preset that sets vsync is a whole way to the screen, and undoes any other. One that does not is a switch. */
const PLAIN = { present: "auto", buffers: "2", vrr: "off" };
const GPU_KEYS = keys.filter(({ group }) => group === "GPU").map(({ name }) => name);

export function displayPresets(figure: Figure, t: Say, lane: () => number | undefined): Part {
  const problem = h("p", { class: "problem", role: "alert" });
  const textsOf = (player: Player, key: string) => player.values(key, lane()).map(({ text }) => text);
  const edit = (pairs: Pair[]) =>
    setText(problem, figure.player?.attempt((stepper) => stepper.edit(pairsText(pairs, t), lane())) ?? "");

  const preset = ({ title, pairs: own, gpu }: (typeof nicknames)[number]) => {
    const isSwitch = !("vsync" in own);
    const pairs: Pair[] = Object.entries(isSwitch ? own : { ...PLAIN, ...own });
    const isOn = (player: Player) =>
      !textsOf(player, "gpu").includes("off") &&
      pairs.every(([key, wanted]) => textsOf(player, key).every((text) => text === wanted));
    const apply = () => {
      const { player } = figure;
      if (!player) return;
      const wanted = isSwitch && isOn(player) ? pairs.map(([key]): Pair => [key, "default"]) : pairs;
      const gpus = textsOf(player, "gpu").map((text) => (text === "off" ? gpu : text));
      edit([...wanted, ["gpu", gpus.join()]]);
    };
    return { isOn, element: button(t(title), apply) };
  };

  const withoutGpu = {
    isOn: (player: Player) => textsOf(player, "gpu").every((text) => text === "off"),
    element: button(t("No GPU"), () => edit(GPU_KEYS.map((key) => [key, "default"]))),
  };
  const presets = [withoutGpu, ...nicknames.map(preset)];
  const buttons = presets.map(({ element }) => element);
  const row = h("div", { class: "buttons presets", role: "group", "aria-label": t("Presets") }, ...buttons);
  return {
    element: h("div", { class: "field" }, row, problem),
    sync(player) {
      for (const { element, isOn } of presets) element.setAttribute("aria-pressed", String(isOn(player)));
    },
  };
}

/** Puts the pipeline in the timeline's place when the visitor gives a lane a GPU, and back when the last is gone. */
export function followGpu(): Pick<Part, "sync"> {
  let last: { stepper: unknown; hasGpu: boolean } | undefined;
  return {
    sync(player) {
      const hasGpu = player.values("gpu", undefined).some(({ text }) => text !== "off");
      // Another stepper is a link's, which says for itself what to show.
      const current = player.read((stepper) => stepper);
      const hasChanged = last?.stepper === current && last.hasGpu !== hasGpu;
      last = { stepper: current, hasGpu };
      if (!hasChanged) return;
      const [from, to] = hasGpu ? ["timeline", "pipeline"] : ["pipeline", "timeline"];
      const panels = player.snapshot.panels.map((panel) => (panel === from ? to : panel));
      queueMicrotask(() => player.attempt((stepper) => stepper.set_view(`panels=${panels.join()}`)));
    },
  };
}
