// What is in the code panel: a lane's source, its variables, and the buttons that step through it.

import { button, h, setOptions, setText, styleSheet } from "../../core/dom";
import type { Cursor } from "../../core/wasm";
import { followChoice } from "../listings/choice";
import { Viewer } from "../listings/viewer";
import type { Host, Part } from "../part";
import type { Player } from "../player";
import { scaled } from "../scale";
import { Marker } from "./marking";
import rules from "./panel.css";
import { type Source, sourceOf } from "./source";
import { accumulatorTank } from "./tank";
import { variablesAt } from "./variables";

type Unit = "line" | "update" | "frame";

let sheet: CSSStyleSheet | undefined;

function adoptStyles(root: Node): void {
  sheet ??= styleSheet(scaled(rules));
  if (root instanceof ShadowRoot && !root.adoptedStyleSheets.includes(sheet))
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

class Panel {
  readonly #host: Host;
  readonly #lanes: HTMLSelectElement;
  readonly #viewer: Viewer;
  readonly #marker: Marker;
  readonly #incident = h("p", { class: "incident", role: "status" });
  readonly #variables = h("div", { class: "variables" });
  readonly #spoken = h("div", { class: "unseen", role: "status" });
  readonly #tank = accumulatorTank();
  /** The cursor's line as last shown. */
  #line = 0;
  /** The loop and the language. While only a constant changes, the reader keeps their place. */
  #subject = "";
  /** A step that has been asked for. It may take several host frames. */
  #stride: { unit: Unit; forward: boolean; from: number } | undefined;

  constructor(host: Host, { element, inset }: Part, incident: Part) {
    const { t } = host;
    this.#host = host;
    this.#viewer = new Viewer("listing", t);
    this.#marker = new Marker(this.#viewer.box);
    this.#lanes = h("select", {
      "aria-label": t("Lane whose code is shown"),
      onchange: () => host.change((stepper) => stepper.set_code_lane(Number(this.#lanes.value))),
    });
    const steps = (unit: Unit, name: string): HTMLElement => {
      const step = (sign: string, label: string, forward: boolean): HTMLElement =>
        button(sign, () => this.#step(unit, forward), { "aria-label": label, title: label });
      const [back, on] = [step("‹", t("Back: {0}", name), false), step(`${name} ›`, t("Forward: {0}", name), true)];
      return h("span", { class: "group" }, back, on);
    };
    adoptStyles(element.getRootNode());
    element.append(
      h("div", { class: "bar" }, this.#lanes, incident.element),
      this.#incident,
      inset ?? "",
      this.#viewer.bar,
      h("div", { class: "source" }, this.#viewer.box, this.#tank.element),
      this.#variables,
      h("div", { class: "bar" }, steps("line", t("Line")), steps("update", t("Update")), steps("frame", t("Frame"))),
      this.#spoken,
    );
    followChoice(new WeakRef(this));
  }

  onChoice(): void {
    this.#host.listing = "";
    this.#host.player?.tick();
  }

  tick(player: Player): void {
    const { t } = this.#host;
    const cursor = player.read((stepper) => stepper.cursor());
    if (player.transport.seeking) return;
    setText(this.#incident, player.transport.incident ?? "");
    setOptions(
      this.#lanes,
      player.snapshot.lanes.map(({ name }, lane) => [String(lane), name]),
      String(cursor?.lane ?? this.#lanes.value),
    );
    if (!cursor) return;
    const source = sourceOf(player, cursor.name, cursor.lane, this.#host);
    const values = [[t("Time"), cursor.time], ...variablesAt(player, cursor, source.language)];
    this.#variables.replaceChildren(
      ...values.map(([name, value]) => h("span", {}, `${name} `, h("b", {}, value), " ")),
    );
    this.#tank.show(cursor.name === "yours" ? null : cursor.alpha);
    this.#viewer.show(source.text, source.languages, source.language);
    const subject = `${cursor.name} ${source.language}`;
    if (subject !== this.#subject) this.#marker.revealFrame(source);
    this.#subject = subject;
    this.#marker.mark(source.placeOf(cursor.line), source, player.transport.playing);
    this.#marker.markMiss(cursor.has_event ? source.test : undefined, player.transport.playing);
    this.#line = cursor.line;
    this.#endStep(cursor, source);
  }

  #step(unit: Unit, forward: boolean): void {
    this.#stride = { unit, forward, from: this.#line };
    this.#host.change((stepper) => stepper.step_code(unit, forward));
  }

  #endStep({ line }: Cursor, { placeOf }: Source): void {
    if (!this.#stride) return;
    const { unit, forward, from } = this.#stride;
    this.#stride = undefined;
    // Two lines of the Rust may be one here, and a step that moved nothing would look broken.
    if (unit === "line" && line !== from && placeOf(line) === placeOf(from)) {
      queueMicrotask(() => this.#step(unit, forward));
    } else {
      const code = this.#viewer.box.children[placeOf(line)]?.textContent.trim();
      setText(this.#spoken, `${code}. ${this.#variables.textContent}`);
    }
  }
}

/** Returns what to do when the playhead has moved. */
export function fillPanel(host: Host, part: Part, incident: Part): (player: Player) => void {
  const panel = new Panel(host, part, incident);
  return (player) => {
    incident.tick?.(player);
    panel.tick(player);
  };
}
