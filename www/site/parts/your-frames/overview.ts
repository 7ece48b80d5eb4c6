// A capture's opening sentence, chart and figures, and choosing the part of it to replay.

import type { Study } from "../../../api/capture/study";
import { button, h, rounded, setText } from "../../../core/dom";
import type { Replay } from "../../../core/wasm";
import type { Say } from "../../../core/words";
import { FrameChart } from "./chart";
import type { Place } from "./place";

export class Overview {
  /** The answer and the picture that proves it, which go above the findings. */
  readonly opening: HTMLElement;
  /** The figures, which go below them. */
  readonly element = h("div");
  private readonly title: HTMLElement;
  private readonly summary = h("p", { class: "opening" });
  private readonly chart: FrameChart;
  private readonly first = h("input", { type: "number", min: 1, onchange: () => this.readInputs() });
  private readonly last = h("input", { type: "number", min: 1, onchange: () => this.readInputs() });
  private readonly replayed = h("p", { class: "help", role: "status" });

  constructor(
    private readonly t: Say,
    private readonly onPick: (place: Place) => void,
  ) {
    this.chart = new FrameChart(t, onPick);
    this.title = h("h3", { hidden: true }, t("The capture after the change"));
    this.opening = h("div", { class: "capture-opening" }, this.title, this.summary, this.chart.element);
  }

  /** Under a comparison, it must say which of the two it is about. */
  setComparing(isComparing: boolean): void {
    this.title.hidden = !isComparing;
  }

  private readInputs(): void {
    const [first, last] = [this.first.valueAsNumber, this.last.valueAsNumber];
    this.onPick(last > first ? { from: first - 1, to: last } : first - 1);
  }

  show({ frameMs, about: { sampled }, ask }: Study): void {
    const { t } = this;
    this.first.max = this.last.max = String(frameMs.length);
    const worst = [...ask((core) => core.worst_frames())].map((frame) =>
      button(`${rounded(frameMs[frame] ?? 0, 1)} ms`, () => this.onPick(frame), { title: t("frame {0}", frame + 1) }),
    );
    const facts = ask((core) => core.facts()).map(({ name, value }) =>
      h("div", {}, h("dt", {}, name), h("dd", {}, value)),
    );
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
      h("dl", { class: "facts" }, ...facts),
      h("p", { class: "help" }, t("Tools differ: by 1% low, MangoHud means the rate at the 99th percentile.")),
      ...(sampled ? [] : choosing),
    );
    this.chart.element.inert = sampled;
    setText(
      this.summary,
      ask((core) => core.summary()),
    );
    this.chart.show(
      frameMs,
      ask((core) => core.stretches()),
      sampled,
    );
  }

  /** `aim` is the frame that the ball is timed by, if one is. */
  showReplay({ from, to, description }: Replay, aim: number | undefined): void {
    const { t } = this;
    this.chart.showReplay({ from, to }, aim);
    this.first.valueAsNumber = (aim ?? from) + 1;
    this.last.value = aim === undefined ? String(to) : "";
    const sentences = [
      description,
      t("Their verdicts are about a simulated display, where even frames can stutter if they do not fit its rate."),
      t("Click the chart to choose a frame, or drag to choose a stretch."),
    ];
    setText(this.replayed, sentences.join(" "));
  }
}
