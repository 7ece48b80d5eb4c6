// One figure's HTML, and the player that it shows.
import { isLoadError } from "../core/compile";
import { button, h, setText } from "../core/dom";
import { type Core, hasCrashed, isRefusal, type Stepper, scenarioError } from "../core/wasm";
import { ENGLISH, type Language, type Say } from "../core/words";
import { CanvasPanel } from "./canvas-panel";
import { codePanel } from "./code";
import { buildControls } from "./controls";
import { isUsed } from "./keys";
import type { Options, Pair } from "./options";
import type { Host, Part } from "./part";
import { type Listener, Player } from "./player";
import { progressPanel } from "./progress";
import { readoutsPanel } from "./readouts";
import { type Repeat, repeater } from "./repeat";
import { magnificationOf, scaleOf } from "./scale";
import { paletteOf } from "./styles";
import { watchSurroundings } from "./watch";

const HTML_PANELS: Record<string, (host: Host, lanes: number) => Part> = { code: codePanel, readouts: readoutsPanel };
const THEMES = ["auto", "light", "dark"];

/** The place of the author's children with one tag. They stay the host's own, with its styles and its highlighting. */
const seat = (tag: string, part: string) => h("div", { class: tag, part, hidden: true }, h("slot", { name: tag }));

export interface FigureEvents {
  onError(message: string): void;
  onRetry(): void;
  /** Reads the attributes again at once. */
  onRevise(): void;
}

export class Figure implements Host {
  playback: number | undefined;
  listing = "";
  controls: string[] = [];
  repeat: Repeat | undefined;
  /** Attributes that a cue in the prose has put over the element's own. */
  cued: Pair[] = [];
  /** Says what is wrong with the author's tags, if anything. */
  checkDirection: (() => void) | undefined;
  /** The tag's attributes that are neither a figure's nor HTML's. */
  strays: string[] = [];
  /** The run is about to be replaced whole. */
  beforeReplace: (() => void) | undefined;
  readonly seats = { notes: seat("loop-note", "notes"), listing: seat("loop-code", "listing") };
  #onStarted = () => {};
  /** Unlike the element's `ready`, this waits through any failures for the first run. */
  readonly started = new Promise<void>((resolve) => (this.#onStarted = resolve));
  /** The run that the attributes ask for. */
  start = { scenario: "", labels: "" };
  /** For the page around the figure. They outlast any one player. */
  readonly listeners = new Set<Listener>();
  #language = ENGLISH;
  readonly #canvasPanel = new CanvasPanel(this);
  readonly #progress = progressPanel(this);
  readonly #panels = h("div", { class: "panels" }, this.#canvasPanel.element);
  readonly #controls = h("fieldset", { disabled: true, part: "controls" });
  readonly #notice = h("p", { class: "message notice", role: "status" });
  readonly #alert = h("p", { class: "message", role: "alert", part: "error" });
  readonly frame = h(
    "div",
    { class: "frame", part: "frame", role: "figure" },
    this.seats.notes,
    this.#panels,
    this.seats.listing,
    this.#controls,
    this.#notice,
    this.#alert,
  );
  readonly #repeater = repeater(this.frame, () => this.repeat);
  #parts: Part[] = [];
  readonly #htmlPanels = new Map<string, Part>();
  /** What the controls were built for. */
  #builtFor = "";
  private live: { player: Player; watching: AbortController } | undefined;

  constructor(readonly events: FigureEvents) {
    for (const type of ["keydown", "keyup", "keypress"] as const) {
      this.frame.addEventListener(type, (event) => isUsed(event) && event.stopPropagation());
    }
    for (const type of ["pointerdown", "pointermove", "pointerup"] as const) {
      this.#canvasPanel.canvas.addEventListener(type, (event) => {
        for (const part of this.#parts) if (this.player) part.onStage?.(event, this.player);
      });
    }
    const tellParts = (tell: (part: Part) => void) => this.player && this.#parts.forEach(tell);
    // A game's keys come before the canvas's own.
    this.frame.addEventListener("keydown", (event) => tellParts((part) => part.onKey?.(event)), true);
    this.frame.addEventListener("keyup", (event) => tellParts((part) => part.onKeyUp?.(event)));
    this.frame.addEventListener("focusout", ({ relatedTarget }) => {
      if (!this.frame.contains(relatedTarget as Node)) tellParts((part) => part.onKeyUp?.());
    });
    // A control that was worked with the pointer would keep the game's keys for itself.
    let isPointing = false;
    for (const type of ["pointerdown", "keydown"])
      this.#controls.addEventListener(type, () => (isPointing = type === "pointerdown"));
    const refocus = () => this.#parts.some((part) => part.onKey) && this.focus();
    this.#controls.addEventListener("change", () => isPointing && refocus());
    this.#controls.addEventListener("click", ({ detail, target }) => {
      if (detail > 0 && target instanceof HTMLButtonElement) refocus();
    });
    for (const type of ["pointerdown", "focusin"])
      this.frame.addEventListener(type, () => this.#canvasPanel.onTouched());
  }

