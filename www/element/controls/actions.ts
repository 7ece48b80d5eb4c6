// Controls through which the visitor plays the simulated game.
import { button, h, setText } from "../../dom";
import type { Host, Part } from "../part";

export function pressControl(host: Host): Part {
  const press = () => host.change((stepper) => stepper.act("press"));
  return {
    element: button(host.t("Press: click, tap or Space"), press, { class: "primary", part: "button" }),
    onStage(event) {
      if (event instanceof KeyboardEvent ? event.key !== " " : event.type !== "pointerdown") return;
      if (event instanceof KeyboardEvent) event.preventDefault();
      press();
    },
  };
}

/** For each of the lifecycle scene's scripts, one button that spawns or destroys and one that enables or disables. */
export function lifecycleControl(host: Host): Part {
  const { t } = host;
  const labels: Record<string, (script: string) => string> = {
    spawn: (script) => t("Spawn {0}", script),
    destroy: (script) => t("Destroy {0}", script),
    enable: (script) => t("Enable {0}", script),
    disable: (script) => t("Disable {0}", script),
  };
  const toggle = (script: string, first: string, undo: string) => {
    let verb = first;
    const element = button("", () => host.change((stepper) => stepper.act(`${verb}-${script}`)), {
      class: "toggle",
      part: "button",
    });
    const show = (done: string[]) => {
      const last = done.findLast((action) => action === `${first}-${script}` || action === `${undo}-${script}`);
      verb = last?.startsWith(first) ? undo : first;
      setText(element, labels[verb]?.(script.toUpperCase()) ?? "");
    };
    show([]);
    return { element, show };
  };
  const toggles = ["a", "b"].flatMap((script) => [
    toggle(script, "disable", "enable"),
    toggle(script, "destroy", "spawn"),
  ]);
  return {
    element: h("span", { class: "group wrapping" }, ...toggles.map(({ element }) => element)),
    tick(player) {
      const entries = (player.values("actions")[0]?.text ?? "").split(",").map((entry) => entry.split("@"));
      // An action just taken lies a microsecond ahead of the playhead.
      const isDone = (at = "") =>
        Number.parseFloat(at) * (at.endsWith("ms") ? 1 : 1000) <= player.transport.playhead + 0.002;
      const done = entries.filter(([, at]) => isDone(at)).map(([action = ""]) => action);
      for (const { show } of toggles) show(done);
    },
  };
}
