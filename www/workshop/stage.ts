// The figure under the editor: the visitor's loop, beside a sound one.
import type { Say } from "../core/words";
import { setText } from "../dom";
import type { Figure } from "../element/figure";
import type { LoopLabElement } from "../element/interface";
import { figureOf } from "../element/loop-lab";
import type { Mark } from "./exercises";

/** The second lane. A browser's own loop reads neither key. */
const BESIDE = "loop=yours,interpolate clamp=250ms vsync=on";

export class Stage {
  readonly figure: Figure;

  constructor(
    element: LoopLabElement,
    private readonly caption: HTMLElement,
    private readonly t: Say,
  ) {
    this.figure = figureOf(element);
  }

  /** The run goes on from where it is, as if this had always been the code. */
  setCode(code: string): void {
    // With no code at all, the lane would ask for some instead of saying what this lacks.
    this.figure.change((stepper) => stepper.set_code(code || " "));
    setText(this.caption, "");
  }

  /** Puts the visitor's loop in the place of the poster's. */
  begin(): void {
    this.figure.start = `${BESIDE} ${this.figure.start.replace(/\b(loop|clamp|vsync)=\S+/g, "")}`;
    this.figure.change((stepper) => stepper.replace(this.figure.start));
  }

  /** Stops on the bad frame of a check's worst machine. */
  show({ trial, atMs, isOfMotion, title, detail }: Mark): void {
    const { t, figure } = this;
    const view = isOfMotion
      ? "panels=stage,strip,motion,code verdict=smoothness"
      : "panels=stage,timeline,code verdict=auto";
    figure.change((stepper) => {
      stepper.pause();
      stepper.replace(trial.scenario.replace("loop=yours", BESIDE));
      stepper.set_view(view);
      stepper.set_code_lane(0);
      stepper.seek(atMs);
    });
    setText(this.caption, `${t("{0}:", title(t))} ${detail(t)}`);
    this.caption.parentElement?.scrollIntoView({ block: "start" });
    figure.focus();
  }

  /** The line of the visitor's code on which the figure has stopped, counted from 1. */
  stoppedLine(): number | undefined {
    const { player } = this.figure;
    const cursor = player?.transport.playing ? undefined : player?.read((stepper) => stepper.cursor());
    return cursor?.name === "yours" ? cursor.line + 1 : undefined;
  }
}
