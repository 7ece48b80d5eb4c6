// The window around the game: whether it is seen and has the focus, its dialogs, and the pointer's lock.
import { replace, replaceProperty } from "../patch";
import { setTimer } from "./timers";

let [isHidden, hasFocus] = [false, true];
let locked: Element | null = null;

export const lockedElement = (): Element | null => locked;

export function setFocus(value: boolean): void {
  hasFocus = value;
  const type = value ? "focus" : "blur";
  if (document.activeElement !== document.body) document.activeElement?.dispatchEvent(new FocusEvent(type));
  dispatchEvent(new FocusEvent(type));
}

export function setHidden(value: boolean): void {
  isHidden = value;
  for (const type of ["visibilitychange", "webkitvisibilitychange"])
    document.dispatchEvent(new Event(type, { bubbles: true }));
}

function lockPointer(element: Element | null): void {
  setTimer(() => {
    locked = element;
    document.dispatchEvent(new Event("pointerlockchange", { bubbles: true }));
  }, 0);
}

export function replaceWindow(): void {
  const properties: [string, () => unknown][] = [
    ["hidden webkitHidden", () => isHidden],
    ["visibilityState webkitVisibilityState", () => (isHidden ? "hidden" : "visible")],
    ["pointerLockElement", () => locked],
  ];
  for (const [names, get] of properties)
    for (const name of names.split(" ")) replaceProperty(Document.prototype, name, () => ({ get }));
  replace(Document.prototype, "hasFocus", () => () => hasFocus);
  for (const type of ["blur", "focus", "visibilitychange", "webkitvisibilitychange"])
    addEventListener(
      type,
      (event) => event.isTrusted && !(event.target instanceof Element) && event.stopImmediatePropagation(),
      true,
    );

  replace(window, "alert print", () => () => {});
  replace(window, "open", () => () => null);
  replace(window, "confirm", () => () => true);
  replace(window, "prompt", () => (_, suggestion) => suggestion || "Player");
  // Each of these needs a real press.
  replace(Element.prototype, "requestFullscreen webkitRequestFullscreen", () => async () => {});
  replace(Element.prototype, "setPointerCapture releasePointerCapture", () => () => {});
  replace(Document.prototype, "exitPointerLock", () => () => lockPointer(null));
  replace(
    Element.prototype,
    "requestPointerLock",
    () =>
      async function () {
        lockPointer(this);
      },
  );
  // An engine then takes WebGL, whose calls are recorded.
  Reflect.deleteProperty(Navigator.prototype, "gpu");
}