  get t(): Say {
    return this.#language.t;
  }

  get player(): Player | undefined {
    return this.live?.player;
  }

  change(action: (stepper: Stepper) => unknown): void {
    const refusal = this.player?.attempt(action) ?? "";
    if (!hasCrashed()) this.showError(refusal);
  }

  reset(): void {
    this.beforeReplace?.();
    if (this.cued.length > 0) this.revise([]);
    this.change((stepper) => this.restart(stepper));
  }

  /** Plays the run that the attributes ask for. Names that the reader's lanes had would be on other loops. */
  restart(stepper: Stepper): void {
    stepper.reset(this.start.scenario);
    stepper.set_labels(this.start.labels);
  }

  /** Reads the attributes again, with `cued` over them. Returns whether they were accepted. */
  revise(cued: Pair[]): boolean {
    const before = this.cued;
    this.cued = cued;
    this.events.onRevise();
    if (this.#alert.firstChild) this.cued = before;
    return !this.#alert.firstChild;
  }

  /** Gives the author's notes and listings their places. */
  seat(children: Element[]): void {
    for (const place of Object.values(this.seats)) {
      const own = children.filter((child) => child.localName === place.className);
      for (const child of own) child.setAttribute("slot", place.className);
      place.hidden = own.length === 0;
    }
  }

  /** Brings the keys to the picture. */
  focus(): void {
    this.#canvasPanel.canvas.focus({ preventScroll: true });
  }

  /** Lays the figure out at its final height. Needs no wasm. */
  prepare(options: Options, language: Language): void {
    this.#language = language;
    if (this.player) this.player.language = language;
    this.frame.lang = language.tag;
    const title = options.title ? this.t(options.title) : this.t("Game loop figure");
    this.frame.setAttribute("aria-label", title);
    // A description takes its place when there is a picture, which a download or a long seek can delay.
    if (!this.player) this.#canvasPanel.canvas.setAttribute("aria-label", title);
    this.frame.dataset.theme = THEMES.includes(options.theme) ? options.theme : "auto";
    const layout = [options.controls, language.tag, options.pressLabel].join("|");
    if (layout !== this.#builtFor) this.#htmlPanels.clear();
    if (!this.player) this.#showPanels(options.panels, options.scene, options.lanes);
    if (layout !== this.#builtFor) {
      // A link may have brought more lanes than the attributes tell of.
      const lanes = Math.max(options.lanes, this.player?.snapshot.lanes.length ?? 0);
      const rows = Object.entries(buildControls({ ...options, lanes }, this));
      this.controls = options.controls;
      const row = ([name, parts]: [string, Part[]]) =>
        h("div", { class: `row ${name}` }, ...parts.map((part) => part.element));
      this.#controls.replaceChildren(...rows.map(row));
      this.#parts = rows.flatMap(([, parts]) => parts);
      this.#builtFor = layout;
    }
    if (!THEMES.includes(options.theme)) {
      throw scenarioError(this.t('theme: "{0}" is unknown. Use auto, light or dark.', options.theme.slice(0, 60)));
    }
  }

  /** Shows a run. */
  attach(stepper: Stepper, core: Core): void {
    const [player, watching] = [
      new Player(stepper, core, this.#canvasPanel.canvas, this.#language),
      new AbortController(),
    ];
    const everyone = (): Listener[] => [
      this.#canvasPanel,
      this.#progress,
      ...this.#htmlPanels.values(),
      ...this.#parts,
      ...this.listeners,
    ];
    player.listeners.add({
      changed: () => {
        for (const listener of this.listeners) listener.changed?.();
      },
      sync: ({ snapshot }) => {
        this.#showPanels(snapshot.panels, snapshot.scene, snapshot.lanes.length);
        player.insetPlace = this.#htmlPanels.get("code")?.inset;
        for (const listener of everyone()) listener.sync?.(player);
        player.codeReady?.catch((error) => this.fail(error));
      },
      tick: ({ transport, isSeekLong }) => {
        // An open code panel tells of an incident itself, above the picture and the line.
        setText(this.#notice, (!this.#htmlPanels.has("code") && transport.incident) || (transport.notice ?? ""));
        this.#panels.classList.toggle("seeking", isSeekLong);
        for (const listener of everyone()) listener.tick?.(player);
      },
      draw: () => {
        for (const listener of this.listeners) listener.draw?.(player);
      },
    });
    player.listeners.add(this.#repeater);
    this.live = { player, watching };
    this.#controls.disabled = false;
    this.frame.classList.add("started");
    const surroundings = {
      onVisible: (visible: boolean, canvasVisible: boolean) => player.setVisible(visible, canvasVisible),
      onRestyle: () => this.#restyle(),
    };
    watchSurroundings(this.frame, this.#canvasPanel.element, surroundings, watching.signal);
    player.sync();
    this.#onStarted();
  }

  /** Frees the player, and returns enough of its run to go on from the same frame. */
  detach(): Stepper | undefined {
    const { live } = this;
    this.live = undefined;
    this.#controls.disabled = true;
    this.#repeater.cancel();
    live?.watching.abort();
    return live?.player.dispose();
  }

  /** After a change to the attributes. */
  refresh(): void {
    this.player?.sync();
    this.#restyle();
  }

  /** Swaps in another run. Returns why that was refused, or "" if it was not. */
  open(make: () => Stepper): string {
    return (this.player?.open(make) || this.player?.attempt((stepper) => stepper.set_speed(this.playback))) ?? "";
  }

  /** After a download has failed. */
  readonly retry = (): void => {
    this.player?.retry();
    this.events.onRetry();
  };

  /** Shows why the figure cannot do as asked. */
  fail(error: unknown): void {
    if (isLoadError(error)) {
      this.showError(error.explain(this.t));
      if (!hasCrashed()) this.#alert.append(button(this.t("Try again"), this.retry));
    } else {
      if (!isRefusal(error)) console.error(error);
      this.showError(error instanceof Error ? error.message : String(error));
    }
  }

  #showPanels(panels: string[], scene: string, lanes: number): void {
    this.#canvasPanel.reserve(panels, scene, lanes);
    this.frame.classList.toggle("explained", panels.includes("timeline"));
    for (const [name, build] of Object.entries(HTML_PANELS)) {
      if (!panels.includes(name)) this.#htmlPanels.delete(name);
      else if (!this.#htmlPanels.has(name)) this.#htmlPanels.set(name, build(this, lanes));
    }
    // Only what differs is touched: moving an element would take the focus from it.
    const wanted = [this.#canvasPanel, this.#progress, ...this.#htmlPanels.values()].map((part) => part.element);
    for (const child of [...this.#panels.children]) if (!wanted.includes(child as HTMLElement)) child.remove();
    this.#panels.append(...wanted.filter((element) => !element.parentNode));
  }

  #restyle(): void {
    const [{ element }, scale] = [this.#canvasPanel, scaleOf(this.frame)];
    this.player?.restyle(element.clientWidth / scale, scale * magnificationOf(element), paletteOf(this.frame));
  }

  showError(message: string): void {
    const isNews = message !== "" && this.#alert.firstChild?.textContent !== message;
    if (message || this.#alert.firstChild) this.#alert.replaceChildren(...(message ? [message] : []));
    if (isNews) this.events.onError(message);
  }
}
