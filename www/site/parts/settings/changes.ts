// The changes that a run makes in mid-run, by key. Each key's can be taken away, or made its setting.
import { button, h, rounded, setText } from "../../../core/dom";
import type { Say } from "../../../core/words";
import type { Figure } from "../../../element/figure";
import { pairsText } from "../../../element/options";
import type { Part } from "../../../element/part";
import type { Player } from "../../../element/player";

type Change = [at: string, key: string, value: string];

/** A time of the grammar's, to the millisecond. */
const timeOf = (text: string): string => `${rounded(Number.parseFloat(text) / (/\ds$/.test(text) ? 1 : 1000), 3)} s`;

/** Of a value for each lane, only those that are not what the lane began with. */
function changedValue(values: string, atStart: string, t: Say): string {
  const [now, before] = [values.split(","), atStart.split(",")];
  const word = (value: string) => (value === "default" ? t("its default") : value);
  if (now.length === 1) return word(values);
  const differing = now.flatMap((value, lane) =>
    value === (before[lane] ?? before[0]) ? [] : t("{0} in lane {1}", word(value), lane + 1),
  );
  return differing.join(", ") || t("what it was at the start");
}

export function changeList(figure: Figure, t: Say): Part {
  const [list, problem] = [h("ul"), h("p", { class: "problem", role: "alert" })];
  const heading = h("strong", { tabindex: -1 }, t("Changes in mid-run"));
  const element = h("div", { class: "changes", hidden: true }, heading, list, problem);
  let listed = "";

  const row = (player: Player, key: string, all: Change[], atStart = "default") => {
    const own = all.filter((change) => change[1] === key);
    const [[first = ""] = [], [last = "", , value = ""] = []] = [own[0], own.at(-1)];
    const label = player.values(key)[0]?.plain_label ?? key;
    const runWithout = (setting: Record<string, string>) => () => {
      const change = all.flatMap((each) => (each[1] === key ? [] : each.join(":"))).join(" ");
      figure.beforeReplace?.();
      const refusal = figure.player?.attempt((stepper) =>
        stepper.replace(pairsText(Object.entries({ ...stepper.shared().run, ...setting, change }), t)),
      );
      setText(problem, refusal ?? "");
      // The button that had the focus is gone.
      if (element.hidden) figure.focus();
      else heading.focus();
    };
    const said = changedValue(value, atStart, t);
    const told =
      own.length === 1
        ? t("{0} becomes {1} at {2}.", label, said, timeOf(last))
        : t(
            "{0} changes {1} times from {2}, and is {3} from {4}.",
            label,
            own.length,
            timeOf(first),
            said,
            timeOf(last),
          );
    const buttons = [button(t("Use from the start"), runWithout({ [key]: value })), button(t("Undo"), runWithout({}))];
    return h(
      "li",
      {},
      h("span", {}, told),
      h("span", { class: "buttons", role: "group", "aria-label": label }, ...buttons),
    );
  };

  return {
    element,
    sync(player) {
      player.read((stepper) => stepper.keep_changes());
      const text = player.read((stepper) => stepper.plan_text());
      if (text === listed) return;
      listed = text;
      const { change = "", ...settings } = player.read((stepper) => stepper.shared()).run;
      const changes = (change.match(/\S+/g) ?? []).map((entry) => entry.split(":") as Change);
      list.replaceChildren(
        ...[...new Set(changes.map(([, key]) => key))].map((key) => row(player, key, changes, settings[key])),
      );
      element.hidden = changes.length === 0;
      setText(problem, "");
    },
  };
}
