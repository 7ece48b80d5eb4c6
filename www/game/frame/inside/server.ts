// Serves the game's files as blob URLs. They are made here, because a frame can read only those of its own origin.
import { lookup } from "mrmime";
import { Addresses, resolved, type Target, urlOf } from "../addresses";
import { rewriteCss } from "../markup";
import type { PackedGame, Refusal } from "../messages";

export const BLOB_URL = /blob:null\/[\w-]+/g;

export class Server {
  readonly #addresses: Addresses;
  readonly #urls = new Map<string, string>();
  readonly #names = new Map<string, string>();
  /** The address that the game wrote, by the one that it was given. */
  readonly #written = new Map<string, string>();
  readonly #refused = new Set<string>();
  /** It leads nowhere, so that a load fails without the browser ever seeing the address. */
  readonly #nowhere = "blob:null/refused-";
  readonly #refusedUrls = new Map<string, string>();

  constructor(
    readonly game: PackedGame,
    /** What relative addresses start from. */
    readonly base: string,
    private readonly onRefusal: (kind: Refusal, what: string) => void,
  ) {
    this.#addresses = new Addresses(game.ranges.keys(), game.entry);
  }

  /** Notes a refusal too. */
  find(address: string, base = this.base): Target {
    const target = this.#addresses.find(address, base);
    if (target.is === "blocked") this.refuse("blocked", target.url);
    if (target.is === "missing") this.refuse("missing", target.path);
    return target;
  }

  refuse(kind: Refusal, what: string): void {
    if (!this.#refused.has(what)) this.onRefusal(kind, what);
    this.#refused.add(what);
  }

  /** What to give the browser in place of an address. */
  served(address: string, base = this.base): string {
    const target = this.find(address, base);
    if (target.is === "own") return address;
    const url =
      target.is === "file" ? this.urlOfFile(target.path) + (/#.*/.exec(address)?.[0] ?? "") : this.#dead(address);
    if (target.is === "file") this.#checkImports(target.path);
    this.#written.set(url, address);
    return url;
  }

  servedCss(css: string, base = this.base): string {
    return rewriteCss(css, (address) => this.served(address, base));
  }

  /** Undoes `served`. */
  written(url: string): string {
    return this.#written.get(url) ?? url;
  }

  /** As a property such as `src` gives it. */
  absolute(url: string): string {
    const address = this.#written.get(url);
    return address === undefined ? url : (resolved(address, this.base)?.href ?? address);
  }

  /** Puts each file's address in place of its blob URL, which means nothing outside this run. */
  named(text: string): string {
    return text.replace(BLOB_URL, (url) => this.#names.get(url) ?? this.written(url));
  }

  urlOfFile(path: string): string {
    const known = this.#urls.get(path);
    if (known) return known;
    // A style sheet that imports itself meets this.
    this.#urls.set(path, this.#nowhere);
    const url = URL.createObjectURL(this.file(path));
    this.#urls.set(path, url);
    this.#names.set(url, urlOf(path));
    return url;
  }

  file(path: string): Blob {
    const css = this.game.styleSheets.get(path);
    if (css !== undefined) return new Blob([this.servedCss(css, urlOf(path))], { type: "text/css;charset=utf-8" });
    const [start, end] = this.game.ranges.get(path) ?? [];
    const type = lookup(path) ?? "";
    return this.game.bytes.slice(start, end, type.endsWith("javascript") ? `${type};charset=utf-8` : type);
  }

  /** The import map that leads each module to the others, in circles too. */
  importMap(): Record<string, string> {
    const urls = new Set([...this.game.imports.values()].flat());
    return Object.fromEntries(
      [...urls].flatMap((url) => {
        const target = url.includes(":") ? this.#addresses.find(url, this.base) : undefined;
        if (!target || target.is === "own") return [];
        return [[url, target.is === "file" ? this.urlOfFile(target.path) : this.#dead(url)]];
      }),
    );
  }

  #dead(address: string): string {
    const url = this.#refusedUrls.get(address) ?? this.#nowhere + this.#refusedUrls.size;
    this.#refusedUrls.set(address, url);
    return url;
  }

  /** The browser follows a module's imports by the map, and does not say which one failed. */
  #checkImports(first: string): void {
    const paths = new Set([first]);
    for (const path of paths)
      for (const url of this.game.imports.get(path) ?? []) {
        const target = url.includes(":") ? this.find(url) : this.refuse("missing", url);
        if (target?.is === "file") paths.add(target.path);
      }
  }
}
