// From a place in a script that the browser ran to the line that its author wrote.
import { SourceMap } from "node:module";
import { dirname, join, normalize } from "node:path";
import type { Response } from "playwright-core";
import type { SourceLine, StackFrame } from "../../game/protocol";
import type { GameSite } from "./site";

export class SourceLines {
  /** The address of each script's source map, by the script's. */
  readonly #mapAddresses = new Map<string, Promise<string | undefined>>();
  readonly #maps = new Map<string, Promise<SourceMap | undefined>>();

  constructor(readonly site: GameSite) {}

  /** A script's text can be had only while its page is open. */
  note(response: Response): void {
    if (response.request().resourceType() !== "script" || this.#mapAddresses.has(response.url())) return;
    const named = (text: string) =>
      /^\/\/# sourceMappingURL=(\S+)\s*$/.exec(text.slice(text.lastIndexOf("//# source")))?.[1];
    this.#mapAddresses.set(
      response.url(),
      response.text().then(named, () => undefined),
    );
  }

  async locate({ url, line, column }: StackFrame): Promise<SourceLine | undefined> {
    if (!/^https?:/.test(url) || !URL.canParse(url)) return undefined;
    if (!this.#maps.has(url))
      this.#maps.set(
        url,
        this.#mapOf(url).catch(() => undefined),
      );
    const entry = (await this.#maps.get(url))?.findEntry(line - 1, column - 1);
    if (!entry || !("originalSource" in entry) || !entry.originalSource)
      return { file: this.site.nameOf(new URL(url)), line };
    // A source may lie outside the folder that is served, so its path is joined to the name and not to the address.
    const source = entry.originalSource.replace(/^\w+:\/\/[^/]*\//, "");
    const file =
      source === entry.originalSource ? join(dirname(this.site.nameOf(new URL(url))), source) : normalize(source);
    return { file, line: entry.originalLine + 1, isMapped: true };
  }

  /** Nothing is fetched from any origin but the game's. */
  async #mapOf(script: string): Promise<SourceMap | undefined> {
    const name = await this.#mapAddresses.get(script);
    const url = name && new URL(name, script);
    if (!url || (url.protocol !== "data:" && url.origin !== this.site.url.origin)) return undefined;
    const response = await fetch(url, { redirect: "error", signal: AbortSignal.timeout(5000) });
    return new SourceMap(await response.json());
  }
}
