// The <loop-lab> element: attributes and methods in, a figure out.
import { lacking } from "../core/compile";
import { bestTag, loadedLanguage, loadLanguage } from "../core/languages";
import { ENGLISH, type Language } from "../core/words";
import type { Report } from "../types";
import { Figure } from "./figure";
import type { LoopLabElement } from "./interface";
import { type Command, Lifecycle, type Request } from "./lifecycle";
import { mediaEvents } from "./media";
import { ATTRIBUTES, attributesOf, readOptions } from "./options";
import { SCALE } from "./scale";
import { needsReading, straysAmong } from "./strays";
import { figureStyles } from "./styles";

const figures = new WeakMap<Element, Figure>();

/** For the site's own scripts, which need more than the element offers. */
export function figureOf(element: Element): Figure {
  const figure = figures.get(element);
  if (!figure) throw new Error(`<${element.localName}> is not a figure`);
  return figure;
}

export function defineElement(): void {
  if (typeof customElements !== "undefined" && !customElements.get("loop-lab")) {
    // So that it is a number when it is read, however the author has worked it out.
    CSS.registerProperty?.({ name: SCALE, syntax: "<number>", inherits: true, initialValue: "1" });
    customElements.define("loop-lab", elementClass());
    customElements.define("loop-cue", cueClass());
  }
}

/** Notes, listings, cues and the advice on mistakes share a script, which only a page that has one fetches. */
const direction = () => import("./direction").catch(lacking("looplab-direction.js"));

const cueClass = () =>
  class extends HTMLElement {
    async connectedCallback(): Promise<void> {
      // The page's first picture comes first. Its figure may be next in line to be upgraded.
      await customElements.whenDefined("loop-lab");
      await document.querySelector("loop-lab")?.ready?.catch(() => {});
      direction().then(
        ({ enlivenCue }) => enlivenCue(this, figureOf),
        ({ message }) => {
          const { title } = this;
          this.title = message;
          // A cue is prose, with no room for a button, so a click on it tries again.
          this.onclick = () => {
            [this.title, this.onclick] = [title, null];
            this.connectedCallback();
          };
        },
      );
    }
  };

// Made on demand, because there is no HTMLElement to extend under Node.
const elementClass = () =>
  class extends HTMLElement implements LoopLabElement {
    static observedAttributes = [...new Set([...ATTRIBUTES, ...ATTRIBUTES.map((name) => name.replaceAll("-", "_"))])];

    readonly #figure: Figure = new Figure({
      onError: (message) =>
        this.dispatchEvent(Object.assign(new CustomEvent("error", { detail: message }), { message })),
      onRetry: () => this.#life.retry(),
      onRevise: () => {
        this.#isUpdatePending = true;
        this.#flush();
      },
    });
    readonly #life: Lifecycle = new Lifecycle(this.#figure, {
      request: () => this.#request(),
      languageTag: () => this.#languageTag(),
    });
    #isUpdatePending = false;

    constructor() {
      super();
      const root = this.attachShadow({ mode: "open" });
      root.adoptedStyleSheets = [figureStyles()];
      root.append(this.#figure.frame);
      figures.set(this, this.#figure);
      this.#figure.listeners.add(mediaEvents(this));
      const attributeFilter = ["at", "until", "lane", "lines", "update", "render", "wait"];
      const children = { childList: true, characterData: true, subtree: true, attributeFilter };
      new MutationObserver(() => this.#requestUpdate()).observe(this, children);
    }

    get ready(): Promise<void> {
      this.#flush();
      return this.#life.ready;
    }

    get paused(): boolean {
      this.#flush();
      return this.#life.paused;
    }

    set paused(paused: boolean) {
      this.#command(paused ? "pause" : "play");
    }

    get seeking(): boolean {
      this.#flush();
      return this.#figure.player?.read((stepper) => stepper.is_seeking()) ?? false;
    }

    get currentTime(): number {
      this.#flush();
      return this.#life.playhead / 1000;
    }

    set currentTime(seconds: number) {
      if (!Number.isFinite(Number(seconds))) throw new TypeError(`currentTime takes seconds, not "${seconds}".`);
      this.#command(seconds * 1000);
    }

    get ended(): boolean {
      this.#flush();
      return this.#figure.player?.transport.ended ?? false;
    }

    play(): void {
      this.#command("play");
    }

    pause(): void {
      this.#command("pause");
    }

    seek(ms: number): void {
      if (typeof ms !== "number" || Number.isNaN(ms))
        throw new TypeError(`seek takes milliseconds, not ${typeof ms === "string" ? `"${ms}"` : String(ms)}.`);
      this.#command(ms);
    }

    report(): Report {
      this.#flush();
      const { player } = this.#figure;
      if (!player || this.#life.isOutOfDate) throw new Error("This figure is not running. Await its `ready` first.");
      return player.report();
    }

    connectedCallback(): void {
      // A value set before this script ran is a plain property, which hides the accessor.
      for (const name of ["paused", "currentTime"] as const) {
        if (!Object.hasOwn(this, name)) continue;
        const value = this[name];
        Reflect.deleteProperty(this, name);
        Reflect.set(this, name, value);
      }
      this.#life.connect();
    }

    disconnectedCallback(): void {
      this.#life.disconnect();
    }

    attributeChangedCallback(name: string, before: string | null, now: string | null): void {
      if (name === "paused" && (before === null) !== (now === null)) this.#life.queue(now === null ? "play" : "pause");
      this.#requestUpdate();
    }

    /** Lists for several lanes make sense only together, so changes made in one go are applied in one go. */
    #requestUpdate(): void {
      if (!this.#isUpdatePending) queueMicrotask(() => this.#flush());
      this.#isUpdatePending = true;
    }

    #flush(): void {
      if (!this.#isUpdatePending) return;
      this.#isUpdatePending = false;
      this.#life.update();
    }

    #command(command: Command): void {
      this.#flush();
      this.#life.command(command);
    }

    #request(): Request {
      const figure = this.#figure;
      const attributes = new Map([...attributesOf(this), ...figure.cued]);
      figure.strays = straysAmong(attributes.keys());
      figure.seat([...this.children]);
      if (!figure.checkDirection && (figure.strays.length > 0 || [...this.childNodes].some(needsReading))) {
        direction().then(
          ({ direct }) => direct(this, figure),
          (error) => figure.fail(error),
        );
      }
      const code = this.querySelector('script[type="text/looplab"]')?.textContent?.replace(/^\s*\n|\s+$/g, "") ?? "";
      return { options: readOptions(attributes), language: this.#language(), code };
    }

    #languageTag(): string {
      const stated = this.closest("[lang]")?.getAttribute("lang");
      return bestTag(stated ? [stated] : navigator.languages);
    }

    /** English until the wanted one has arrived. */
    #language(): Language {
      const tag = this.#languageTag();
      if (!loadedLanguage(tag)) loadLanguage(tag).then((language) => language.tag === tag && this.#requestUpdate());
      return loadedLanguage(tag) ?? ENGLISH;
    }
  };
