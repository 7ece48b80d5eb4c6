// The atlas: one loop at every tick rate on every display, worked out when it comes into view.

import { button, h, setOptions, setText } from "../../../core/dom";
import { tables } from "../../../core/tables";
import { withStepper } from "../../../core/wasm";
import type { Say } from "../../../core/words";
import type { LoopLabElement } from "../../../element/interface";
import { figureOf } from "../../../element/loop-lab";
import type { LaneReport } from "../../../types";
import { explained } from "../../../your-loop/failures";
import { programOf } from "../../../your-loop/program";
import { sweep } from "../../../your-loop/sweep";
import { type Grid, heatGrid, type Spot } from "./grid";
import { DISPLAYS, MACHINE, MEASURES, type Measure, SCENE, shadeOf, TICKS } from "./measures";

const SPOTS = DISPLAYS.flatMap((_, display) => TICKS.map((_, tick): Spot => [display, tick]));

/** A loop that makes one update a frame ticks at its frame rate. */
function tickKeyOf(loop: string): string {
  const { tick, fps } = withStepper(`loop=${loop}`, (stepper) => stepper.snapshot()).lanes[0]?.settings ?? {};
  return !tick?.used && fps?.used ? "fps" : "tick";
}

/** It draws at every refresh and keeps time, so its judder is from frames with an update too many or too few. */
const isUpsetByTies = (lane: LaneReport): boolean =>
  lane.judderMs > 1 &&
  lane.mostUpdates > 1 &&
  lane.repeatedRefreshes + lane.unseenFrames === 0 &&
  Math.abs(lane.lagMs) < lane.longestStepMs * 1.5;

export class Atlas {
  readonly #grid: Grid;
  readonly #loops = h("select", { onchange: () => this.#restart() });
  readonly #measures: HTMLButtonElement[];
  readonly #scale = h("p", { class: "scale" });
  readonly #meaning = h("p", { class: "help" });
  readonly #status = h("p", { class: "note", role: "status" });
  readonly #progress = h("progress", { value: 0 });
  readonly #toggle = button("", () => (this.#running ? this.#stop() : this.#run()));
  readonly #picked = h("p", { class: "picked", role: "status" });
  #measure = MEASURES[0] as Measure;
  #spot: Spot = [DISPLAYS.indexOf(144), TICKS.indexOf(60)];
  #code: string | undefined;
  #lanes: (LaneReport | undefined)[] = [];
  #running: AbortController | undefined;
  #isInView = false;
  /** It is to be worked out as soon as it is seen. */
  #isDue = true;

