// A figure's settings as a form: which lanes there are, and every key for all of them or one.
import { keys } from "../../../../build/catalogue.json";
import { button, h, setText } from "../../../core/dom";
import { tables } from "../../../core/tables";
import type { Say } from "../../../core/words";
import type { Figure } from "../../../element/figure";
import type { Part } from "../../../element/part";
import type { Player } from "../../../element/player";
import { keyField } from "./field";
import { displayPresets } from "./presets";

const OPEN_GROUPS = ["Loop", "Network", "Machine"];
const GROUP_ORDER = ["Loop", "Network", "Machine", "Scene", "Display", "GPU", "Workload", "System", "Run"];

/** Hears that the lanes have become copies of these, before anyone sees the new run. */
type OnLanes = (order: number[]) => void;

/** With `only`, just those keys, in one list. */
export function laneSettings(figure: Figure, t: Say, only?: string[], onLanes?: OnLanes): Part {
  const lanes = lanePicker(figure, t, onLanes);
  const wanted = keys.filter((key) => only?.includes(key.name) ?? true);
  const fields = wanted.map((key) => ({
    group: key.name === "scene" ? "Scene" : key.group,
    ...keyField(figure, t, key, lanes.chosen),
  }));
  if (!only) fields.unshift({ group: "GPU", ...displayPresets(figure, t, lanes.chosen) });
  const box = (title: string, open: boolean, members: Part[]) =>
    h("details", { open }, h("summary", {}, title), ...members.map((field) => field.element));
  const groups = only
    ? [box(t("Settings"), true, fields)]
    : GROUP_ORDER.map((group) =>
        box(
          t(group),
          OPEN_GROUPS.includes(group),
          fields.filter((field) => field.group === group),
        ),
      );
  const [notes, text] = only ? [[], []] : [[scenarioNotes()], [scenarioText(figure, t)]];
  return {
    element: h(
      "div",
      { class: only ? "settings brief" : "settings" },
      lanes.element,
      ...notes.map((part) => part.element),
      ...groups,
      ...text.map((part) => part.element),
    ),
    sync(player) {
      for (const part of [lanes, ...notes, ...fields, ...text]) part.sync?.(player);
      for (const group of groups) group.hidden = !group.querySelector(":scope > :not(summary, [hidden])");
    },
  };
}

function lanePicker(figure: Figure, t: Say, onLanes?: OnLanes): Part & { chosen(): number | undefined } {
  let chosen: number | undefined;
  let count = 0;
  const all = () => Array.from({ length: count }, (_, lane) => lane);
  const problem = h("p", { class: "problem", role: "alert" });
  const setLanes = (order: number[], pick: number | undefined) => {
    chosen = pick;
    const refusal = figure.player?.attempt((stepper) => {
      stepper.set_lanes(Uint32Array.from(order));
      onLanes?.(order);
    });
    setText(problem, refusal ?? "");
  };
  const pick = (lane: number | undefined) => () => {
    chosen = lane;
    figure.player?.sync();
  };
  const choices = [undefined, ...Array(tables.most_lanes).keys()].map((lane) => ({
    lane,
    element: button(t("All lanes"), pick(lane)),
  }));
  const add = button(t("Add a lane"), () => setLanes([...all(), chosen ?? count - 1], count));
  const remove = button("", () =>
    setLanes(
      all().filter((lane) => lane !== (chosen ?? count - 1)),
      undefined,
    ),
  );
  const picker = h(
    "div",
    { class: "buttons", role: "group", "aria-label": t("Lane to change") },
    ...choices.map((choice) => choice.element),
  );
  return {
    element: h("div", { class: "settings" }, picker, h("div", { class: "buttons" }, add, remove), problem),
    chosen: () => chosen,
    sync(player: Player) {
      count = player.snapshot.lanes.length;
      if ((chosen ?? 0) >= count) chosen = undefined;
      for (const { lane, element } of choices) {
        element.hidden = (lane ?? 0) >= count;
        element.setAttribute("aria-pressed", String(lane === chosen));
        if (lane !== undefined)
          setText(element, `${lane + 1} ${t(tables.loopTitles[player.snapshot.lanes[lane]?.game_loop ?? ""] ?? "")}`);
      }
      setText(remove, t("Remove lane {0}", (chosen ?? count - 1) + 1));
      add.disabled = count === tables.most_lanes;
      remove.disabled = count === 1;
    },
  };
}

/** The settings that have no effect, or not the one that was most likely meant. */
function scenarioNotes(): Part {
  const element = h("p", { class: "scenario-notes", role: "status" });
  return {
    element,
    sync: (player) =>
      setText(
        element,
        player.read((stepper) => stepper.notes()),
      ),
  };
}

/** The whole scenario as text, to copy or to paste over. */
function scenarioText(figure: Figure, t: Say): Part {
  const problem = h("p", { class: "problem", role: "alert" });
  const notes = h("p", { class: "help", role: "status" });
  const area = h("textarea", { rows: 4, spellcheck: "false", "aria-label": t("Scenario as text") });
  const apply = () => {
    if (area.value !== figure.player?.read((stepper) => stepper.plan_text())) figure.beforeReplace?.();
    setText(problem, figure.player?.attempt((stepper) => stepper.replace(area.value)) ?? "");
    figure.player?.sync();
  };
  area.addEventListener("change", apply);
  return {
    element: h(
      "details",
      {},
      h("summary", {}, t("Scenario as text")),
      area,
      problem,
      notes,
      h("p", { class: "buttons" }, button(t("Run this"), apply)),
    ),
    sync(player) {
      const scenario = player.read((stepper) => stepper.plan_text());
      // A refused text may be long, so it is kept, and what runs is said beside it.
      if (!problem.textContent) area.value = scenario;
      setText(notes, problem.textContent ? t("What is running: {0}", scenario.slice(0, 600)) : "");
    },
  };
}
