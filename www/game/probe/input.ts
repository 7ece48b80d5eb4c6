// Gives the game one input as the events that a browser would send.
import { KEYS } from "../keys";
import type { Input, KeyInput, PointerInput } from "../protocol";
import { pointAside, startingPoint } from "./stage";
import { lockedElement } from "./window";

const EVENT = { bubbles: true, cancelable: true, composed: true, view: window };
const FOCUSABLE = "button, input, select, textarea, [tabindex]";

const heldKeys = new Set<string>();
let [pointer, buttons] = [{ x: 0, y: 0 }, 0];
let [hovered, pressed]: (Element | undefined)[] = [];

function send(target: Element, event: Event): boolean {
  // The first reading fixes it.
  void event.timeStamp;
  return target.dispatchEvent(event);
}

function giveKey({ type, code, key = KEYS.get(code)?.key ?? code }: KeyInput): void {
  if (type === "keydown") heldKeys.add(code);
  else heldKeys.delete(code);
  const target = document.activeElement ?? document.documentElement;
  const isHeld = (name: string) => heldKeys.has(`${name}Left`) || heldKeys.has(`${name}Right`);
  const init = { ...EVENT, code, key, shiftKey: isHeld("Shift"), ctrlKey: isHeld("Control"), altKey: isHeld("Alt") };
  const keyCode = KEYS.get(code)?.keyCode ?? 0;
  if (!send(target, new KeyboardEvent(type, { ...init, keyCode, which: keyCode })) || type === "keyup") return;
  const charCode = key.length === 1 ? key.charCodeAt(0) : key === "Enter" ? 13 : 0;
  const press = { ...init, charCode, keyCode: charCode, which: charCode };
  if (charCode && !send(target, new KeyboardEvent("keypress", press))) return;
  if (target instanceof HTMLInputElement && /^(text|number|search)$/.test(target.type)) typeInto(target, key);
}

/** An event that a script sends types nothing by itself. */
function typeInto(field: HTMLInputElement, key: string): void {
  if (key === "Enter") field.form?.requestSubmit();
  if (key.length > 1 && key !== "Backspace") return;
  field.value = key === "Backspace" ? field.value.slice(0, -1) : field.value + key;
  send(field, new InputEvent("input", EVENT));
}

function sendTouch(target: Element, type: string, position: MouseEventInit): boolean {
  const { clientX = 0, clientY = 0 } = position;
  const touch = { identifier: 0, target, ...position, pageX: clientX + scrollX, pageY: clientY + scrollY };
  const list = (touches: object[]) => Object.assign(touches, { item: (index: number) => touches[index] });
  const touches = list(type === "touchend" ? [] : [touch]);
  // A browser without a touch screen has no TouchEvent.
  const event = Object.assign(new UIEvent(type, EVENT), { touches, targetTouches: touches });
  return send(target, Object.assign(event, { changedTouches: list([touch]) }));
}

const TOUCHES = { pointerdown: "touchstart", pointermove: "touchmove", pointerup: "touchend" };

function givePointer({ type, x, y, button = 0, isTouch, isAside }: PointerInput): void {
  const isPlaced = x !== undefined && y !== undefined;
  const at = isPlaced ? { x, y } : type === "pointerup" ? pointer : isAside ? pointAside() : startingPoint();
  const under = document.elementFromPoint(at.x, at.y) ?? document.documentElement;
  const target = lockedElement() ?? (isTouch && type !== "pointerdown" ? (pressed ?? under) : under);
  if (type !== "pointermove") buttons = type === "pointerdown" ? ([1, 4, 2][button] ?? 0) : 0;
  const position = { clientX: at.x, clientY: at.y, screenX: at.x, screenY: at.y };
  const movement = { movementX: at.x - pointer.x, movementY: at.y - pointer.y };
  const kind = { pointerId: 1, isPrimary: true, pointerType: isTouch ? "touch" : "mouse" };
  const init = { ...EVENT, ...position, ...movement, ...kind, button, buttons };
  const sendMouse = (name: string, to = target) => send(to, new MouseEvent(name, init));
  pointer = at;
  if (target !== hovered)
    for (const [name, to] of [
      ["out", hovered],
      ["over", target],
    ] as const)
      if (to) {
        send(to, new PointerEvent(`pointer${name}`, init));
        sendMouse(`mouse${name}`, to);
      }
  hovered = target;
  send(target, new PointerEvent(type, init));
  const goesOn = isTouch ? sendTouch(target, TOUCHES[type], position) : sendMouse(type.replace("pointer", "mouse"));
  if (type === "pointerdown") {
    pressed = goesOn || !isTouch ? target : undefined;
    if (goesOn) target.closest<HTMLElement>(FOCUSABLE)?.focus({ preventScroll: true });
  } else if (type === "pointerup" && pressed === target && (goesOn || !isTouch)) {
    if (isTouch) for (const name of ["mousedown", "mouseup"]) sendMouse(name);
    sendMouse(button === 2 ? "contextmenu" : "click");
  }
}

export const give = (input: Input): void => ("code" in input ? giveKey(input) : givePointer(input));
