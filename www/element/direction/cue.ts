// <loop-cue>: words in the prose that seek, set attributes, light a mark or show a live value.

import { inProse, setText } from "../../core/dom";
import { scenarioError } from "../../core/refusal";
import type { Figure } from "../figure";
import type { Pair } from "../options";
import type { Player } from "../player";
import rules from "./cue.css";
import { checkAttributes, laneOf, momentOf } from "./reading";
import { REPORT_FIELDS } from "./report-fields";

export interface Directed {
  element: Element;
  figure: Figure;
  point(mark: string | undefined): void;
}

/** The one named by `for`. Or else, in the smallest part of the page that has any, the last before the cue or the first. */
export function figureFor(cue: Element): Element | undefined {
  const id = cue.getAttribute("for");
  for (let part = cue.parentNode; part; part = part.parentNode) {
    const figures = [...part.querySelectorAll("loop-lab")].filter((figure) => id === null || figure.id === id);
    const isBefore = (figure: Element) => cue.compareDocumentPosition(figure) & Node.DOCUMENT_POSITION_PRECEDING;
    if (figures.length > 0) return figures.findLast(isBefore) ?? figures[0];
  }
  return undefined;
}

let sheet: CSSStyleSheet | undefined;

export class Cue {
  directed: Directed | undefined;

  constructor(readonly element: HTMLElement) {
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(rules);
    }
    const root = element.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(document.createElement("slot"));
    if (element.matches("[seek], [set]")) this.#becomeButton();
    const [point, release] = [
      () => this.directed?.point(element.getAttribute("light") ?? undefined),
      () => this.directed?.point(undefined),
    ];
    element.addEventListener("focus", point);
    element.addEventListener("blur", release);
    element.addEventListener("pointerenter", point);
    element.addEventListener("pointerleave", ({ pointerType }) => {
      // A finger leaves as it lifts; its glow stays until the next touch, whose `pointerover` comes before any other cue's turn.
      if (pointerType === "touch") addEventListener("pointerover", release, { once: true, capture: true });
      else release();
    });
  }

  /** Throws if it asks for what its figure does not have. Only pressing it tries the values in `set`. */
  check(player: Player): void {
    checkAttributes(this.element, ["seek", "set", "light", "show", "for"], player);
    // With `set`, the moment is of another run.
    if (!this.#settings(player)) momentOf(this.element, "seek", player);
    const mark = this.element.getAttribute("light");
    if (mark !== null) player.read((stepper) => stepper.check_mark(mark));
    if (!player.transport.seeking) this.#show(player);
  }

  tick(player: Player): void {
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
      element.click();
    });
  }

  /** A name is the last word before each `=`, as in a scenario. */
  #settings({ language: { t } }: Player): Pair[] | undefined {
    const text = this.element.getAttribute("set");
    if (text === null) return undefined;
    const [stray = "", ...pieces] = text.split(/(?:^|\s)([\w-]+)\s*=/);
    const pairs = pieces.flatMap((name, i): Pair[] =>
      i % 2 ? [] : [[name.toLowerCase().replaceAll("_", "-"), pieces[i + 1]?.trim() ?? ""]],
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
    if (!this.directed) return;
    const { figure, element: target } = this.directed;
    await figure.started;
    target.scrollIntoView({ block: "nearest" });
    try {
      const settings = figure.player && this.#settings(figure.player);
      if (settings && !figure.revise(settings)) return;
      // A setting may have needed the larger core.
      await Reflect.get(target, "ready");
      const moment = figure.player && momentOf(this.element, "seek", figure.player);
      figure.change((stepper) => {
        if (settings) stepper.reset(figure.start);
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
