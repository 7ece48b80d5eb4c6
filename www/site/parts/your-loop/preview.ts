// The figure under the editor: the visitor's loop, beside a sound one.

import { h } from "../../../core/dom";
import type { CheckResult } from "../../../core/wasm";
import type { Say } from "../../../core/words";
import type { Figure } from "../../../element/figure";
import type { LoopLabElement } from "../../../element/interface";
import { figureOf } from "../../../element/loop-lab";

/** The second lane. A browser's own loop reads neither key. */
const BESIDE = "loop=yours,interpolate clamp=250ms vsync=on";

const [OF_MOTION, OF_TIME] = ["stage,strip,motion,code", "stage,timeline,code"];
/** The ball is just short of this wall at 2 s, when the hitch comes or the tab is hidden. */
const WALL = "scene=wall wall-at=1000";

/** What the sound lane does where a scenario has one of these keys, which might be taken for a fault. */
const ASIDES: Record<string, (t: Say) => string> = {
  hitch: (t) => t("The sound loop gives up the time beyond its clamp, on purpose."),
  hidden: (t) => t("The sound loop gives up the time away, on purpose: to the player, the game was paused."),
  change: (t) => t("Where the sound loop cannot keep up, it slows down and goes on drawing."),
};

export class Preview {
  readonly figure: Figure;
  /** The scenario that the caption is true of. */
  #captioned = "";

  constructor(
    element: LoopLabElement,
    private readonly caption: HTMLElement,
    private readonly t: Say,
  ) {
    this.figure = figureOf(element);
    this.figure.listeners.add({
      sync: (player) => player.read((stepper) => stepper.scenario()) === this.#captioned || caption.replaceChildren(),
    });
  }

  /** The run goes on from where it is, as if this had always been the code. */
  setCode(code: string): void {
    // With no code at all, the lane would ask for some instead of saying what this lacks.
    this.figure.change((stepper) => stepper.set_code(code || " "));
    this.caption.replaceChildren();
  }

  /** Puts the visitor's loop in the place of the poster's. */
  begin(): void {
    this.figure.start.scenario = `${BESIDE} ${this.figure.start.scenario.replace(/\b(loop|clamp|vsync)=\S+/g, "")}`;
    this.figure.change((stepper) => stepper.replace(this.figure.start.scenario));
  }

  /** Stops on the bad frame of a check's worst machine. */
  show({ id, scenario, at_ms: atMs, title, detail, topic }: CheckResult): void {
    const { t, figure } = this;
    const scene = id === "hitch" || id === "hidden-tab" ? WALL : "";
    figure.change((stepper) => {
      stepper.reset(`${scene} ${scenario.replace("loop=yours", BESIDE)}`);
      stepper.pause();
      stepper.set_view(`panels=${topic === "smoothness" ? OF_MOTION : OF_TIME} verdict=${topic}`);
      stepper.set_code_lane(0);
      stepper.seek(atMs);
      this.#captioned = stepper.scenario();
    });
    const [, aside] = Object.entries(ASIDES).find(([key]) => scenario.includes(` ${key}=`)) ?? [];
    this.caption.replaceChildren(h("b", {}, title), h("br"), `${detail} ${aside?.(t) ?? ""}`);
    this.caption.scrollIntoView({ block: "start" });
    figure.focus();
  }

  /** The line of the visitor's code on which the figure has stopped, counted from 1. */
  stoppedLine(): number | undefined {
    const { player } = this.figure;
    const cursor = player?.transport.playing ? undefined : player?.read((stepper) => stepper.cursor());
    return cursor?.name === "yours" ? cursor.line + 1 : undefined;
  }
}
