// One figure's HTML and its player, kept in step with its options.
import { LoadError } from "../core/compile";
import { call, crashListeners, hasCrashed, isRefusal, resemblesKey, Stepper, scenarioError } from "../core/wasm";
import { ENGLISH, type Language, type Say } from "../core/words";
import { button, h, setText } from "../dom";
import { codePanel } from "./code";
import { buildControls } from "./controls";
import { type Options, type Pair, pairsText, readPlayback } from "./options";
import type { Host, Part } from "./part";
import { type Listener, Player } from "./player";
import { readoutsPanel } from "./readouts";
import { Sheet } from "./sheet";
import { paletteOf } from "./styles";
import { watchSurroundings } from "./watch";

const HTML_PANELS: Record<string, (host: Host, lanes: number) => Part> = { code: codePanel, readouts: readoutsPanel };
const THEMES = ["auto", "light", "dark"];
/** Hosts such as mdBook turn the page on these. Inside a figure they belong to its controls. */
const OWN_KEYS = /^(Arrow|Page|Home$|End$|Enter$|.$)/;

export interface Request {
  options: Options;
  language: Language;
  paused: boolean;
  /** Attributes that are not known, in case one is a misspelt key. */
  strays: Pair[];
}

export class Figure implements Host {
  player: Player | undefined;
  playback: number | undefined;
  /** For the page around the figure. They outlast any one player. */
  readonly listeners = new Set<Listener>();
  private language = ENGLISH;
  private readonly sheet = new Sheet(this);
  private readonly panels = h("div", { class: "panels" }, this.sheet.element);
  private readonly controls = h("fieldset", { disabled: true, part: "controls" });
  private readonly notice = h("p", { class: "message", role: "status" });
  private readonly alert = h("p", { class: "message", role: "alert", part: "error" });
  readonly frame = h(
    "div",
    { class: "frame", part: "frame", role: "figure" },
    this.panels,
    this.controls,
    this.notice,
    this.alert,
  );
  private parts: Part[] = [];
  private readonly htmlPanels = new Map<string, Part>();
  /** What has been put into effect, so that an attribute changes only its own part of the figure. */
  private applied: Partial<Record<"parts" | "scenario" | "view" | "playback" | "paused", unknown>> = {};
  private watching: AbortController | undefined;
  private suspended: Stepper | undefined;

  constructor(private readonly events: { onError(message: string): void; onRetry(): void }) {
    for (const type of ["keydown", "keyup", "keypress"] as const) {
      this.frame.addEventListener(type, (event) => {
        if (OWN_KEYS.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) event.stopPropagation();
      });
    }
    for (const type of ["pointerdown", "pointermove", "keydown"] as const) {
      this.sheet.canvas.addEventListener(type, (event) => {
        for (const part of this.parts) if (this.player) part.onStage?.(event, this.player);
      });
    }
    for (const type of ["pointerdown", "focusin"]) this.frame.addEventListener(type, () => this.sheet.onTouched());
  }

  get t(): Say {
    return this.language.t;
  }

  change(action: (stepper: Stepper) => unknown): void {
    this.notify("");
    const refusal = this.player?.change(action) ?? "";
    if (!hasCrashed()) this.showError(refusal);
  }

  notify(message: string): void {
    setText(this.notice, message);
  }

  /** Lays the figure out at its final height. Needs no wasm. */
  prepare({ options, language }: Request): void {
    this.language = language;
    this.frame.lang = language.tag;
    this.frame.setAttribute("aria-label", options.title ? this.t(options.title) : this.t("Game loop figure"));
    this.frame.dataset.theme = THEMES.includes(options.theme) ? options.theme : "auto";
    const layout = [options.controls, language.tag].join("|");
    if (layout !== this.applied.parts) this.htmlPanels.clear();
    if (!this.player) this.showPanels(options.panels, options.scene, options.lanes);
    if (layout !== this.applied.parts) {
      const { world, viewing } = buildControls(options.controls, options.lanes, this);
      const row = (name: string, parts: Part[]) =>
        h("div", { class: `row ${name}` }, ...parts.map((part) => part.element));
      this.controls.replaceChildren(row("world", world), row("viewing", viewing));
      this.parts = [...world, ...viewing];
      this.applied.parts = layout;
    }
    if (!THEMES.includes(options.theme)) {
      throw scenarioError(this.t('theme: "{0}" is unknown. Use auto, light or dark.', options.theme.slice(0, 60)));
    }
  }

