// Controls through which the visitor plays the simulated game.
import type { Toggle } from "../../core/wasm";
import { button, h, setText } from "../../dom";
import type { Host, Part } from "../part";

export function pressControl(host: Host): Part {
  const press = () => host.change((stepper) => stepper.act("press"));
  return {
    element: button(host.t("Press: click, tap or Space"), press, { class: "primary", part: "button" }),
    onStage(event) {
      if (event instanceof PointerEvent) {
        // A finger that comes down may be starting to scroll. If so, it never comes up.
        if (event.type === (event.pointerType === "touch" ? "pointerup" : "pointerdown")) press();
      } else if (event.key === " ") {
        event.preventDefault();
        if (!event.repeat) press();
      }
    },
  };
}

/** A scene's row of buttons, each of which does an action and then offers to undo it. */
export function togglesControl(host: Host, toggles: Toggle[]): Part {
  const buttons = toggles.map(({ first, undo }) => {
    let next = first;
    const act = () => host.change((stepper) => stepper.act(next.name));
    const element = button(host.t(first.label), act, { class: "toggle", part: "button" });
    const show = (taken: string[]) => {
      next = taken.lastIndexOf(first.name) > taken.lastIndexOf(undo.name) ? undo : first;
      setText(element, host.t(next.label));
    };
    return { element, show };
  });
  return {
    element: h("span", { class: "group wrapping" }, ...buttons.map(({ element }) => element)),
    tick({ transport }) {
      for (const { show } of buttons) show(transport.actions_taken);
    },
  };
}
