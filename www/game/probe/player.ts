// A real player's input. The game never gets it directly, so what the player sees is what a replay does.
import type { Input } from "../protocol";

type Untimed<T> = T extends Input ? Omit<T, "atMs"> : never;
export type PlayerInput = Untimed<Input>;

const SWALLOWED = [
  ..."click dblclick auxclick contextmenu keypress wheel pointerover pointerout pointercancel".split(" "),
  ..."mousedown mouseup mousemove mouseover mouseout touchstart touchmove touchend".split(" "),
];

function intercept<T extends Event>(type: string, take: (event: T) => void = () => {}): void {
  const listener = (event: Event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    // These bring the focus to the game, take it away, or are the browser's own.
    const { key, ctrlKey, metaKey } = event as KeyboardEvent;
    const isBrowsers = /^(mouse|pointer)down$|^wheel$/.test(type) || key === "Tab" || ctrlKey || metaKey;
    if (!isBrowsers && event.cancelable) event.preventDefault();
    take(event as T);
  };
  addEventListener(type, listener, { capture: true, passive: false });
}

/** It must be called before any other listener is added. */
export function listenToPlayer(onInput: (input: PlayerInput) => void): void {
  const held = new Map<string, string>();
  for (const type of ["keydown", "keyup"] as const)
    intercept<KeyboardEvent>(type, ({ code, key, repeat }) => {
      if (repeat || key === "Tab" || !code) return;
      if (type === "keydown") held.set(code, key);
      else held.delete(code);
      onInput({ type, code, key });
    });
  for (const type of ["pointerdown", "pointerup", "pointermove"] as const)
    intercept<PointerEvent>(type, ({ clientX, clientY, button, pointerType, isPrimary }) => {
      const [x, y, isTouch] = [Math.round(clientX), Math.round(clientY), pointerType === "touch" || undefined];
      if (isPrimary) onInput({ type, x, y, button: button > 0 ? button : undefined, isTouch });
    });
  for (const type of SWALLOWED) intercept(type);
  // The release of a key that is held as the focus goes would never come.
  addEventListener(
    "blur",
    (event) => {
      if (!event.isTrusted || event.target !== window) return;
      for (const [code, key] of held) onInput({ type: "keyup", code, key });
      held.clear();
    },
    true,
  );
}
