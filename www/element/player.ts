// A stepper on a canvas: plays it while it is in view, and tells the controls when to look again.

import { lacking } from "../core/compile";
import { h } from "../core/dom";
import { tables } from "../core/tables";
import {
  type Core,
  call,
  hasCrashed,
  isRefusal,
  type Renderer,
  type Setting,
  type Snapshot,
  type Stepper,
  type Transport,
  unlessCrashed,
} from "../core/wasm";
import type { Language } from "../core/words";
import type { Report } from "../types";
import type { CodeRunner } from "./code-runner";
import { type Animated, startAnimating, stopAnimating } from "./driver";

/** HTML is costly to lay out, and a number that changes faster than this cannot be read. */
const TICK_EVERY_MS = 100;
/** At the live end of an endless run the scrubber stands still, and only its clock moves. */
const TICK_AT_LIVE_END_MS = 300;

/** A change may hold the page this long, so that scrubbing shows each position. */
const SEEK_AT_ONCE_MS = 16;
/** Until then the last picture stays. */
const LONG_SEEK_MS = 250;

export interface Listener {
  /** The settings have changed, or the playhead has jumped. */
  sync?(player: Player): void;
  /** Someone has acted on the run. A `sync` follows. */
  changed?(): void;
  /** The playhead has moved. */
  tick?(player: Player): void;
  /** It is being drawn, which in play is far more often. */
  draw?(player: Player): void;
}

export class Player implements Animated {
  readonly listeners = new Set<Listener>();
  transport: Transport;
  snapshot: Snapshot;
  /** A seek has gone on for long enough to need explaining. */
  isSeekLong = false;
  /** In the picture's own px, of which each takes `#size` on the screen. */
  width = 0;
  #size = 1;
  palette = "";
  /** In a narrow figure the stage is too far from the code, so the code's lane is drawn again here. */
  insetPlace: HTMLElement | undefined;
  /** What the snapshot was taken of. */
  private snapped: { stepper: Stepper; revision: number; language: Language };
  /** With code to run: resolves once its lanes have their first calls, or rejects if the engine did not arrive. */
  codeReady: Promise<void> | undefined;
  #codeRunner: CodeRunner | undefined;
  #isDisposed = false;
  #lastTick = 0;
  #seekingSince: number | undefined;
  #visible = false;
  #canvasVisible = false;
  readonly #renderer: Renderer;
  #inset: { canvas: HTMLCanvasElement; renderer: Renderer } | undefined;

  constructor(
    private stepper: Stepper,
    private readonly core: Core,
    private readonly canvas: HTMLCanvasElement,
    public language: Language,
  ) {
    this.#renderer = call(() => new core.Renderer(canvas, ""));
    this.transport = this.read(() => stepper.transport());
    this.snapshot = this.read(() => stepper.snapshot());
    this.snapped = { stepper, revision: this.transport.revision, language };
  }

  /** Asks the stepper something. */
  read<T>(question: (stepper: Stepper) => T, language = this.language): T {
    return call(() => question(this.stepper), language);
  }

  /** Changes the run and shows the result. Throws if that is refused. */
  change(action: (stepper: Stepper) => unknown): void {
    unlessCrashed(() => {
      const start = performance.now();
      this.read(action);
      this.#seekUntil(start + SEEK_AT_ONCE_MS);
      this.#seekingSince = undefined;
      for (const listener of this.listeners) listener.changed?.();
      this.sync();
    });
  }

  /** As `change`, but returns why it was refused, or "" if it was not. */
  attempt(action: (stepper: Stepper) => unknown): string {
    try {
      this.change(action);
      return "";
    } catch (error) {
      if (isRefusal(error)) return error.message;
      throw error;
    }
  }

  /** Swaps in another run, unless making it is refused. */
  open(make: () => Stepper): string {
    return this.attempt((old) => {
      this.stepper = make();
      old.free();
    });
  }

  report(): Report {
    return JSON.parse(call(() => this.stepper.report()));
  }

  /** A key's value in one lane, or in each. */
  values(name: string, lane?: number): Setting[] {
    const { shared, lanes } = this.snapshot;
    if (shared[name]) return [shared[name]];
    return lanes.flatMap(({ settings }, i) => (lane === undefined || lane === i ? (settings[name] ?? []) : []));
  }

