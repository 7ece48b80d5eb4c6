// What a page with no origin may not use, made afresh in memory for each run, and what would get past the policy.
import * as database from "fake-indexeddb";
import { define } from "../../patch";
import type { Place } from "./location";

function storage(): Storage {
  const items = new Map<string, string>();
  const methods = {
    getItem: (key: unknown) => items.get(String(key)) ?? null,
    setItem: (key: unknown, value: unknown) => void items.set(String(key), String(value)),
    removeItem: (key: unknown) => void items.delete(String(key)),
    clear: () => items.clear(),
    key: (index: number) => [...items.keys()][index] ?? null,
    get length() {
      return items.size;
    },
  };
  return new Proxy(methods, {
    get: (_, key) => (key in methods ? Reflect.get(methods, key) : items.get(String(key))),
    set: (_, key, value) => Boolean(items.set(String(key), String(value))),
    has: (_, key) => key in methods || items.has(String(key)),
    deleteProperty: (_, key) => items.delete(String(key)) || true,
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key) =>
      items.has(String(key)) ? { value: items.get(String(key)), enumerable: true, configurable: true } : undefined,
  });
}

function standInForCookies(): void {
  const cookies = new Map<string, string>();
  Object.defineProperty(document, "cookie", {
    get: () => [...cookies.values()].join("; "),
    set(text) {
      const [pair = ""] = String(text).split(";");
      const name = pair.split("=")[0]?.trim() ?? "";
      const expiry = Date.parse(/;\s*expires=([^;]*)/i.exec(text)?.[1] ?? "");
      if (/;\s*max-age=(0|-)/i.test(text) || expiry <= Date.now()) cookies.delete(name);
      else cookies.set(name, pair.trim());
    },
  });
}

/** A real entry would go into the history of the visitor's tab. */
function standInForHistory(place: Place): void {
  for (const name of ["pushState", "replaceState"])
    define(history, name, (state: unknown, _: unknown, address?: unknown) => {
      define(history, "state", state);
      if (address) place.rename(address);
    });
  for (const name of ["back", "forward", "go"]) define(history, name, () => {});
}

/** The sandbox would refuse a form before the game heard of it, and a link would take the game away. */
function standInForLinksAndForms(place: Place): void {
  HTMLFormElement.prototype.requestSubmit = function (submitter) {
    this.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter }));
  };
  addEventListener("click", (event) => {
    const pressed = event.target instanceof Element ? event.target.closest("a[href], button, input") : null;
    if (event.defaultPrevented) return;
    if (pressed instanceof HTMLAnchorElement && pressed.protocol !== "javascript:") {
      event.preventDefault();
      if (!pressed.target && !pressed.hasAttribute("download")) place.go(pressed.getAttribute("href"));
    } else if (
      (pressed instanceof HTMLButtonElement || pressed instanceof HTMLInputElement) &&
      pressed.type === "submit"
    ) {
      if (pressed.form) event.preventDefault();
      pressed.form?.requestSubmit(pressed);
    }
  });
}

export function installStandIns(place: Place, address: string): void {
  for (const name of ["localStorage", "sessionStorage"]) define(window, name, storage());
  for (const [name, value] of Object.entries(database)) if (/^(IDB|indexedDB)/.test(name)) define(window, name, value);
  standInForCookies();
  standInForHistory(place);
  standInForLinksAndForms(place);
  for (const name of ["URL", "documentURI"]) define(document, name, address);
  define(window, "parent", window);
  // A pad's input could not be replayed.
  define(navigator, "getGamepads", () => []);
  // No policy covers WebRTC. The others throw when they are touched, and a game can do without them.
  const removed = ["RTCPeerConnection", "webkitRTCPeerConnection", "SharedWorker", "caches", "cookieStore"];
  for (const name of removed) Reflect.deleteProperty(window, name);
  for (const name of ["serviceWorker", "locks", "storage"]) Reflect.deleteProperty(Navigator.prototype, name);
}
