// The buttons that open one lane's code or packets, and the code panel's place. What is in it loads when it is first shown.

import { type LoadError, lacking } from "../core/compile";
import { button, h, setOptions, setText } from "../core/dom";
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

/** A menu of the lanes whose packets can be shown. */
export function packetsControl(host: Host): Part {
  const open = () =>
    host.change((stepper) => {
      const others = host.player?.snapshot.panels.filter((name) => name !== "packets") ?? [];
      stepper.set_view(`panels=${others},${select.value && "packets"}`);
      if (select.value) stepper.set_code_lane(Number(select.value));
    });
  const select = h("select", { onchange: open });
  return {
    element: h(
      "label",
      { class: "setting menu", part: "setting" },
      h("span", { class: "name" }, host.t("Packets")),
      select,
    ),
    tick({ snapshot, transport }) {
      const lanes = snapshot.lanes.map(({ name }, lane): [string, string] => [String(lane), name]);
      const chosen = snapshot.panels.includes("packets") ? String(transport.opened) : "";
      setOptions(select, [["", host.t("hidden")], ...lanes], chosen);
    },
  };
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
  const next = host.t("Go to the next incident");
  const element = button(next, find, { part: "button" });
  return {
    element,
    tick: ({ transport }) =>
      setText(element, transport.offers_last_incident ? host.t("Go to the last incident") : next),
  };
}

export function codePanel(host: Host): Part {
  const part: Part = {
    element: h("div", { class: "code", part: "code" }),
    inset: h("div", { class: "inset", "aria-hidden": "true" }),
    tick() {
      part.tick = undefined;
      load();
    },
  };
  const load = () => {
    part.element.replaceChildren();
    import("./code/panel").catch(lacking("looplab-panel.js")).then(
      ({ fillPanel }) => {
        part.tick = fillPanel(host, part, incidentControl(host));
        host.player?.sync();
      },
      (error: LoadError) =>
        part.element.append(
          h("p", { class: "message", role: "alert" }, error.explain(host.t), button(host.t("Try again"), load)),
        ),
    );
  };
  return part;
}
