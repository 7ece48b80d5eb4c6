// A capture's chart and figures, and choosing the part of it to replay.

import type { Window } from "../../../api/capture/replay";
import { sum } from "../../../api/capture/statistics";
import type { Study } from "../../../api/capture/study";
import type { Stretch } from "../../../api/capture/survey";
import { button, grouped, h, rounded, setText } from "../../../core/dom";
import type { Say } from "../../../core/words";
import { FrameChart } from "./chart";

/** Each figure's name and its value. */
export function factsOf({ figures, capture: { sampled, sampledMs } }: Study, t: Say): [string, string][] {
  const { frames, totalMs, meanMs, p99Ms, onePercentLowFps } = figures;
  const withRate = (ms: number) => `${rounded(ms, 2)} ms${ms > 0 ? ` (${rounded(1000 / ms, 1)} fps)` : ""}`;
  const length = sampled ? sampledMs : totalMs;
  return [
    [
      sampled ? t("Samples") : t("Frames"),
      length ? t("{0} in {1} s", grouped(frames), rounded(length / 1000, 1)) : grouped(frames),
    ],
    [t("Mean"), withRate(meanMs)],
    [t("99th percentile"), withRate(p99Ms)],
    [t("1% low (mean of the slowest 1%)"), `${rounded(onePercentLowFps, 1)} fps`],
  ];
}

export class Overview {
  readonly element = h("div");
  private readonly chart: FrameChart;
  private readonly first = h("input", { type: "number", min: 1, onchange: () => this.readInputs() });
  private readonly last = h("input", { type: "number", min: 1, onchange: () => this.readInputs() });
  private readonly replayed = h("p", { class: "help", role: "status" });

  constructor(
    private readonly t: Say,
    private readonly onPick: (place: number | Stretch) => void,
  ) {
    this.chart = new FrameChart(t, onPick);
  }

  private readInputs(): void {
    const [first, last] = [this.first.valueAsNumber, this.last.valueAsNumber];
    this.onPick(last > first ? { from: first - 1, to: last } : first - 1);
  }

  show(studied: Study): void {
    const { t } = this;
    const { frameMs, sampled } = studied.capture;
    this.first.max = this.last.max = String(frameMs.length);
    const worst = studied.figures.worst.map((frame) =>
      button(`${rounded(frameMs[frame] ?? 0, 1)} ms`, () => this.onPick(frame), { title: t("frame {0}", frame + 1) }),
    );
    const facts = factsOf(studied, t).map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
    const choosing = [
      h("p", { class: "buttons" }, t("Worst frames:"), ...worst),
      h(
        "p",
        { class: "buttons" },
        h("label", {}, `${t("Replaying frame")} `, this.first),
        h("label", {}, `${t("up to frame")} `, this.last),
      ),
      this.replayed,
    ];
    this.element.replaceChildren(
      this.chart.element,
      h("dl", { class: "facts" }, ...facts),
      h("p", { class: "help" }, t("Tools differ: by 1% low, MangoHud means the rate at the 99th percentile.")),
      ...(sampled ? [] : choosing),
    );
    this.chart.element.inert = sampled;
    this.chart.show(frameMs, undefined, { from: 0, to: 0 }, sampled);
  }

  /** `aim` is the frame that the ball is timed by, if one is. */
  showWindow({ capture: { frameMs }, refreshHz }: Study, window: Window, aim: number | undefined): void {
    const { t } = this;
    const { from, to, filler = [] } = window;
    this.chart.show(frameMs, aim, window, false);
    this.first.valueAsNumber = (aim ?? from) + 1;
    this.last.value = aim === undefined ? String(to) : "";
    const ms = sum(frameMs.slice(from, to));
    const sentences = [
      t(
        "The lanes replay frames {0} to {1}: {2} s at {3} fps.",
        from + 1,
        to,
        rounded(ms / 1000, 2),
        rounded((1000 * (to - from)) / ms, 1),
      ),
      filler.length > 1 && t("{0} made-up frames go first, to bring the ball to the wall.", filler.length),
      refreshHz === undefined
        ? t("The capture does not show its display's refresh rate.")
        : t("Its display seems to run at {0} Hz.", refreshHz),
      t("Their verdicts are about a simulated display, where even frames can stutter if they do not fit its rate."),
      t("Click the chart to choose a frame, or drag to choose a stretch."),
    ];
    setText(this.replayed, sentences.filter(Boolean).join(" "));
  }
}
