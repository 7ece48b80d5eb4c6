// The canvas and what floats over it: the poster, the slow-motion badge and a frame's numbers.

import { h, setText } from "../core/dom";
import type { Stepper } from "../core/wasm";
import { speedText } from "./controls/transport";
import { hostIsSlow } from "./driver";
import { canvasHeights } from "./options";
import type { Host, Part } from "./part";
import type { Player } from "./player";
import { pointOf, scaleOf } from "./scale";

/** Frames, then lanes. */
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const DESCRIBE_EVERY_MS = 2000;

export class CanvasPanel implements Part {
  readonly canvas = h("canvas", { role: "img", part: "canvas", width: 0, height: 0 });
  readonly #badge = h("div", { class: "badge", hidden: true });
  readonly #tip = h("div", { class: "tip", hidden: true });
  readonly #announcer = h("div", { class: "unseen", role: "status" });
  readonly #reserved = h("div", { class: "reserved" }, this.canvas, h("slot"));
  readonly element = h("div", { class: "sheet" }, this.#reserved, this.#badge, this.#tip, this.#announcer);
  #describedAt = Number.NEGATIVE_INFINITY;
  #wasPlaying = false;
  #announceOutcome = false;

  constructor(private readonly host: Host) {
    const { canvas } = this;
    const point = (event: PointerEvent) =>
      this.#inspect((stepper, width) => stepper.inspect_at(width, ...pointOf(event)));
    const clear = () => this.#inspect((stepper, width) => stepper.inspect_at(width, -1, -1));
    canvas.addEventListener("pointermove", point);
    canvas.addEventListener("pointerdown", point);
    // A finger leaves as it lifts; its tip stays until the next touch.
    canvas.addEventListener("pointerleave", (event) => event.pointerType === "touch" || clear());
    canvas.addEventListener("blur", clear);
    canvas.addEventListener(
      "focus",
      () => canvas.matches(":focus-visible") && this.#inspect((stepper) => stepper.inspect_next(0, 0)),
    );
    canvas.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (event.key === "Escape") clear();
      const hasFrames = canvas.tabIndex === 0;
      if (!arrow || !hasFrames || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      host.change((stepper) => stepper.pause());
      this.#inspect((stepper) => stepper.inspect_next(...arrow));
      setText(this.#announcer, [...this.#tip.children].map((line) => line.textContent).join(". "));
    });
  }

  reserve(panels: string[], scene: string, lanes: number): void {
    const { wide, narrow } = canvasHeights(panels, scene, lanes);
    this.#reserved.style.setProperty("--_wide", String(wide));
    this.#reserved.style.setProperty("--_narrow", String(narrow));
    this.canvas.hidden = !wide;
    this.#badge.classList.toggle("raised", panels[0] !== "stage");
    // Even with nothing to inspect, a click must bring it the keys: Space may be a press.
    this.canvas.tabIndex = panels.includes("timeline") || panels.includes("pipeline") ? 0 : -1;
  }

  /** Only a figure that the visitor has touched speaks up, so an article does not chatter as it scrolls. */
  onTouched(): void {
    this.#announceOutcome = true;
  }

  tick(player: Player): void {
    const { t } = this.host;
    const { playing, seeking, speed, strained, ended } = player.transport;
    let note = "";
    if (playing && strained) note = t("Heavy run: it plays slower");
    else if (playing && speed < 1) note = t("Slow motion: playback at {0}", speedText(speed));
    else if (playing && hostIsSlow()) note = t("Slow browser: the results are the same");
    if (this.#badge.hidden === Boolean(note)) this.#badge.hidden = !note;
    setText(this.#badge, note);
    if (!this.#tip.hidden) this.#showTip(player);
    if (seeking || (playing && performance.now() - this.#describedAt < DESCRIBE_EVERY_MS)) return;
    this.#describedAt = performance.now();
    const description = player.read((stepper) => stepper.describe());
    this.canvas.setAttribute("aria-label", description);
    if (this.#announceOutcome && !playing && (ended || this.#wasPlaying)) setText(this.#announcer, description);
    this.#wasPlaying = playing;
  }

  #inspect(pick: (stepper: Stepper, width: number) => void): void {
    const { player } = this.host;
    if (!player) return;
    player.read((stepper) => pick(stepper, player.width));
    const before = this.#tip.textContent;
    this.#showTip(player);
    if (this.#tip.textContent !== before) player.draw();
  }

  #showTip(player: Player): void {
    const tip = player.read((stepper) => stepper.inspected(player.width));
    this.#tip.hidden = !tip?.is_shown;
    this.#tip.replaceChildren(...(tip?.lines ?? []).map((line) => h("div", {}, line)));
    if (!tip) return;
    const { offsetWidth: width, offsetHeight: height } = this.#tip;
    const scale = scaleOf(this.canvas);
    const [x, y] = [tip.x * scale, tip.y * scale];
    this.#tip.style.left = `${Math.max(4, Math.min(x - width / 2, player.width * scale - width - 4))}px`;
    this.#tip.style.top = `${y > height ? y - height : y + 30 * scale}px`;
  }
}
