// The table that compares the engines. Its numbers come from giving each the lesson's hitch.

import { h } from "../../core/dom";
import { simulate } from "../../core/simulate";
import type { Say } from "../../core/words";
import type { Row } from "../../types";
import { engines, evidenceText } from "../parts/settings/engines";

interface Ways {
  afterLongFrame: string;
  interpolation: string;
}

/** What no run can show: why an engine did what it did, and what it offers beyond its defaults. */
function waysOf(name: string, t: Say): Ways {
  const [clamps, ignores] = [t("Clamps the time"), t("Ignores the frame's length")];
  const none = t("None built in");
  const ways: Record<string, Ways> = {
    unity: { afterLongFrame: clamps, interpolation: t("Off by default; a setting of each Rigidbody") },
    godot: { afterLongFrame: t("Limits the steps"), interpolation: t("Off by default; a project setting") },
    bevy: { afterLongFrame: clamps, interpolation: t("Yours to write, from overstep_fraction") },
    monogame: { afterLongFrame: clamps, interpolation: none },
    phaser: { afterLongFrame: ignores, interpolation: none },
    mainloop: {
      afterLongFrame: t("Pays the whole debt"),
      interpolation: t("Yours to write, from the fraction passed to draw"),
    },
    pixi: { afterLongFrame: clamps, interpolation: t("Not needed: every frame has its own update") },
    matter: { afterLongFrame: ignores, interpolation: none },
  };
  if (!ways[name]) throw new Error(`The table of engines does not describe ${name}.`);
  return ways[name];
}

/** The frame that starts longest after the one before. */
function afterLongestGap(rows: Row[]): Row {
  const gaps = rows.map((row, i) => row.startMs - (rows[i - 1] ?? row).startMs);
  return rows[gaps.indexOf(Math.max(...gaps))] as Row;
}

async function cellsOf({ name, evidence }: (typeof engines)[number], scenario: string, t: Say) {
  const [lane] = (await simulate(`${scenario} loop=${name}`, true)).lanes;
  if (!lane?.rows) throw new Error(`${name} gave no frames.`);
  const { updates, alpha } = afterLongestGap(lane.rows);
  const [step, lost] = [lane.longestStepMs, Math.round(lane.discardedMs)];
  const ways = waysOf(name, t);
  const outcome = updates === 1 ? t("1 update, {0} ms lost", lost) : t("{0} updates, {1} ms lost", updates, lost);
  return [
    alpha === null
      ? t("Variable, up to {0} ms", Math.round(step))
      : `${Number(step.toFixed(1))} ms (${Math.round(1000 / step)}\u00a0Hz)`,
    h("span", {}, h("strong", {}, ways.afterLongFrame), h("br"), outcome),
    ways.interpolation,
    evidenceText(evidence, t),
  ];
}

export async function engineTable(scenario: string, t: Say): Promise<HTMLElement> {
  const headings = [t("Step size"), t("After a long frame"), t("Interpolation"), t("Evidence for the model")];
  const rows = engines.map(async (engine) => {
    const cells = await cellsOf(engine, scenario, t);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, `${engine.title} ${engine.version}`),
      // A narrow page has no room for columns, and puts the heading beside each cell.
      ...cells.map((cell, i) => h("td", { "data-heading": headings[i] ?? "" }, cell)),
    );
  });
  return h(
    "table",
    { class: "engines" },
    h("caption", {}, t("Each engine's model at its default settings, given the hitch above")),
    h("thead", {}, h("tr", {}, ...[t("Engine"), ...headings].map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, ...(await Promise.all(rows))),
  );
}
