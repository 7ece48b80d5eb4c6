// A stepper on a canvas: plays it while it is in view, and tells the controls when to look again.
import type { Report } from "../api";
import { tables } from "../core/tables";
import type { Setting } from "../core/types";
import { call, hasCrashed, isRefusal, Renderer, type Stepper, unlessCrashed } from "../core/wasm";
import type { Language } from "../core/words";
import { type Animated, startAnimating, stopAnimating } from "./driver";

/** HTML is costly to lay out, and a number that changes faster than this cannot be read. */
const TICK_EVERY_MS = 100;
/** At the live end of an endless run the scrubber stands still, and only its clock moves. */
const TICK_AT_LIVE_END_MS = 300;

export interface Transport {
  playing: boolean;
  seeking: boolean;
  playhead: number;
  from: number;
  to: number;
  speed: number;
  ended: boolean;
  strained: boolean;
}

export interface Listener {
  /** The settings have changed, or the playhead has jumped. */
  sync?(player: Player): void;
  /** The playhead has moved. */
  tick?(player: Player): void;
}

export class Player implements Animated {
  readonly listeners = new Set<Listener>();
  transport!: Transport;
  laneNames: string[] = [];
  panels: string[] = [];
  width = 0;
  palette = "";
  private settings: Setting[][] = [];
  private changesPassed = 0;
  private lastTick = 0;
  private visible = false;
  private canvasVisible = false;
  private readonly renderer: Renderer;

  constructor(
    private stepper: Stepper,
    private readonly canvas: HTMLCanvasElement,
    public language: Language,
  ) {
    this.renderer = call(() => new Renderer(canvas, ""));
  }

  /** Asks the stepper something. */
  read<T>(question: (stepper: Stepper) => T): T {
    return call(() => question(this.stepper), this.language);
  }

  /** Changes the run and shows the result. Returns why it was refused, or "" if it was not. */
  change(action: (stepper: Stepper) => unknown): string {
    try {
      unlessCrashed(() => {
        this.read(action);
        this.sync();
      });
      return "";
    } catch (error) {
      if (isRefusal(error)) return error.message;
      throw error;
    }
  }

  /** Swaps in another run, unless making it is refused. */
  open(make: () => Stepper): string {
    return this.change((old) => {
      this.stepper = make();
      old.free();
    });
  }

  report(): Report {
    return JSON.parse(call(() => this.stepper.report()));
  }

  /** A key's value in one lane, or in each. */
  values(name: string, lane?: number): Setting[] {
    const place = tables.keys.findIndex((key) => key.name === name);
    const only = tables.keys[place]?.shared ? 0 : lane;
    return this.settings.flatMap((settings, i) => (only === undefined || only === i ? (settings[place] ?? []) : []));
  }

  /** With only its controls in view, a figure plays on but is not drawn. */
  setVisible(visible: boolean, canvasVisible: boolean): void {
    if (visible !== this.visible) this.read((stepper) => stepper.restart_clock());
    this.visible = visible;
    this.canvasVisible = canvasVisible;
    // Off screen, the canvas gives its memory back.
    if (!visible) this.canvas.width = 0;
    this.schedule();
    this.draw();
  }

  restyle(width: number, palette: string): void {
    this.width = width;
    this.palette = palette;
    this.read(() => this.renderer.set_palette(palette));
    this.schedule();
    this.draw();
  }

  onFrame(timestamp: number): boolean {
    const wantsMore = this.read((stepper) => stepper.advance(timestamp));
    this.draw();
    const { playhead, to, speed } = this.transport;
    if (
      !wantsMore ||
      timestamp - this.lastTick >= (playhead === to && speed >= 1 ? TICK_AT_LIVE_END_MS : TICK_EVERY_MS)
    ) {
      this.lastTick = timestamp;
      this.tick();
    }
    return wantsMore;
  }

  draw(): void {
    if (!this.canvasVisible || this.width <= 0) return;
    // While a long seek is worked through, the lanes are not at one time: keep the last picture.
    this.read((stepper) => stepper.is_seeking() || this.renderer.draw(stepper, this.width, devicePixelRatio));
  }

  /** For a change that moved only the playhead. */
  tick(): void {
    if (this.readTransport()) this.sync();
    else for (const listener of this.listeners) listener.tick?.(this);
  }

  sync(): void {
    this.readTransport();
    this.settings = JSON.parse(this.read((stepper) => stepper.settings()));
    this.panels = /panels=(\S*)/.exec(this.read((stepper) => stepper.view()))?.[1]?.split(",") ?? [];
    this.laneNames = JSON.parse(this.read((stepper) => stepper.lane_names()));
    for (const listener of this.listeners) {
      listener.sync?.(this);
      listener.tick?.(this);
    }
    this.schedule();
    this.draw();
  }

  /** Frees all but the plan and the playhead, which the stepper that it returns still holds. */
  dispose(): Stepper {
    stopAnimating(this);
    this.listeners.clear();
    if (!hasCrashed()) {
      this.read((stepper) => stepper.release());
      this.renderer.free();
    }
    return this.stepper;
  }

  /** Returns whether the playhead has passed a change made in mid-run. */
  private readTransport(): boolean {
    return this.read((stepper) => {
      const [from = 0, to = 0, speed = 1, ended, strained, passed = 0] = stepper.transport();
      const [playing, seeking, playhead] = [stepper.is_playing(), stepper.is_seeking(), stepper.playhead()];
      this.transport = { playing, seeking, playhead, from, to, speed, ended: ended === 1, strained: strained === 1 };
      const before = this.changesPassed;
      this.changesPassed = passed;
      return passed !== before;
    });
  }

  private schedule(): void {
    const moving = this.read((stepper) => stepper.is_playing() || stepper.is_seeking());
    if (moving && this.visible && this.width > 0) startAnimating(this);
    else stopAnimating(this);
  }
}
