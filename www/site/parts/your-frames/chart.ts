// The whole capture as a chart. Each column shows the shortest and longest of its frames, so no hitch is averaged away.

import { h, rounded } from "../../../core/dom";
import type { FrameRange, StretchSummary } from "../../../core/wasm";
import type { Say } from "../../../core/words";
import { watchSurroundings } from "../../../element/watch";
import type { Place } from "./place";

const HEIGHT = 190;
const LEFT = 52;
/** The stretches' names go above this. */
const NAMES = 22;
const TOP = NAMES + 18;
const BOTTOM = HEIGHT - 22;
/** A click takes the longest frame within this many px. */
const REACH = 6;
/** A press that moves further is a drag. */
const DRAG = 8;
/** A screen reader is told of this many stretches. */
const MOST_READ_OUT = 12;
/** Each bottleneck's ink. None is a colour of good or bad. */
const INKS: Record<string, string> = { gpu: "gpu", cpu: "logic", display: "lane-3", unknown: "muted" };

const fullName = ({ rate, limit }: StretchSummary): string => (limit ? `${rate} · ${limit}` : rate);

export class FrameChart {
  private readonly canvas = h("canvas", { role: "img" });
  readonly element = h("div", { class: "frame-chart" }, this.canvas);
  private frameMs: Float64Array = new Float64Array();
  /** The frame that the replay is aimed at, if it is. */
  private chosen: number | undefined;
  private window: FrameRange = { from: 0, to: 0 };
  private stretches: StretchSummary[] = [];
  private isSampled = false;
  private dragged: FrameRange | undefined;
  private columns: { shortest: number; longest: number }[] = [];

  constructor(
    private readonly t: Say,
    onPick: (place: Place) => void,
  ) {
    const { canvas } = this;
    watchSurroundings(this.element, this.element, { onVisible() {}, onRestyle: () => this.draw() });
    let downAt: number | undefined;
    const end = () => {
      [downAt, this.dragged] = [undefined, undefined];
      this.draw();
    };
    canvas.addEventListener("pointerdown", ({ offsetX, pointerId, button }) => {
      if (button !== 0) return;
      downAt = offsetX;
      canvas.setPointerCapture(pointerId);
    });
    canvas.addEventListener("pointermove", ({ offsetX }) => {
      if (downAt === undefined || (!this.dragged && Math.abs(offsetX - downAt) < DRAG)) return;
      this.dragged = { from: this.frameAt(Math.min(downAt, offsetX)), to: this.frameAt(Math.max(downAt, offsetX)) + 1 };
      this.draw();
    });
    canvas.addEventListener("pointerup", ({ offsetX }) => {
      if (downAt !== undefined) onPick(this.dragged ?? this.extremes(offsetX - REACH, offsetX + REACH).longest);
      end();
    });
    canvas.addEventListener("pointercancel", end);
  }

  show(frameMs: Float64Array, stretches: StretchSummary[], isSampled: boolean): void {
    const { t } = this;
    Object.assign(this, { frameMs, stretches, isSampled, columns: [] });
    const label = [
      t("Frame times of the whole capture. The figures below give its mean and its worst frames."),
      ...stretches
        .slice(0, MOST_READ_OUT)
        .map((stretch) => t("Frames {0} to {1}: {2}.", stretch.from + 1, stretch.to, fullName(stretch))),
    ];
    this.canvas.setAttribute("aria-label", label.join(" "));
    this.showReplay({ from: 0, to: 0 }, undefined);
  }

  showReplay(window: FrameRange, chosen: number | undefined): void {
    Object.assign(this, { window, chosen });
    this.draw();
  }

  private frameAt(x: number): number {
    const { length } = this.frameMs;
    return Math.min(length - 1, Math.max(0, Math.floor(((x - LEFT) / this.plotWidth) * length)));
  }

  private get plotWidth(): number {
    return this.element.clientWidth - LEFT - 12;
  }

  /** The shortest and longest frames between two x positions. */
  private extremes(left: number, right: number): { shortest: number; longest: number } {
    const { frameMs } = this;
    const [first, last] = [this.frameAt(left), this.frameAt(right)];
    let [shortest, longest] = [first, first];
    for (let frame = first + 1; frame <= last; frame++) {
      const ms = frameMs[frame] ?? 0;
      if (ms > (frameMs[longest] ?? 0)) longest = frame;
      if (ms < (frameMs[shortest] ?? 0)) shortest = frame;
    }
    return { shortest, longest };
  }

