// "Your frames": a capture, its diagnosis, its chart, and the lanes that replay it.

import { SavedCapture } from "../../../api/capture/read";
import { button, h } from "../../../core/dom";
import type { Change } from "../../../core/wasm";
import type { Language, Say } from "../../../core/words";
import type { Figure } from "../../../element/figure";
import { figureOf } from "../../../element/loop-lab";
import { pairsText } from "../../../element/options";
import type { Player } from "../../../element/player";
import { laneSettings } from "../settings/form";
import { fragmentOf, openLink } from "../share/link";
import { comparisonView } from "./comparison";
import { findingsList } from "./findings";
import { Keeper, type View } from "./keeper";
import { liveSource } from "./live";
import { nameText, type Origin } from "./origin";
import { Overview } from "./overview";
import type { Place } from "./place";
import { type Loaded, type SourcePicker, sourcePicker } from "./source";
import { Trying } from "./trying";

const KEYS = ["loop", "tick", "clamp", "max-steps", "speed", "wall", "ball", "wall-at", "collision", "refresh"];
const LOOPS = "variable,catch-up,unity,godot";
const CONTROLS = "play step scrub playback code share";

const recorded = (frameMs: number[]) =>
  ({ name: "live", source: frameMs.join("\n"), options: { unit: "ms", format: "frame-times" } }) satisfies Origin;

export class CaptureSection {
  readonly element: HTMLElement;
  private readonly t: Say;
  private readonly lab = h("loop-lab", {
    id: "replay",
    scene: "wall",
    loop: LOOPS,
    frames: "16.667",
    measure: "burst",
    controls: CONTROLS,
    paused: true,
    "data-kept": true,
  });
  readonly figure: Figure = figureOf(this.lab);
  private readonly overview: Overview;
  private readonly trying: Trying;
  private readonly picker: SourcePicker;
  private readonly keeper: Keeper;
  private readonly heading = h("div");
  private readonly comparison = h("div");
  private readonly findings = h("div", { class: "findings" });
  private readonly results: HTMLElement;
  private readonly replay = h("div", { class: "workbench", hidden: true });
  private studied: Loaded | undefined;
  /** The capture to compare with. While it is the one on show, the next is awaited. */
  private before: Loaded | undefined;
  /** The frame that the replay is aimed at, or the stretch that it covers. */
  private place: Place = 0;
  /** The visitor chose the place on the chart, so advice is tried on those frames and not on its own. */
  private isPicked = false;
  /** How the tab's kept capture is to be shown, once it has been read. */
  private reopened: { origin: Origin; view: View | undefined } | undefined;
  /** The settings behind what is on show, so that a seek does not redo the diagnosis. Undefined while there is no replay. */
  private shownFor: { aim: number; settings: string } | undefined;
  /** Settles when the latest diagnosis is on the page. */
  private written: Promise<void> | undefined;

  constructor(language: Language) {
    const { t } = language;
    this.t = t;
    this.overview = new Overview(t, (place) => {
      this.isPicked = true;
      this.goTo(place);
    });
    this.trying = new Trying(this.figure, t);
    const live = liveSource(t, this.figure, {
      onStart: () => this.makeRoomForLive(),
      onStop: (frameMs) => this.picker.load(recorded(frameMs)),
      onTooShort: () => {
        this.picker.forget(t("That was under a second, so it was not kept."));
        this.show();
      },
    });
    this.keeper = new Keeper(t, {
      view: () => this.shownFor && this.view,
      recording: () => {
        const [frameMs, { before }] = [live.soFar(), this];
        const view = frameMs && this.view;
        const fresh = { place: undefined, isPicked: false, isAwaiting: false };
        return frameMs && view && { origin: recorded(frameMs), before, view: { ...view, ...fresh } };
      },
    });
    this.picker = sourcePicker(language, live.toggle, (loaded, { before, isReread }) => {
      live.abandon();
      return this.take(loaded, before, isReread);
    });
    const settings = laneSettings(this.figure, t, KEYS, (order) => this.trying.followLanes(order));
    this.figure.listeners.add(settings).add({
      sync: (player) => {
        this.follow(player);
        this.keeper.keepViewSoon();
      },
    });
    this.replay.append(h("div", { class: "pinned" }, this.trying.element, this.lab), settings.element);
    const parts = [
      this.heading,
      this.keeper.notice,
      this.overview.opening,
      this.findings,
      this.comparison,
      this.overview.element,
      this.picker.choices,
    ];
    this.results = h("div", { hidden: true }, ...parts);
    this.element = h("div", {}, this.picker.element, live.panel, this.results, this.replay);
  }

