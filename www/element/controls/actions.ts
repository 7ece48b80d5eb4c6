// Controls through which the visitor plays the simulated game.
import { button } from "../../dom";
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