  private draw(): void {
    const { canvas, frameMs, plotWidth, t } = this;
    const context = canvas.getContext("2d");
    if (!context || plotWidth <= 0 || frameMs.length === 0) return;
    canvas.width = this.element.clientWidth * devicePixelRatio;
    canvas.height = HEIGHT * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(this.element);
    const ink = (name: string) => {
      context.fillStyle = style.getPropertyValue(`--_${name}`);
      return context;
    };
    // A drag draws again and again, and these visit every frame.
    if (this.columns.length !== Math.floor(plotWidth))
      this.columns = Array.from({ length: Math.floor(plotWidth) }, (_, i) => this.extremes(LEFT + i, LEFT + i + 1));
    const { columns, chosen } = this;
    const { from, to } = this.dragged ?? this.window;
    const mostMs = columns.reduce((most, { longest }) => Math.max(most, frameMs[longest] ?? 0), 0);
    const x = (frame: number) => LEFT + (frame / frameMs.length) * plotWidth;
    const y = (ms = 0) => BOTTOM - (ms / mostMs) * (BOTTOM - TOP);
    context.font = `11px ${style.fontFamily}`;

    this.stretches.forEach((stretch, i) => {
      // A gap parts each from the next, and every other one is darker, since neighbours may share a bottleneck.
      const [left, width] = [x(stretch.from), Math.max(0.5, x(stretch.to) - x(stretch.from) - 1)];
      ink(INKS[stretch.bottleneck] ?? "muted").fillRect(left, NAMES - 3, width, 3);
      context.globalAlpha = i % 2 ? 0.2 : 0.09;
      context.fillRect(left, NAMES, width, BOTTOM - NAMES);
      context.globalAlpha = 1;
      const name = [fullName(stretch), stretch.rate].find((text) => context.measureText(text).width <= width - 4);
      if (name) ink("text").fillText(name, left + 1, NAMES - 7);
    });
    if (to > from) {
      // A dashed outline is not taken for a stretch, or for a long frame.
      const box = [x(from), NAMES + 0.5, Math.max(2, x(to) - x(from)), BOTTOM - NAMES] as const;
      context.globalAlpha = 0.35;
      ink("render").fillRect(...box);
      context.globalAlpha = 1;
      context.strokeStyle = style.getPropertyValue("--_text");
      context.setLineDash([3, 3]);
      context.strokeRect(...box);
    }
    context.textAlign = "right";
    const magnitude = 10 ** Math.floor(Math.log10(mostMs / 4));
    const every = ([1, 2, 5].find((step) => step * magnitude >= mostMs / 4) ?? 10) * magnitude;
    for (let ms = 0; ms <= mostMs; ms += every) {
      ink("grid").fillRect(LEFT, Math.round(y(ms)), plotWidth, 1);
      ink("muted").fillText(`${rounded(ms, 3)} ms`, LEFT - 6, y(ms) + 4, LEFT - 8);
    }
    const nth = (count: number) => (this.isSampled ? t("sample {0}", count) : t("frame {0}", count));
    ink("muted").fillText(nth(frameMs.length), LEFT + plotWidth, HEIGHT - 6);
    context.textAlign = "left";
    context.fillText(nth(1), LEFT, HEIGHT - 6);
    ink("update");
    columns.forEach(({ shortest, longest }, i) => {
      context.fillRect(LEFT + i, y(frameMs[longest]) - 0.5, 1, y(frameMs[shortest]) - y(frameMs[longest]) + 1.5);
    });
    if (chosen === undefined) return;
    const [markX, markY] = [x(chosen + 0.5), y(frameMs[chosen])];
    ink("bad").fill(new Path2D(`M${markX} ${markY - 3}l-5 -8h10z`));
    context.textAlign = markX > LEFT + plotWidth / 2 ? "right" : "left";
    context.fillText(
      `${rounded(frameMs[chosen] ?? 0, 1)} ms`,
      markX + (context.textAlign === "left" ? 9 : -9),
      markY - 3,
    );
  }
}