  /** Starts the run, or brings it in line with `request`. If that is refused, the last good run goes on. */
  run(request: Request): void {
    const { options, language, paused } = request;
    const misspelt = request.strays.filter(([name]) => call(() => resemblesKey(name)));
    const scenario = pairsText([...options.scenario, ...misspelt], this.t);
    const view = pairsText(options.view, this.t);
    const playback = readPlayback(options.playback, this.t);
    const changed = (name: keyof Figure["applied"], value: unknown) => this.applied[name] !== value;
    const isNew = !this.player && !this.suspended;
    const player = this.player ?? this.createPlayer(scenario);
    player.language = language;
    if (changed("playback", options.playback)) this.playback = playback;
    try {
      player.read((stepper) => {
        stepper.set_speed(this.playback);
        if (changed("view", view)) stepper.set_view(view);
        this.applied.view = view;
        if (changed("scenario", scenario)) stepper.replace(scenario);
        if (isNew && matchMedia("(prefers-reduced-motion: reduce)").matches) stepper.show_outcome();
        else if (changed("paused", paused)) paused ? stepper.pause() : stepper.play();
      });
      Object.assign(this.applied, { scenario, playback: options.playback, paused });
      this.showError("");
    } finally {
      if (this.player && !isNew) this.restyle();
      this.player?.sync();
    }
  }

  /** Swaps in another run. Returns why that was refused, or "" if it was not. */
  open(make: () => Stepper): string {
    return (this.player?.open(make) || this.player?.change((stepper) => stepper.set_speed(this.playback))) ?? "";
  }

  /** Shows why the figure cannot do as asked. */
  fail(error: unknown): void {
    if (error instanceof LoadError) {
      this.showError(error.explain(this.t));
      if (!hasCrashed()) this.alert.append(button(this.t("Try again"), this.events.onRetry));
    } else {
      if (!isRefusal(error)) console.error(error);
      this.showError(error instanceof Error ? error.message : String(error));
    }
  }

  /** Frees the player, keeping enough to go on from the same frame if the element is put back. */
  suspend(): void {
    this.watching?.abort();
    crashListeners.delete(this.onCrash);
    this.suspended = this.player?.dispose() ?? this.suspended;
    this.player = undefined;
    this.controls.disabled = true;
  }

  private readonly onCrash = (error: LoadError): void => {
    this.suspend();
    this.fail(error);
  };

  private createPlayer(scenario: string): Player {
    const stepper = this.suspended ?? call(() => new Stepper(scenario), this.language);
    if (this.suspended) call(() => stepper.rebuild());
    else this.applied.scenario = scenario;
    const player = new Player(stepper, this.sheet.canvas, this.language);
    const everyone = (): Listener[] => [this.sheet, ...this.htmlPanels.values(), ...this.parts, ...this.listeners];
    player.listeners.add({
      sync: () => {
        this.showPanels(player.panels, player.values("scene")[0]?.text ?? "", player.laneNames.length);
        for (const listener of everyone()) listener.sync?.(player);
      },
      tick: () => {
        for (const listener of everyone()) listener.tick?.(player);
      },
    });
    this.player = player;
    this.suspended = undefined;
    this.controls.disabled = false;
    this.frame.classList.add("started");
    this.watching = new AbortController();
    const surroundings = {
      onVisible: (visible: boolean, canvasVisible: boolean) => player.setVisible(visible, canvasVisible),
      onRestyle: () => this.restyle(),
    };
    watchSurroundings(this.frame, this.sheet.element, surroundings, this.watching.signal);
    crashListeners.add(this.onCrash);
    return player;
  }

  private showPanels(panels: string[], scene: string, lanes: number): void {
    this.sheet.reserve(panels, scene, lanes);
    for (const [name, build] of Object.entries(HTML_PANELS)) {
      if (!panels.includes(name)) this.htmlPanels.delete(name);
      else if (!this.htmlPanels.has(name)) this.htmlPanels.set(name, build(this, lanes));
    }
    // Only what differs is touched: moving an element would take the focus from it.
    const wanted = [this.sheet, ...this.htmlPanels.values()].map((part) => part.element);
    for (const child of [...this.panels.children]) if (!wanted.includes(child as HTMLElement)) child.remove();
    this.panels.append(...wanted.filter((element) => !element.parentNode));
  }

  private restyle(): void {
    this.player?.restyle(this.sheet.element.clientWidth, paletteOf(this.frame));
  }

  private showError(message: string): void {
    const isNews = message !== "" && this.alert.firstChild?.textContent !== message;
    if (message || this.alert.firstChild) this.alert.replaceChildren(...(message ? [message] : []));
    if (isNews) this.events.onError(message);
  }
}
