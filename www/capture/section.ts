// "Your frames": a capture, its chart, the lanes that replay it, and the diagnosis.

import { lessonPath, pageHref } from "../addresses";
import { isLoadError } from "../core/compile";
import { simulate } from "../core/simulate";
import { isRefusal, type Simulation } from "../core/wasm";
import type { Language, Say } from "../core/words";
import { button, grouped, h, rounded } from "../dom";
import type { Figure } from "../element/figure";
import { figureOf } from "../element/loop-lab";
import { pairsText } from "../element/options";
import type { Player } from "../element/player";
import { isLoopError } from "../engine/failures";
import { programOf, supplyOf } from "../engine/supply";
import { laneSettings } from "../settings/form";
import { codeOf } from "../share/exports";
import type { Report } from "../types";
import { FrameChart } from "./chart";
import { diagnose, type Finding, type Survey, survey } from "./diagnosis";
import { liveSource } from "./live";
import { framesPair, thinnestWall, windowAround } from "./replay";
import { type Loaded, nameText, type Origin, type SourcePicker, sourcePicker } from "./source";
import { type Statistics, statistics } from "./statistics";

const KEYS = ["loop", "tick", "clamp", "max-steps", "speed", "wall", "ball", "wall-at", "collision", "refresh"];
const CONTROLS = "play step scrub playback code share";

interface Studied extends Loaded {
  figures: Statistics;
  survey: Survey;
  frame: number;
}

/** Enough to put a capture back on the page as it was. */
export interface Bookmark extends Origin {
  frame: number;
}

export class CaptureSection {
  readonly element: HTMLElement;
  private readonly t: Say;
  private readonly lab = h("loop-lab", {
    id: "replay",
    scene: "wall",
    loop: "variable,catch-up,unity,godot",
    frames: "16.667",
    measure: "burst",
    controls: CONTROLS,
    paused: true,
  });
  readonly figure: Figure = figureOf(this.lab);
  private readonly chart: FrameChart;
  private readonly overview = h("div");
  private readonly findings = h("div", { class: "findings" });
  private readonly replay = h("div", { class: "workbench", hidden: true });
  private readonly frameInput = h("input", {
    type: "number",
    min: 1,
    onchange: () => this.goTo(this.frameInput.valueAsNumber - 1),
  });
  private readonly picker: SourcePicker;
  private latest: Loaded | undefined;
  private studied: Studied | undefined;
  /** Where the next capture opens, if not on its worst frame. */
  private firstFrame: number | undefined;
  /** The settings behind what is on show, so that a seek does not redo the diagnosis. */
  private shownFor = { aim: 0, settings: "" };

  constructor(language: Language) {
    const { t } = language;
    this.t = t;
    this.chart = new FrameChart(t, (frame) => this.goTo(frame));
    const live = liveSource(t, this.figure, {
      onStart: () => {
        picker.forget();
        this.makeRoomForLive();
      },
      onStop: (frameMs) => picker.load("live", frameMs.join("\n"), { unit: "ms", format: "frame-times" }),
    });
    const onLoad = (loaded: Loaded) => {
      live.abandon();
      this.study(loaded);
    };
    const picker = sourcePicker(language, live.toggle, onLoad);
    this.picker = picker;
    const settings = laneSettings(this.figure, t, KEYS);
    this.figure.listeners.add(settings).add({ sync: (player) => this.follow(player) });
    this.replay.append(this.lab, settings.element);
    this.element = h("div", {}, picker.element, live.panel, this.overview, this.replay, this.findings);
  }

  get bookmark(): Bookmark | undefined {
    return this.studied && { ...this.studied.origin, frame: this.studied.frame };
  }

  reopen({ name, source, options, frame }: Bookmark): void {
    this.firstFrame = frame;
    this.picker.load(name, source, options);
  }

  private makeRoomForLive(): void {
    this.latest = this.studied = undefined;
    this.overview.replaceChildren();
    this.findings.replaceChildren();
    this.lab.setAttribute("controls", "none");
    this.replay.hidden = false;
  }

  private async study(loaded: Loaded): Promise<void> {
    const { t } = this;
    const { frameMs, warnings } = loaded.capture;
    this.latest = loaded;
    const figures = await inOwnTask(() => statistics(frameMs));
    const surveyed = await inOwnTask(() => survey(frameMs, figures.medianMs));
    if (!(await inOwnTask(() => this.latest === loaded))) return;
    this.studied = { ...loaded, figures, survey: surveyed, frame: this.firstFrame ?? figures.worst[0] ?? 0 };
    this.firstFrame = undefined;
    this.shownFor.settings = "";
    this.frameInput.max = String(frameMs.length);
    const fact = (name: string, value: string) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
    const worst = figures.worst.map((frame) =>
      button(`${rounded(frameMs[frame] ?? 0, 1)} ms`, () => this.goTo(frame), { title: t("frame {0}", frame + 1) }),
    );
    this.overview.replaceChildren(
      h("h2", {}, nameText(loaded.origin.name, t)),
      h("ul", { class: "help" }, ...warnings.map((warning) => h("li", {}, warning))),
      this.chart.element,
      h(
        "dl",
        { class: "facts" },
        fact(t("Frames"), t("{0} in {1} s", grouped(figures.frames), rounded(figures.totalMs / 1000, 1))),
        fact(t("Mean"), `${rounded(figures.meanMs, 2)} ms (${rounded(1000 / figures.meanMs, 1)} fps)`),
        fact(t("99th percentile"), `${rounded(figures.p99Ms, 2)} ms`),
        fact(t("1% low"), `${rounded(figures.onePercentLowFps, 1)} fps`),
      ),
      h(
        "p",
        { class: "buttons" },
        t("Worst frames:"),
        ...worst,
        h("label", {}, `${t("Replaying frame")} `, this.frameInput),
      ),
    );
    this.lab.setAttribute("controls", CONTROLS);
    this.replay.hidden = false;
    this.lab.ready.then(
      () => this.goTo(this.studied?.frame ?? 0),
      () => {},
    );
  }

