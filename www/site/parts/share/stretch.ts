// The part of a run that an animation and a table cover.

import { h, rounded } from "../../../core/dom";
import { scenarioError } from "../../../core/wasm";
import type { Player } from "../../../element/player";
import { field } from "./field";

export interface Stretch {
  fromMs: number;
  toMs: number;
}

/** Of a run that is longer, or endless, this much before the playhead is offered. */
const USUAL_MS = 10_000;

/** What was typed, for as long as the figure shows the same run. */
const typed = new WeakMap<Player, { run: string; texts: string[] }>();

/** `read` throws if the fields make no stretch of this run. */
export function stretchFields(player: Player): { element: HTMLElement; read(): Stretch } {
  const [{ t }, { playhead, to }] = [player.language, player.transport];
  const endMs = player.snapshot.has_end ? to : Number.POSITIVE_INFINITY;
  const usualEnd = Math.min(Math.max(playhead, USUAL_MS), to || USUAL_MS);
  const [run, kept] = [player.read((stepper) => stepper.plan_text()), typed.get(player)];
  const usual = [Math.max(0, usualEnd - USUAL_MS), usualEnd].map((ms) => rounded(ms / 1000, 3));
  const onchange = () => typed.set(player, { run, texts: [start.value, end.value] });
  const input = (place: number) =>
    h("input", {
      type: "number",
      min: 0,
      step: "any",
      value: (kept?.run === run ? kept.texts : usual)[place],
      onchange,
    });
  const [start, end] = [input(0), input(1)];
  return {
    element: h(
      "div",
      { class: "snippet-choices" },
      field(t("Animation and CSV from (s)"), start),
      field(t("Up to (s)"), end),
    ),
    read() {
      const [fromMs, toMs] = [start.valueAsNumber * 1000, end.valueAsNumber * 1000];
      // The fields are rounded to a millisecond.
      if (toMs > endMs + 0.5) throw scenarioError(t("The run ends at {0} s.", rounded(endMs / 1000, 3)));
      if (!(fromMs >= 0 && fromMs < Math.min(toMs, endMs)))
        throw scenarioError(t("Give a start and a later end, in seconds from 0."));
      return { fromMs, toMs: toMs >= endMs - 0.5 ? endMs : toMs };
    },
  };
}
