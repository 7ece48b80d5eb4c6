// The <loop-lab> element: attributes and methods in, a figure out.
import type { Report } from "../api";
import { bestTag, loadedLanguage, loadLanguage } from "../core/languages";
import { normalised } from "../core/tables";
import { loadCore, type Stepper } from "../core/wasm";
import { ENGLISH, type Language } from "../core/words";
import { Figure, type Request } from "./figure";
import type { LoopLabElement } from "./interface";
import { ATTRIBUTES, readOptions } from "./options";
import { figureStyles } from "./styles";

/** For the playground's own scripts, which need more than the element offers. */
export const figures = new WeakMap<Element, Figure>();

/** Figures whose load failed. When any load succeeds, they all start. */
const stranded = new Set<() => void>();

export function defineElement(): void {
  if (typeof customElements !== "undefined" && !customElements.get("loop-lab")) {
    customElements.define("loop-lab", elementClass());
  }
}

// Made on demand, because there is no HTMLElement to extend under Node.
const elementClass = () =>
  class extends HTMLElement implements LoopLabElement {
    static observedAttributes = [...new Set([...ATTRIBUTES, ...ATTRIBUTES.map((name) => name.replaceAll("-", "_"))])];

    readonly #figure = new Figure({
      onError: (message) =>
        this.dispatchEvent(Object.assign(new CustomEvent("error", { detail: message }), { message })),
      onRetry: () => this.#start(),
    });
    #loaded = false;
    /** The last language asked for, so that one that cannot be had is not asked for again and again. */
    #askedFor = "";
    #ready = deferred();
    #stale = false;
    /** Calls made before the wasm arrived. */
    #queued: ((stepper: Stepper) => void)[] = [];

    constructor() {
      super();
      const root = this.attachShadow({ mode: "open" });
      root.adoptedStyleSheets = [figureStyles()];
      root.append(this.#figure.frame);
      figures.set(this, this.#figure);
    }

    get ready(): Promise<void> {
      this.#flush();
      return this.#ready.promise;
    }

    get paused(): boolean {
      this.#flush();
      const { player } = this.#figure;
      return player ? !player.transport.playing : this.hasAttribute("paused");
    }

    set paused(paused: boolean) {
      if (paused) this.pause();
      else this.play();
    }

    play(): void {
      this.#command((stepper) => stepper.play());
    }

    pause(): void {
      this.#command((stepper) => stepper.pause());
    }

    seek(ms: number): void {
      if (typeof ms !== "number" || Number.isNaN(ms))
        throw new TypeError(`seek takes milliseconds, not ${String(ms)}.`);
      this.#command((stepper) => stepper.seek(ms));
    }

    report(): Report {
      this.#flush();
      const { player } = this.#figure;
      if (!player) throw new Error("This figure is not running. Await its `ready` first.");
      return player.report();
    }

    connectedCallback(): void {
      this.#start();
    }

    disconnectedCallback(): void {
      stranded.delete(this.#start);
      this.#figure.suspend();
    }

    attributeChangedCallback(): void {
      // Lists for several lanes make sense only together, so changes made in one go are applied in one go.
      if (!this.#stale) queueMicrotask(() => this.#flush());
      this.#stale = true;
    }

    readonly #start = async (): Promise<void> => {
      stranded.delete(this.#start);
      if (this.#ready.failed) this.#ready = deferred();
      this.#apply();
      try {
        await Promise.all([loadCore(), loadLanguage(this.#languageTag())]);
        this.#loaded = true;
      } catch (error) {
        if (this.isConnected) stranded.add(this.#start);
        this.#fail(error);
        return;
      }
      this.#apply();
      for (const start of stranded) start();
    };

    #flush(): void {
      if (this.#stale) this.#apply();
    }

    #apply(): void {
      this.#stale = false;
      if (!this.isConnected) return;
      try {
        const request = this.#request();
        this.#figure.prepare(request);
        if (!this.#loaded) return;
        this.#figure.run(request);
        for (const command of this.#queued.splice(0)) this.#figure.change(command);
        if (this.#ready.failed) this.#ready = deferred();
        this.#ready.resolve();
      } catch (error) {
        // Until the wasm is here, a script that made the element has had no chance to listen.
        if (this.#loaded) this.#fail(error);
      }
    }

    #fail(error: unknown): void {
      this.#figure.fail(error);
      this.#ready.reject(error);
    }

    #request(): Request {
      const attributes = new Map([...this.attributes].map(({ name, value }) => [normalised(name), value]));
      const strays = [...attributes].filter(
        ([name]) => !ATTRIBUTES.includes(name) && !(name in HTMLElement.prototype) && name !== "class",
      );
      return { options: readOptions(attributes), language: this.#language(), paused: attributes.has("paused"), strays };
    }

    #languageTag(): string {
      const stated = this.closest("[lang]")?.getAttribute("lang");
      return bestTag(stated ? [stated] : navigator.languages);
    }

    #language(): Language {
      const tag = this.#languageTag();
      if (!loadedLanguage(tag) && tag !== this.#askedFor) loadLanguage(tag).then(() => this.#apply());
      this.#askedFor = tag;
      return loadedLanguage(tag) ?? ENGLISH;
    }

    #command(command: (stepper: Stepper) => void): void {
      this.#flush();
      if (this.#figure.player) this.#figure.player.change(command);
      else this.#queued.push(command);
    }
  };

function deferred() {
  const state = { settled: false, failed: false, resolve: () => {}, reject: (_: unknown) => {} };
  const promise = new Promise<void>((resolve, reject) => {
    state.resolve = () => {
      state.settled = true;
      resolve();
    };
    state.reject = (error) => {
      state.failed ||= !state.settled;
      state.settled = true;
      reject(error);
    };
  });
  // The figure shows its own error; a page that never awaits `ready` should not get an unhandled rejection too.
  promise.catch(() => {});
  return Object.assign(state, { promise });
}
