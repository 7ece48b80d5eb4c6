// Controls through which the visitor plays the simulated game.

import { button, h, setText } from "../../core/dom";
import type { Gamepad, Toggle } from "../../core/wasm";
import type { Host, Part } from "../part";

export function pressControl(host: Host, label: string): Part {
  const press = () => host.change((stepper) => stepper.act("press"));
  // A click comes only as the button is let go, which would add a delay of our own.
  const element = h(
    "button",
    {
      type: "button",
      class: "primary press",
      part: "button",
      onpointerdown: (event: PointerEvent) => event.button === 0 && press(),
      onclick: (event: MouseEvent) => event.detail === 0 && press(),
    },
    host.t(label),
  );
  return {
    element,
    onStage(event, player) {
      // In a paused figure, a click on a frame is a pick.
      if (!player.transport.playing && player.read((stepper) => stepper.inspected(player.width))) return;
      // A finger that comes down may be starting to scroll. If so, it never comes up.
      if (event.type === (event.pointerType === "touch" ? "pointerup" : "pointerdown")) press();
    },
    onKey(event) {
      const { target } = event;
      // Space belongs to a text field, and to any other button.
      const isTaken = target !== element && target instanceof Element && target.matches("[type=text], button");
      if (event.key !== " " || isTaken) return;
      event.preventDefault();
      if (!event.repeat) press();
    },
  };
}

const DIRECTION_KEYS = [/^(ArrowLeft|KeyA)$/, /^(ArrowRight|KeyD)$/];

/** Left and right, for as long as their button or key is held, and a press. */
export function gamepadControl(host: Host, { directions, release, press: pressLabel }: Gamepad): Part {
  const press = pressControl(host, pressLabel);
  let held: string[] = [];
  const hold = (names: string[]) => {
    const [before, action] = [held.at(-1), names.at(-1)];
    held = names;
    // Letting go must not start a game that has been paused meanwhile.
    if (action !== before && (action || host.player?.transport.playing))
      host.change((stepper) => stepper.act(action ?? release));
  };
  const set = (name: string, isDown: boolean) => hold([...held.filter((it) => it !== name), ...(isDown ? [name] : [])]);
  const directionOf = ({ code }: KeyboardEvent) => directions[DIRECTION_KEYS.findIndex((keys) => keys.test(code))];
  const buttons = directions.map(({ name, label }) =>
    h(
      "button",
      {
        type: "button",
        class: "press",
        part: "button",
        onpointerdown: (event: PointerEvent) => event.button === 0 && set(name, true),
        onpointerup: () => set(name, false),
        onpointerleave: (event: PointerEvent) =>
          event.buttons + Number(event.pointerType === "touch") && set(name, false),
        // A keyboard or a screen reader cannot hold a button, so there it is a switch.
        onclick: (event: MouseEvent) => event.detail === 0 && hold(held.includes(name) ? [] : [name]),
      },
      host.t(label),
    ),
  );
  return {
    ...press,
    element: h("span", { class: "group gamepad" }, ...buttons, press.element),
    onKey(event) {
      press.onKey?.(event);
      const direction = directionOf(event);
      // Arrows belong to a slider or a menu, and in a paused figure they pick frames.
      const isTaken = (event.target as Element).matches("input, select") || !host.player?.transport.playing;
      if (!direction || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (!event.repeat) set(direction.name, true);
    },
    onKeyUp(event) {
      if (!event) return hold([]);
      const direction = directionOf(event);
      if (direction) set(direction.name, false);
    },
  };
}

/** A scene's row of buttons, each of which does an action or undoes it, as the scene stands. */
export function togglesControl(host: Host, toggles: Toggle[]): Part {
  const buttons = toggles.map(({ first, undo }) => {
    let next: typeof first | undefined = first;
    const act = () => host.change((stepper) => next && stepper.act(next.name));
    const element = button(host.t(first.label), act, { class: "toggle", part: "button" });
    const show = (offered: string[]) => {
      next = [first, undo].find(({ name }) => offered.includes(name));
      setText(element, host.t((next ?? first).label));
      // A button that is disabled outright would drop the keyboard's focus.
      element.setAttribute("aria-disabled", String(!next));
    };
    return { element, show };
  });
  return {
    element: h("span", { class: "group wrapping" }, ...buttons.map(({ element }) => element)),
    tick(player) {
      const offered = player.snapshot.scene_control ? player.read((stepper) => stepper.actions_offered()) : [];
      for (const { show } of buttons) show(offered);
    },
  };
}
