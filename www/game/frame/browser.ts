// The page's browser for a game: sandboxed frames with no network, fed from the visitor's files.
import { h } from "../../core/dom";
import type { GameBrowser, SourceLine, StackFrame, Viewport } from "../protocol";
import { Addresses } from "./addresses";
import type { Mishap, PackedGame, Refusal } from "./messages";
import { writtenIn } from "./sources";
import { FrameTab } from "./tab";

/** A game may ask for a new address in every frame. */
const MOST_REFUSALS = 50;

/** It is unseen but inside the window, because a browser slows a frame that is outside it or not displayed. */
const BACKSTAGE = "position:fixed;top:0;left:0;width:2px;height:2px;overflow:hidden;opacity:0.01;pointer-events:none";

export class FrameBrowser implements GameBrowser {
  readonly #addresses: Addresses;
  readonly #refused = { blocked: new Set<string>(), missing: new Set<string>() };

  /** `backstage` is where the frames of a check go. */
  constructor(
    private readonly game: PackedGame,
    private readonly backstage: HTMLElement,
  ) {
    this.#addresses = new Addresses(game.ranges.keys(), game.entry);
  }

  /** A tab that the caller puts in the page. */
  newTab(viewport: Viewport, title: string, onMishap?: (mishap: Mishap) => void): FrameTab {
    const onRefusal = (kind: Refusal, what: string) => {
      if (this.#refused[kind].size < MOST_REFUSALS) this.#refused[kind].add(what);
    };
    return new FrameTab({ game: this.game, viewport, title, onRefusal, onMishap });
  }

  async open(viewport: Viewport): Promise<FrameTab> {
    const tab = this.newTab(viewport, this.game.entry);
    this.backstage.replaceChildren(h("div", { style: BACKSTAGE, inert: true }, tab.element));
    try {
      await tab.ready;
    } catch (error) {
      tab.close();
      throw error;
    }
    return tab;
  }

  async locate({ url, line }: StackFrame): Promise<SourceLine | undefined> {
    const target = url.includes(":") ? this.#addresses.find(url, this.game.base) : undefined;
    return target?.is === "file" && Number.isInteger(line) ? { file: writtenIn(target.path), line } : undefined;
  }

  refused() {
    return { blocked: [...this.#refused.blocked], missing: [...this.#refused.missing] };
  }
}
