// The game believes that it is served from a host that does not exist. This finds the file that an address there means.

const ORIGIN = "https://game.invalid";
/** The files are a folder down, so that an address from the root can be told from one that is relative. */
const FOLDER = "/game-files/";

type Specifiers = Record<string, string>;

export interface ImportMap {
  imports?: Specifiers;
  scopes?: Record<string, Specifiers>;
}

/** `own` is an address that needs no network, such as a `data:` URL. */
export type Target = { is: "file" | "missing"; path: string } | { is: "blocked"; url: string } | { is: "own" };

/** Brackets and quotes are escaped too, since the address goes into stack traces and style sheets. */
export const urlOf = (path: string): string =>
  ORIGIN + FOLDER + path.replace(/[^/]+/g, encodeURIComponent).replace(/[()']/g, escape);

export const isGameUrl = (url: string): boolean => url.startsWith(`${ORIGIN}/`);

export function resolved(address: string, base: string): URL | undefined {
  try {
    return new URL(address, base);
  } catch {
    return undefined;
  }
}

function unescaped(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** A game that was made on Windows or macOS may spell a name in any case. */
const folded = (path: string) => path.normalize().toLowerCase();

export class Addresses {
  readonly #paths: Set<string>;
  readonly #byFolded: Map<string, string>;
  /** What the root may be: the entry's folder, and each one above it. */
  readonly #roots: string[];

  constructor(paths: Iterable<string>, entry: string) {
    this.#paths = new Set(paths);
    this.#byFolded = new Map([...this.#paths].map((path) => [folded(path), path]));
    const folders = entry.split("/").slice(0, -1);
    this.#roots = [...folders.map((_, i) => `${folders.slice(0, folders.length - i).join("/")}/`), ""];
  }

  find(address: string, base: string): Target {
    const url = resolved(address, base);
    if (!url || address.trim() === "" || address.startsWith("#") || /^(data|blob|about|javascript):/.test(url.href))
      return { is: "own" };
    if (url.origin !== ORIGIN) return { is: "blocked", url: url.href };
    const written = unescaped(url.pathname).replace(/\/+/g, "/");
    const isRelative = written.startsWith(FOLDER);
    const wanted = written.slice(isRelative ? FOLDER.length : 1);
    for (const candidate of isRelative ? [wanted] : this.#fromRoot(wanted)) {
      const path = this.#paths.has(candidate) ? candidate : this.#byFolded.get(folded(candidate));
      if (path !== undefined) return { is: "file", path };
    }
    return { is: "missing", path: isRelative ? wanted : written };
  }

  /** A build for `/my-game/` has that folder in each address, and not among its files. */
  #fromRoot(wanted: string): string[] {
    const withoutBase = wanted.slice(wanted.indexOf("/") + 1);
    return [wanted, withoutBase].flatMap((path) => this.#roots.map((root) => root + path));
  }
}

/** The address that an import means, or nothing for a package's name that the map lacks. `mapBase` is the page's. */
export function importedUrl(specifier: string, from: string, map: ImportMap, mapBase: string): string | undefined {
  const asUrl = (text: string, base: string) =>
    /^(\.{0,2}\/|\w+:)/.test(text) ? resolved(text, base)?.href : undefined;
  const longestFirst = <T>(entries: [string, T][]) => entries.sort(([a], [b]) => b.length - a.length);
  const isMatch = (key: string, text: string) => key === text || (key.endsWith("/") && text.startsWith(key));
  const url = asUrl(specifier, from);
  const wanted = url ?? specifier;
  const scopes = longestFirst(Object.entries(map.scopes ?? {})).filter(([scope]) =>
    isMatch(resolved(scope, mapBase)?.href ?? "", from),
  );
  for (const specifiers of [...scopes.map(([, each]) => each), map.imports])
    for (const [written, to] of longestFirst(Object.entries(specifiers ?? {}))) {
      const key = asUrl(written, mapBase) ?? written;
      if (isMatch(key, wanted)) return resolved(to + wanted.slice(key.length), mapBase)?.href;
    }
  return url;
}
