// What is in the code panel: a lane's source, its variables, and the buttons that step through it.

import { loops } from "../../../build/catalogue.json";
import type { Say } from "../../core/words";
import { button, h, rounded, setOptions, setText } from "../../dom";
import type { Host, Part } from "../part";
import type { Player } from "../player";

/** Returns what to do when the playhead has moved. */
export function fillPanel(host: Host, { element, inset }: Part, incident: HTMLElement): (player: Player) => void {
  const { t } = host;
  const lanes = h("select", {
    "aria-label": t("Lane whose code is shown"),
    onchange: () => host.change((stepper) => stepper.set_code_lane(Number(lanes.value))),
  });
  const listing = h("div", { class: "listing", tabindex: 0, role: "group", "aria-label": t("Source code") });
  const variables = h("div", { class: "variables" });
  const spoken = h("div", { class: "unseen", role: "status" });
  const tank = accumulatorTank();
  const steps = [
    ["line", t("Line")],
    ["update", t("Update")],
    ["frame", t("Frame")],
  ].map(([unit = "", name = ""]) => {
    const step = (sign: string, label: string, forward: boolean) =>
      button(
        sign,
        () => {
          host.change((stepper) => stepper.step_code(unit, forward));
          setText(spoken, `${listing.querySelector("[aria-current]")?.textContent}. ${variables.textContent}`);
        },
        { "aria-label": label, title: label },
      );
    return h(
      "span",
      { class: "group" },
      step("‹", t("Back: {0}", name), false),
      step(`${name} ›`, t("Forward: {0}", name), true),
    );
  });
  const top = h("div", { class: "bar" }, lanes, incident);
  element.append(
    top,
    inset ?? "",
    h("div", { class: "source" }, listing, tank.element),
    variables,
    h("div", { class: "bar" }, ...steps),
    spoken,
  );

  let shownListing = "";
  return (player) => {
    const cursor = player.read((stepper) => stepper.cursor());
    if (player.transport.seeking) return;
    setOptions(
      lanes,
      player.snapshot.lanes.map(({ name }, lane) => [String(lane), name]),
      String(cursor?.lane ?? lanes.value),
    );
    if (!cursor) return;
    const isOwn = cursor.name === "yours";
    const text = isOwn
      ? player.read((stepper) => stepper.code())
      : `// ${t("Rust; m is the simulated machine")}\n${loops.find(({ name }) => name === cursor.name)?.listing}`;
    if (text !== shownListing)
      listing.replaceChildren(...text.split(/\r?\n/).map((line) => sourceLine(line, isOwn ? (words) => words : t)));
    shownListing = text;
    markLine(listing, cursor.line + (isOwn ? 0 : 1));
    const values = [[t("Time"), cursor.time], ...(isOwn ? ownNumbers(player) : Object.entries(cursor.variables))];
    variables.replaceChildren(...values.map(([name, value]) => h("span", {}, `${name} `, h("b", {}, value), " ")));
    tank.show(isOwn ? null : cursor.alpha);
  };
}

/** The top-level variables of the visitor's code that hold a number at the cursor. */
function ownNumbers(player: Player): string[][] {
  const [names, numbers] = player.read((stepper) => [stepper.number_names().split(" "), stepper.numbers()] as const);
  return [...numbers].flatMap((value, i) =>
    Number.isNaN(value)
      ? []
      : [[names[i] ?? "", Math.abs(value) < 1 ? String(Number(value.toPrecision(4))) : rounded(value, 3)]],
  );
}

/** A line too long for the panel wraps, further in than its own indentation. */
function sourceLine(text: string, t: Say): HTMLElement {
  const [, indent = "", code = "", comment] = /^( *)(.*?)(?:\/\/ (.*))?$/.exec(text) ?? [];
  const line = h("div", {}, code, comment !== undefined && h("i", {}, `// ${t(comment)}`));
  line.style.setProperty("--_depth", String(indent.length / 4));
  return line;
}

function markLine(listing: HTMLElement, index: number): void {
  const line = listing.children[index];
  if (!(line instanceof HTMLElement) || line.hasAttribute("aria-current")) return;
  listing.querySelector("[aria-current]")?.removeAttribute("aria-current");
  line.setAttribute("aria-current", "step");
  // Not scrollIntoView, which would scroll the host page too.
  const [highest, lowest] = [
    line.offsetTop - line.offsetHeight,
    line.offsetTop + line.offsetHeight * 2 - listing.clientHeight,
  ];
  listing.scrollTop = Math.max(lowest, Math.min(highest, listing.scrollTop));
}

/** `lag` as a level, ruled in steps. Its scale holds while it drains, so that the draining shows. */
function accumulatorTank(): { element: HTMLElement; show(steps: number | null): void } {
  const level = h("div", { class: "level" });
  const element = h("div", { class: "tank", "aria-hidden": "true" }, h("div", { class: "vessel" }, level), "lag");
  let capacity = 2;
  let wasDrained = true;
  const show = (steps: number | null) => {
    element.hidden = steps === null;
    if (steps === null) return;
    capacity = Math.max(wasDrained ? 2 : capacity, Math.ceil(steps));
    wasDrained = steps < 1;
    element.style.setProperty("--_steps", String(capacity > 40 ? 1 : capacity));
    level.style.height = `${(100 * Math.max(0, steps)) / capacity}%`;
  };
  return { element, show };
}