  /** Puts back what the tab has kept. */
  async reopen(): Promise<void> {
    const { origin, before, view, loss } = this.keeper.recall();
    if (origin) {
      this.reopened = { origin, view };
      await this.picker.load(origin, before);
    }
    // The browser has tried to restore the place already, while the page was still too short.
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (loss) this.picker.forget(loss);
    else if (view && this.studied?.origin === origin && arrival?.type !== "navigate") scrollTo(0, view.scrollY);
  }

  private get view(): View | undefined {
    const { figure, place, isPicked } = this;
    if (!figure.player) return undefined;
    const [link, isAwaiting] = [fragmentOf(figure, figure.player), this.before === this.studied];
    return { place, isPicked, isAwaiting, link, tried: this.trying.tried, scrollY };
  }

  private close(): void {
    this.trying.undoAll();
    this.hold(undefined, undefined);
    this.picker.forget();
    this.show();
    this.picker.element.querySelector("button")?.focus();
  }

  private makeRoomForLive(): void {
    this.picker.forget();
    this.shownFor = undefined;
    this.trying.undoAll();
    this.lab.setAttribute("controls", "none");
    [this.results.hidden, this.replay.hidden] = [true, false];
  }

  /** Holds these two captures and has the tab keep them, and frees any other that was held. */
  private hold(studied: Loaded | undefined, before: Loaded | undefined, view?: View): void {
    for (const old of new Set([this.studied, this.before])) if (old !== studied && old !== before) old?.free();
    [this.studied, this.before] = [studied, before];
    const held = [...new Set([studied, before])].filter((each) => each !== undefined);
    this.keeper.keepCaptures(held, view);
  }

  private async take(loaded: Loaded, earlier: Loaded | undefined, isReread: boolean): Promise<void> {
    const reopened = this.reopened?.origin === loaded.origin ? this.reopened : undefined;
    const view = reopened?.view;
    this.reopened = undefined;
    const isAwaited = view?.isAwaiting ?? (isReread && this.before !== undefined && this.before === this.studied);
    this.hold(loaded, earlier ?? (isAwaited ? loaded : this.before), view);
    this.place = view?.place ?? loaded.ask((core) => core.worst_frames())[0] ?? 0;
    this.isPicked = view?.isPicked ?? false;
    await this.show(view);
    if (!reopened && !isReread) this.results.scrollIntoView({ block: "start" });
  }

  /** Without a `view` to go back to, it forgets the settings that were for the last capture. */
  private async show(view?: View): Promise<void> {
    const { t, studied } = this;
    this.shownFor = undefined;
    this.results.hidden = !studied;
    this.replay.hidden = !studied || studied.about.sampled;
    if (!studied) return;
    const onlyFrames = t(
      "The file was too large for this tab to keep, so only its frames were kept. To read it in another way, or to have its notes in another language, load it again.",
    );
    const notes = [...studied.about.warnings, ...(studied.origin.source instanceof SavedCapture ? [onlyFrames] : [])];
    const close = button(t("Close this capture"), () => this.close());
    this.heading.replaceChildren(
      h("div", { class: "capture-name" }, h("h2", {}, nameText(studied.origin.name, t)), close),
      h("ul", { class: "help" }, ...notes.map((note) => h("li", {}, note))),
    );
    this.findings.replaceChildren();
    this.showComparison();
    this.overview.show(studied);
    this.lab.setAttribute("controls", CONTROLS);
    await this.figure.started;
    const { player } = this.figure;
    if (this.studied !== studied || !player) return;
    if (view && !openLink(this.figure, view.link)) {
      this.trying.tried = view.tried;
    } else {
      this.trying.undoAll();
      const refresh = studied.ask((core) => core.refresh_hz()) ?? "default";
      this.figure.change((stepper) => stepper.edit(`refresh=${refresh}`));
    }
    this.shownFor = { aim: Number.NaN, settings: "" };
    this.follow(player);
    await this.written;
  }

