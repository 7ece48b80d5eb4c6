// The code panel: a lane's real source, its variables, and the buttons that step through it.

import type { Say } from "../core/words";
import { button, h, setOptions, setText } from "../dom";
import type { Host, Part } from "./part";

/** A button that adds a panel, and takes it away with any others that are `closed` by that. */
function panelToggle(host: Host, label: string, panel: string, closed: string[], onOpen?: () => void): Part {
  const toggle = () => {
    const panels = host.player?.snapshot.panels ?? [];
    const isOpen = panels.includes(panel);
    const next = isOpen ? panels.filter((name) => !closed.includes(name)) : [...panels, panel];
    host.change((stepper) => stepper.set_view(`panels=${next.join()}`));
    if (!isOpen) onOpen?.();
  };
  const element = button(label, toggle, { "aria-pressed": "false", part: "button" });
  return {
    element,
    sync: ({ snapshot }) => element.setAttribute("aria-pressed", String(snapshot.panels.includes(panel))),
  };
}

const reveal = (from: Element, selector: string, block: ScrollLogicalPosition) =>
  from.closest(".frame")?.querySelector(selector)?.scrollIntoView({ block });

export function codeControl(host: Host, lane: number | undefined): Part {
  const part = panelToggle(host, host.t("Show code"), "code", ["code"], () => {
    if (lane !== undefined) host.change((stepper) => stepper.set_code_lane(lane));
    // It opens above the button, which on a phone may be out of the window.
    reveal(part.element, ".code", "nearest");
  });
  return part;
}

const EXPLAINING = ["timeline", "code"];

export const whyControl = (host: Host): Part => panelToggle(host, host.t("Show why"), "timeline", EXPLAINING);

/** Goes back to the frame in which something went wrong, and then returns to the game. */
export function failureControl(host: Host): Part {
  const isOpen = () => EXPLAINING.every((panel) => host.player?.snapshot.panels.includes(panel));
  const toggle = () => {
    host.change((stepper) => {
      if (!isOpen()) return stepper.show_failure();
      stepper.set_view(`panels=${host.player?.snapshot.panels.filter((panel) => !EXPLAINING.includes(panel))}`);
      stepper.play();
    });
    // The figure has grown or shrunk by more than a phone's height.
    if (isOpen()) reveal(element, ".code", "start");
    else reveal(element, ".sheet", "nearest");
  };
  const element = button(host.t("What just happened?"), toggle, { class: "failure", part: "button" });
  return {
    element,
    tick(player) {
      setText(element, isOpen() ? host.t("Back to the game") : host.t("What just happened?"));
      // Not `disabled`, which would take the focus from it when the failure grows old.
      element.setAttribute("aria-disabled", String(!isOpen() && !player.read((stepper) => stepper.has_failure())));
    },
  };
}

export function incidentControl(host: Host): Part {
  const find = () => host.change((stepper) => stepper.next_incident());
  return { element: button(host.t("Go to the next incident"), find, { part: "button" }) };
}

export function codePanel(host: Host): Part {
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
  const inset = h("div", { class: "inset", "aria-hidden": "true" });
  const top = h("div", { class: "bar" }, lanes, incidentControl(host).element);
  const element = h(
    "div",
    { class: "code", part: "code" },
    top,
    inset,
    h("div", { class: "source" }, listing, tank.element),
    variables,
    h("div", { class: "bar" }, ...steps),
    spoken,
  );

  let shownListing = "";
  return {
    element,
    inset,
    tick(player) {
      const cursor = player.read((stepper) => stepper.cursor());
      if (!cursor || player.transport.seeking) return;
      setOptions(
        lanes,
        player.snapshot.lanes.map(({ name }, lane) => [String(lane), name]),
        String(cursor.lane),
      );
      if (cursor.listing !== shownListing)
        listing.replaceChildren(
          ...[`// ${t("Rust; m is the simulated machine")}`, ...cursor.listing.split("\n")].map((line) =>
            sourceLine(line, t),
          ),
        );
      shownListing = cursor.listing;
      markLine(listing, cursor.line + 1);
      const values = { [t("Time")]: cursor.time, ...cursor.variables };
      variables.replaceChildren(
        ...Object.entries(values).map(([name, value]) => h("span", {}, `${name} `, h("b", {}, value), " ")),
      );
      tank.show(cursor.alpha);
    },
  };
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
