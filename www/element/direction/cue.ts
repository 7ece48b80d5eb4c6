// <loop-cue>: words in the prose that seek, set attributes, light a mark or show a live value.

import { inProse, setText, styleSheet } from "../../core/dom";
import { scenarioError } from "../../core/refusal";
import type { Figure } from "../figure";
import type { Pair } from "../options";
import type { Player } from "../player";
import rules from "./cue.css";
import type { Attempt } from "./mistakes";
import { checkAttributes, laneOf, momentOf } from "./reading";
import { REPORT_FIELDS } from "./report-fields";
import { bringIntoView } from "./scrolling";
import { refuseUnclosed, releaseWords } from "./tags";

export interface Directed {
  element: Element;
  figure: Figure;
  point(mark: string | undefined): void;
}

/** The one with this `id`. With none, in the smallest part of the page that has any, the last before the cue or the first. */
export function figureFor(cue: Element, id: string | null): Element | undefined {
  for (let part = cue.parentNode; part; part = part.parentNode) {
    const figures = [...part.querySelectorAll("loop-lab")].filter((figure) => id === null || figure.id === id);
    const isBefore = (figure: Element) => cue.compareDocumentPosition(figure) & Node.DOCUMENT_POSITION_PRECEDING;
    if (figures.length > 0) return figures.findLast(isBefore) ?? figures[0];
  }
  return undefined;
}

/** Whether any cue of a figure may set another length, or a list of lanes. */
export const setsOtherRuns = (figure: Element): boolean =>
  [...(figure.getRootNode() as ParentNode).querySelectorAll("loop-cue[set]")].some(
    (cue) =>
      /duration|lesson|frames|,\S/.test(cue.getAttribute("set") ?? "") &&
      figureFor(cue, cue.getAttribute("for")) === figure,
  );

let sheet: CSSStyleSheet | undefined;

export class Cue {
  directed: Directed | undefined;
  /** What `light` names, if its figure has that. */
  #mark: string | undefined;
  readonly #wasUnclosed: boolean;

  constructor(readonly element: HTMLElement) {
    this.#wasUnclosed = releaseWords(element);
    sheet ??= styleSheet(rules);
    const root = element.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(document.createElement("slot"));
    if (element.matches("[seek], [set]")) this.#becomeButton();
    const [point, release] = [() => this.directed?.point(this.#mark), () => this.directed?.point(undefined)];
    element.addEventListener("focus", point);
    element.addEventListener("blur", release);
    element.addEventListener("pointerenter", point);
    element.addEventListener("pointerleave", ({ pointerType }) => {
      // A finger leaves as it lifts; its glow stays until the next touch, whose `pointerover` comes before any other cue's turn.
      if (pointerType === "touch") addEventListener("pointerover", release, { once: true, capture: true });
      else release();
    });
  }

  /** Finds what it asks for that its figure does not have. Only pressing it tries the values in `set`. */
  check(player: Player, attempt: Attempt): void {
    const [{ element }, { t }] = [this, player.language];
    if (this.#wasUnclosed) attempt(() => refuseUnclosed(element, t));
    attempt(() => checkAttributes(element, ["seek", "set", "light", "show", "for"], player));
    this.#mark = undefined;
    if (this.#isLost) {
      const id = element.getAttribute("for")?.slice(0, 60) ?? "";
      attempt(() => {
        throw scenarioError(t('<loop-cue for>: no figure has the id "{0}".', id));
      });
      return;
    }
    // With `set`, the moment is of another run.
    attempt(() => this.#settings(player) ?? momentOf(element, "seek", player));
    const mark = element.getAttribute("light");
    attempt(() => {
      if (mark === null) return;
      player.read((stepper) => stepper.check_mark(mark));
      this.#mark = mark;
    });
    if (!player.transport.seeking) attempt(() => this.#show(player));
  }

  /** Its `for` names no figure, so it has been given to the nearest only to be reported there. */
  get #isLost(): boolean {
    const id = this.element.getAttribute("for");
    return id !== null && id !== this.directed?.element.id;
  }

  tick(player: Player): void {
    if (this.#isLost) return;
    try {
      this.#show(player);
    } catch {
      // `check` has said why, or the reader has taken its lane away.
      setText(this.element, "–");
    }
  }

  #becomeButton(): void {
    const { element } = this;
    element.setAttribute("role", "button");
    element.tabIndex = 0;
    element.addEventListener("click", () => this.#press());
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      // A slide deck would turn the page too.
      event.stopPropagation();
      element.click();
    });
  }

  /** A name is the last word before each `=`, as in a scenario. */
  #settings({ language: { t } }: Player): Pair[] | undefined {
    const text = this.element.getAttribute("set");
    if (text === null) return undefined;
    const [stray = "", ...pieces] = text.split(/(?:^|\s)([\w-]+)\s*=/);
    const pairs = pieces.flatMap((name, i): Pair[] =>
      i % 2 ? [] : [[name.toLowerCase().replaceAll("_", "-"), pieces[i + 1]?.trim().replace(/[,;]$/, "") ?? ""]],
    );
    const known: string[] = Reflect.get(this.directed?.element.constructor ?? {}, "observedAttributes");
    const wrong = stray.trim() || pairs.find(([name]) => !known.includes(name))?.[0];
    if (wrong)
      throw scenarioError(
        t('<loop-cue set>: "{0}" is not an attribute with a value, such as tick=10Hz.', wrong.slice(0, 60)),
      );
    return pairs;
  }

  /** With `set`, the run is the one that the author wrote, whatever the reader has done to it. */
  async #press(): Promise<void> {
    if (!this.directed || this.#isLost) return;
    const { figure, element: target } = this.directed;
    await figure.started;
    bringIntoView(this.element, figure);
    try {
      const settings = figure.player && this.#settings(figure.player);
      if (settings && !figure.revise(settings)) return;
      // A setting may have needed the larger core.
      await Reflect.get(target, "ready");
      const moment = figure.player && momentOf(this.element, "seek", figure.player);
      figure.change((stepper) => {
        if (settings) figure.restart(stepper);
        if (moment === undefined && !matchMedia("(prefers-reduced-motion: reduce)").matches) return;
        stepper.pause();
        if (moment === undefined) stepper.show_outcome();
        else stepper.seek(moment);
      });
    } catch (error) {
      figure.fail(error);
    }
  }

  /** `tunnels:2` is a field of lane 2's report, or else one of its keys. */
  #show(player: Player): void {
    const text = this.element.getAttribute("show");
    if (text === null) return;
    const [name = "", number = "1"] = text.trim().split(":");
    const lane = laneOf(this.element, "show", player, number) ?? 0;
    const [report, [setting]] = [
      JSON.parse(player.read((stepper) => stepper.report())).lanes[lane],
      player.values(name, lane),
    ];
    const values = { [name]: setting?.shown || setting?.text, time: player.transport.playhead / 1000, ...report };
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    // A report has some fields only once there is something to measure.
    if (value === undefined && !REPORT_FIELDS.includes(name)) {
      const { t } = player.language;
      throw scenarioError(
        t(
          '<loop-cue show>: "{0}" is unknown. Use time, a scenario key, or: {1}.',
          name.slice(0, 60),
          Object.keys(report).join(", "),
        ),
      );
    }
    setText(this.element, inProse(value ?? "–"));
  }
}