  /** With only its controls in view, a figure plays on but is not drawn. On a slide that has yet to appear, it is drawn and waits. */
  setVisible(visible: boolean, canvasVisible: boolean): void {
    if (visible !== this.#visible) this.read((stepper) => stepper.restart_clock());
    this.#visible = visible;
    this.#canvasVisible = canvasVisible;
    // Off screen, the canvas gives its memory back.
    if (!visible && !canvasVisible) this.canvas.width = 0;
    this.#schedule();
    this.draw();
  }

  restyle(width: number, size: number, palette: string): void {
    this.width = width;
    this.#size = size;
    this.palette = palette;
    for (const renderer of [this.#renderer, this.#inset?.renderer]) this.read(() => renderer?.set_palette(palette));
    this.#schedule();
    this.draw();
  }

  onFrame(timestamp: number, deadline: number): boolean {
    const isMoving = this.read((stepper) => stepper.advance(timestamp));
    const isSeeking = this.#seekUntil(deadline);
    const { playhead, to, speed, seeking } = this.transport;
    const tickEvery = playhead === to && speed >= 1 && !isSeeking ? TICK_AT_LIVE_END_MS : TICK_EVERY_MS;
    if (seeking && !isSeeking) {
      this.sync();
    } else {
      this.draw();
      if (!isMoving || timestamp - this.#lastTick >= tickEvery) {
        this.#lastTick = timestamp;
        this.tick();
      }
    }
    return isMoving && (this.#isInView || isSeeking);
  }

  draw(): void {
    const [{ width }, ratio] = [this, devicePixelRatio * this.#size];
    this.#codeRunner?.prefetch();
    if (width <= 0) return;
    for (const listener of this.listeners) listener.draw?.(this);
    this.#placeInset(this.#visible && width < tables.narrow_below ? this.insetPlace : undefined);
    this.read((stepper) => {
      // While a long seek is worked through, the lanes are not at one time: keep the last picture.
      if (stepper.is_seeking()) return;
      if (this.#canvasVisible) this.#renderer.draw(stepper, width, ratio);
      this.#inset?.renderer.draw_code_lane(stepper, width, ratio);
    });
  }

  /** Calls of the visitor's code have arrived, for which a lane may have been waiting. */
  resume(): void {
    if (!this.read((stepper) => stepper.is_seeking())) return;
    if (!this.read((stepper) => stepper.seek_on())) this.sync();
  }

  /** For a change that moved only the playhead. */
  tick(): void {
    if (this.#reread()) this.sync();
    else for (const listener of this.listeners) listener.tick?.(this);
  }

  sync(): void {
    this.#reread();
    if (this.snapshot.has_code) this.codeReady ??= this.#startCode();
    for (const listener of this.listeners) {
      listener.sync?.(this);
      listener.tick?.(this);
    }
    this.#schedule();
    this.draw();
  }

  async #startCode(): Promise<void> {
    const { runCode } = await import("./code-runner").catch(lacking("looplab-code-runner.js"));
    if (this.#isDisposed) return;
    this.#codeRunner ??= runCode(this);
    return this.#codeRunner.start();
  }

  /** After a download has failed. The next `sync` starts the code again. */
  retry(): void {
    this.codeReady = undefined;
    this.#codeRunner?.reset();
  }

  /** Frees all but the plan and the playhead, which the stepper that it returns still holds. */
  dispose(): Stepper {
    stopAnimating(this);
    this.listeners.clear();
    this.#isDisposed = true;
    this.#codeRunner?.stop();
    if (!hasCrashed()) {
      this.read((stepper) => stepper.release());
      this.#renderer.free();
      this.#placeInset(undefined);
    }
    return this.stepper;
  }

  #placeInset(place: HTMLElement | undefined): void {
    if (place === this.#inset?.canvas.parentElement) return;
    this.#inset?.renderer.free();
    this.#inset?.canvas.remove();
    const canvas = place?.appendChild(h("canvas"));
    this.#inset = canvas && { canvas, renderer: call(() => new this.core.Renderer(canvas, this.palette)) };
  }

  /** Returns whether there is more to do. */
  #seekUntil(deadline: number): boolean {
    let isSeeking = this.read((stepper) => stepper.is_seeking());
    // With calls on their way, more slices would only wait for them.
    while (!this.#codeRunner?.prefetch() && isSeeking && performance.now() < deadline)
      isSeeking = this.read((stepper) => stepper.seek_on());
    return isSeeking;
  }

  get #isInView(): boolean {
    return this.#visible && this.width > 0;
  }

  /** Returns whether the snapshot had to be taken again. */
  #reread(): boolean {
    const { stepper, language, snapped } = this;
    this.transport = this.read(() => stepper.transport());
    const { revision, seeking } = this.transport;
    this.#seekingSince = seeking ? (this.#seekingSince ?? performance.now()) : undefined;
    this.isSeekLong =
      this.#seekingSince !== undefined && (this.isSeekLong || performance.now() - this.#seekingSince > LONG_SEEK_MS);
    if (snapped.stepper === stepper && snapped.revision === revision && snapped.language === language) return false;
    this.snapshot = this.read(() => stepper.snapshot());
    this.snapped = { stepper, revision, language };
    return true;
  }

  /** A seek is finished even out of view, because a script may be waiting for it. */
  #schedule(): void {
    const { playing, seeking } = this.transport;
    if (seeking || (playing && this.#isInView)) startAnimating(this);
    else stopAnimating(this);
  }
}