  constructor(
    place: HTMLElement,
    private readonly element: LoopLabElement,
    private readonly t: Say,
  ) {
    this.#grid = heatGrid(t, this.#spot, (spot) => {
      this.#spot = spot;
      this.#openRun();
      this.element.seek(0);
      this.element.play();
      this.#picked.scrollIntoView({ block: "nearest" });
    });
    this.#measures = MEASURES.map((measure) =>
      button(measure.name(t), () => {
        this.#measure = measure;
        this.#paint();
        figureOf(element).change((stepper) => stepper.set_view(measure.view));
      }),
    );
    this.#progress.setAttribute("aria-label", t("Runs done"));
    const choices = h(
      "div",
      { class: "buttons" },
      h("label", {}, `${t("Loop")} `, this.#loops),
      h("span", { class: "buttons", role: "group", "aria-label": t("What to show") }, ...this.#measures),
      h("span", { class: "buttons working" }, this.#progress, this.#toggle),
    );
    place.replaceChildren(
      h("div", { class: "atlas" }, choices, this.#status, this.#grid.element, this.#scale, this.#meaning),
      this.#picked,
    );
    this.#listLoops();
    this.#paint();
    this.#showState();
    figureOf(element).started.then(() => {
      this.#openRun();
      new IntersectionObserver((entries) => {
        this.#isInView = entries.at(-1)?.isIntersecting ?? false;
        if (this.#isInView && this.#isDue) this.#run();
      }).observe(this.#grid.element);
    });
  }

  /** Adds the visitor's loop to the menu. */
  setCode(code: string): void {
    if (code === this.#code) return;
    this.#code = code;
    this.#listLoops();
    if (this.#loops.value === "yours") this.#restart();
  }

  #listLoops(): void {
    const { yours, ...others } = tables.loopTitles;
    const titles = Object.entries(this.#code === undefined ? others : { yours, ...others });
    const options = titles.map(([name, title]): [string, string] => [name, this.t(title ?? name)]);
    setOptions(this.#loops, options, this.#loops.value || "catch-up");
  }

  #restart(): void {
    this.#stop();
    [this.#lanes, this.#isDue] = [[], true];
    this.#paint();
    this.#openRun();
    if (this.#isInView) this.#run();
  }

  #stop(): void {
    this.#running?.abort();
    this.#running = undefined;
    this.#showState();
  }

  async #run(): Promise<void> {
    const { t } = this;
    const [loop, running] = [this.#loops.value, new AbortController()];
    [this.#running, this.#isDue, this.#progress.value] = [running, false, 0];
    this.#showState();
    try {
      await sweep(
        `loop=${loop} ${MACHINE}`,
        { refresh: DISPLAYS, [tickKeyOf(loop)]: TICKS },
        {
          program: loop === "yours" ? programOf(this.#code ?? "") : undefined,
          signal: running.signal,
          onProgress: (share) => (this.#progress.value = share),
          onCell: ({ lanes }, index) => {
            this.#lanes[index] = lanes[0];
            this.#paintCell(index);
            if (index % TICKS.length === 0) this.#showState();
          },
        },
      );
      this.#stop();
    } catch (error) {
      if (running.signal.aborted) return;
      this.#stop();
      setText(this.#status, explained(error, t));
    }
  }

  #showState(): void {
    const { t } = this;
    const isWhole = SPOTS.every((_, index) => this.#lanes[index]);
    this.#progress.hidden = !this.#running;
    this.#toggle.hidden = isWhole && !this.#running;
    setText(this.#toggle, this.#running ? t("Cancel") : t("Work it out"));
    setText(this.#status, this.#remark());
  }

  /** What the cells so far might leave a reader wondering. */
  #remark(): string {
    const { t } = this;
    const isOwn = this.#loops.value === "yours";
    const known = SPOTS.flatMap(([display, tick], index) => {
      const [lane, first] = [this.#lanes[index], this.#lanes[index - tick]];
      return lane && first ? [{ lane, first, isMultiple: (TICKS[tick] ?? 0) % (DISPLAYS[display] ?? 1) === 0 }] : [];
    });
    if (
      known.length >= TICKS.length &&
      known.every(({ lane, first }) => MEASURES.every(({ of }) => of(lane) === of(first)))
    )
      return isOwn
        ? t("The tick rate makes no difference to your loop. To let the atlas set it, use lab.step as the step.")
        : t("This loop has no tick rate, so only the display makes a difference.");
    return isOwn && known.some(({ lane, isMultiple }) => isMultiple && isUpsetByTies(lane))
      ? t(
          "Where the rates match, a frame ends right on a step, and JavaScript's rounding can decide how many updates it gets. A real clock's noise does the same.",
        )
      : "";
  }

  #paint(): void {
    const { t } = this;
    const { steps, unit, meaning } = this.#measure;
    for (const [i, each] of this.#measures.entries())
      each.setAttribute("aria-pressed", String(MEASURES[i] === this.#measure));
    const labels = [`< ${steps[0]}${unit}`, ...steps.map((step) => `≥ ${step}`)];
    this.#scale.replaceChildren(...labels.map((label, shade) => h("span", { class: `shade-${shade}` }, label)));
    setText(
      this.#meaning,
      `${meaning(t)} ${t("Each run lasts 20 s with vsync on. An update takes 1 ms, and a render 2 ms.")}`,
    );
    for (const index of SPOTS.keys()) this.#paintCell(index);
  }

  #paintCell(index: number): void {
    const [spot, lane, measure] = [SPOTS[index], this.#lanes[index], this.#measure];
    const value = lane && { amount: measure.of(lane), unit: measure.unit, shade: shadeOf(measure, measure.of(lane)) };
    if (spot) this.#grid.paint(spot, value);
  }

  #openRun(): void {
    const [loop, refresh, tick] = [this.#loops.value, DISPLAYS[this.#spot[0]] ?? 0, TICKS[this.#spot[1]] ?? 0];
    figureOf(this.element).change((stepper) => {
      if (loop === "yours") stepper.set_code(this.#code || " ");
      const { playing } = stepper.transport();
      stepper.reset(`${SCENE} loop=${loop} ${MACHINE} refresh=${refresh} ${tickKeyOf(loop)}=${tick}`);
      if (playing) return;
      // A still of the start would show nothing.
      stepper.pause();
      stepper.seek(2000);
    });
    setText(
      this.#picked,
      this.t(
        "Tick rate {0} Hz, display {1} Hz. Its cell is for all 20 s, and this figure for the run so far.",
        tick,
        refresh,
      ),
    );
  }
}