  private showComparison(): void {
    const { t, before, studied } = this;
    const setBefore = (next: Loaded | undefined) => () => {
      this.hold(this.studied, next);
      this.keeper.keepView();
      this.showComparison();
      this.comparison.querySelector("button")?.focus();
      if (next) this.picker.choose();
    };
    const row = (...parts: (string | HTMLElement)[]) => h("p", { class: "buttons" }, ...parts);
    // A comparison is what was asked for, so it goes first.
    if (before && before !== studied) this.overview.opening.before(this.comparison);
    else this.findings.after(this.comparison);
    this.overview.setComparing(before !== undefined && before !== studied);
    const stop = button(t("Stop comparing"), setBefore(undefined));
    if (!before || !studied) {
      this.comparison.replaceChildren(row(button(t("Compare with another capture"), setBefore(studied))));
    } else if (before === studied) {
      this.comparison.replaceChildren(
        row(t("This is the one before. Now load the one after, in any of the ways above."), stop),
      );
    } else {
      const swap = button(t("Swap"), () => this.picker.load(before.origin, studied.origin));
      this.comparison.replaceChildren(...comparisonView(before, studied, [stop, swap], t));
    }
  }

  private goTo(wanted: Place): void {
    const { studied, figure, shownFor } = this;
    if (!studied || !figure.player || !shownFor) return;
    const { frameMs } = studied;
    const within = (frame: number) => Math.max(0, Math.min(frameMs.length - 1, Math.floor(frame)));
    if (typeof wanted !== "number") this.place = { from: within(wanted.from), to: within(wanted.to - 1) + 1 };
    else if (!Number.isNaN(wanted)) this.place = within(wanted);
    const { place } = this;
    shownFor.aim = toWallMs(figure.player);
    const replay = studied.ask((core) =>
      typeof place === "number" ? core.replay_aimed_at(place, shownFor.aim) : core.replay_of(place.from, place.to),
    );
    if (!studied.about.sampled) this.overview.showReplay(replay, typeof place === "number" ? place : undefined);
    figure.change((stepper) => {
      stepper.edit(replay.pair);
      stepper.pause();
      stepper.show_outcome();
    });
  }

  private follow(player: Player): void {
    const { studied, shownFor } = this;
    if (!studied || !shownFor) return;
    if (toWallMs(player) !== shownFor.aim) {
      this.goTo(this.place);
      return;
    }
    const { frames: _, ...others } = player.read((stepper) => stepper.attributes()).scenario;
    const settings = pairsText(Object.entries(others), this.t);
    if (settings === shownFor.settings) return;
    shownFor.settings = settings;
    this.written = this.writeDiagnosis(studied, player, settings);
  }

  private async writeDiagnosis(studied: Loaded, player: Player, settings: string): Promise<void> {
    const { t } = this;
    const show = (place: Place | undefined, change?: Change) => {
      // Advice names lanes by their numbers, so it is void once the settings have changed.
      if (change && this.shownFor?.settings !== settings) return;
      if (place !== undefined && !(change && this.isPicked)) {
        this.isPicked = false;
        this.goTo(place);
      }
      if (change) this.trying.take(change);
      this.replay.scrollIntoView({ block: "start" });
    };
    const items = await findingsList(
      studied,
      player,
      { settings, presetLoops: LOOPS, toWallMs: toWallMs(player) },
      show,
    );
    if (this.studied !== studied || this.shownFor?.settings !== settings) return;
    const caveat = t(
      "This is a what-if. Frame times cannot tell update cost from render cost, so every loop is given the same frames, although catching up would really have made some of them longer.",
    );
    this.findings.replaceChildren(
      h("h3", {}, t("Diagnosis")),
      h("ul", {}, ...items),
      ...(studied.about.sampled ? [] : [h("p", { class: "help" }, caveat)]),
    );
  }
}

/** How long the first lane's ball takes to reach the wall. */
function toWallMs(player: Player): number {
  const amount = (key: string) => player.values(key, 0)[0]?.amount ?? 0;
  return (1000 * (amount("wall-at") - amount("ball") / 2)) / amount("speed");
}
