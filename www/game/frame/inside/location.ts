// The address that the game believes it has, and the helpers that its rewritten scripts call.

import { define } from "../../patch";
import { importedUrl, resolved } from "../addresses";
import { HELPERS_NAME, type Helpers, LOCATION_NAME } from "../messages";
import type { Server } from "./server";

const PARTS = ["href", "origin", "protocol", "host", "hostname", "port", "pathname", "search", "hash"] as const;

export interface Place {
  /** Goes there as a link would. */
  go(address: unknown): void;
  /** Takes that address without going anywhere. */
  rename(address: unknown): void;
}

/** `onLeave` is called in place of loading another page. */
export function standInForLocation(server: Server, start: string, onLeave: (url: string) => void) {
  let url = new URL(start);
  const rename = (address: unknown) => {
    url = resolved(String(address), url.href) ?? url;
  };
  function go(address: unknown): void {
    const [from, to] = [url, resolved(String(address), url.href)];
    if (!to) return;
    if (!to.href.includes("#") || to.href.split("#")[0] !== from.href.split("#")[0]) {
      if (to.origin !== from.origin) server.refuse("blocked", to.href);
      onLeave(to.href);
    } else if (to.href !== from.href) {
      url = to;
      queueMicrotask(() => dispatchEvent(new HashChangeEvent("hashchange", { oldURL: from.href, newURL: to.href })));
    }
  }
  const standIn = { assign: go, replace: go, reload: () => onLeave(url.href), toString: () => url.href };
  for (const part of PARTS)
    Object.defineProperty(standIn, part, {
      enumerable: true,
      get: () => url[part],
      set: (value) => go(part === "href" ? value : Object.assign(new URL(url), { [part]: value })),
    });
  for (const owner of [globalThis, globalThis.document ?? {}])
    Object.defineProperty(owner, LOCATION_NAME, { get: () => standIn, set: go });
  return { go, rename, standIn };
}

/** `load` imports the module at an address. */
export function installHelpers(
  server: Server,
  standIn: object,
  load: (url: string, options?: ImportCallOptions) => Promise<unknown>,
): void {
  const resolve = (specifier: string, from: string) =>
    importedUrl(specifier, from, server.game.importMap, server.game.base);
  const helpers: Helpers = {
    async load(from, specifier, options) {
      const url = resolve(String(specifier), from);
      if (url !== undefined) return load(url, options);
      server.refuse("missing", String(specifier));
      throw new TypeError(`Failed to resolve module specifier "${specifier}"`);
    },
    meta: (from) => ({ url: from, resolve: (specifier) => resolve(specifier, from) }),
    at: (value) => (value === location ? standIn : value),
  };
  define(globalThis, HELPERS_NAME, helpers);
}