  private goTo(wanted: number): void {
    const { studied, figure } = this;
    if (!studied || !figure.player) return;
    const { frameMs } = studied.capture;
    if (Number.isInteger(wanted)) studied.frame = Math.max(0, Math.min(frameMs.length - 1, wanted));
    this.frameInput.valueAsNumber = studied.frame + 1;
    this.shownFor.aim = toWallMs(figure.player);
    const window = windowAround(frameMs, studied.frame, this.shownFor.aim);
    this.chart.show(frameMs, studied.frame, window);
    figure.change((stepper) => {
      stepper.edit(framesPair(frameMs, window));
      stepper.pause();
      stepper.show_outcome();
    });
  }

  private follow(player: Player): void {
    if (!this.studied) return;
    if (toWallMs(player) !== this.shownFor.aim) {
      this.goTo(this.studied.frame);
      return;
    }
    const { frames: _, ...others } = player.read((stepper) => stepper.attributes()).scenario;
    const settings = pairsText(Object.entries(others), this.t);
    if (settings === this.shownFor.settings) return;
    this.shownFor.settings = settings;
    this.writeDiagnosis(this.studied, player, settings);
  }

  private async writeDiagnosis(studied: Studied, player: Player, settings: string): Promise<void> {
    const { t } = this;
    const walls = await this.wallsItem(studied, player, settings);
    if (this.studied !== studied || this.shownFor.settings !== settings) return;
    const ticks = player.values("tick");
    const tick = (ticks.find((setting) => setting.used) ?? ticks[0])?.amount ?? 60;
    this.findings.replaceChildren(
      h("h2", {}, t("Diagnosis")),
      h("ul", {}, ...diagnose(studied.survey, tick, t).map((finding) => this.findingItem(finding)), walls),
      h(
        "p",
        { class: "help" },
        t(
          "This is a what-if. Frame times cannot tell update cost from render cost, so every loop is given the same frames, although catching up would really have made some of them longer.",
        ),
      ),
    );
  }

  private findingItem({ text, lesson, remedy, frame }: Omit<Finding, "kind">, ...details: HTMLElement[]): HTMLElement {
    const { t } = this;
    const reveal = () => this.lab.scrollIntoView({ block: "nearest" });
    const show = () => {
      this.goTo(frame ?? 0);
      reveal();
    };
    const apply = () => {
      this.figure.change((stepper) => {
        stepper.show_outcome();
        // Another loop goes in one lane, to be compared with the rest.
        const ticking = this.figure.player?.values("tick").findIndex((setting) => setting.used) ?? 0;
        stepper.edit(remedy ?? "", remedy?.startsWith("loop=") ? Math.max(0, ticking) : undefined);
      });
      reveal();
    };
    const actions = [
      frame !== undefined && button(t("Show me"), show),
      remedy !== undefined && button(t("Try {0}", remedy), apply),
      lesson !== undefined && h("a", { href: pageHref(lessonPath(lesson)) }, t("Read the lesson")),
    ];
    return h("li", {}, text, ...details, h("p", { class: "buttons" }, ...actions));
  }

  /** Every loop's longest step comes at the longest frame, so that stretch is what is simulated. */
  private async wallsItem(
    { capture: { frameMs }, figures }: Studied,
    player: Player,
    settings: string,
  ): Promise<HTMLElement> {
    const { t } = this;
    const frames = framesPair(frameMs, windowAround(frameMs, figures.worst[0] ?? 0, this.shownFor.aim));
    let report: Report;
    try {
      const code = codeOf(player);
      const supply = code ? (run: Simulation) => supplyOf(run, programOf(code)) : undefined;
      report = await simulate(`${settings} ${frames}`, false, player.language, supply);
    } catch (error) {
      if (isLoopError(error) || isLoadError(error)) return h("li", {}, error.explain(t));
      if (!isRefusal(error)) throw error;
      return h("li", {}, error.message);
    }
    const rows = report.lanes.map((lane, i) => {
      const amount = (key: string) => player.values(key, i)[0]?.amount ?? 0;
      const needed =
        player.values("collision", i)[0]?.text === "swept" ? 0 : thinnestWall(lane, amount("speed"), amount("ball"));
      const thickness = needed > 0 ? t("{0} px or thicker", needed) : t("any wall");
      const verdict = needed > amount("wall") ? t("Yours, at {0} px, is not safe.", amount("wall")) : "";
      return {
        isSafe: !verdict,
        element: h(
          "li",
          {},
          h("span", { class: `mark lane-${i + 1}` }, player.snapshot.lanes[i]?.name),
          ` ${thickness}. ${verdict}`,
        ),
      };
    });
    const finding = {
      text: t("The thinnest wall that is safe at this speed, through the worst frame:"),
      lesson: "tunnelling",
    };
    const remedy = rows.every((row) => row.isSafe) ? undefined : "collision=swept";
    return this.findingItem({ ...finding, remedy }, h("ul", {}, ...rows.map((row) => row.element)));
  }
}

/** A pass over a million frames takes a noticeable moment, so the page gets a turn before each. */
const inOwnTask = <T>(work: () => T): Promise<T> => new Promise((resolve) => setTimeout(resolve)).then(work);

/** How long the first lane's ball takes to reach the wall. */
function toWallMs(player: Player): number {
  const amount = (key: string) => player.values(key, 0)[0]?.amount ?? 0;
  return (1000 * (amount("wall-at") - amount("ball") / 2)) / amount("speed");
}
