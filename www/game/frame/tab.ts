// One load of the game, in a sandboxed frame. Nothing that comes back from it is trusted.
import frameSource from "frame-source";
import probeSource from "probe-source";
import { h } from "../../core/dom";
import { type Box, GAME_LIMITS, type GameTab, isJpegUrl, type Probe, type Viewport } from "../protocol";
import { isGameUrl } from "./addresses";
import type { FrameMessage, Mishap, PackedGame, Question, Refusal, Start } from "./messages";

const GAME_POLICY = [
  "default-src blob: data: 'unsafe-inline' 'unsafe-eval'",
  "frame-src 'none'",
  "object-src 'none'",
  "form-action 'none'",
].join(";");

const policyTag = (policy: string) => `<meta http-equiv="Content-Security-Policy" content="${policy}">`;

/** A frame's own policy cannot stop it from going to another address. That of the page around it can. */
const FENCE = `<!doctype html>${policyTag("frame-src blob:")}<body style="margin:0;overflow:hidden">`;

/** It is not a `srcdoc`, in which a page with no doctype would lose the quirks that it was written for. */
const BLANK_GAME = `<!doctype html><meta charset="utf-8">${policyTag(GAME_POLICY)}
<meta http-equiv="x-dns-prefetch-control" content="off"><script>${frameSource}</script>`;

const loaded = (frame: HTMLIFrameElement) =>
  new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));

const shortText = (value: unknown): string => (typeof value === "string" ? value.slice(0, 200) : "");

/** The game found a way to load another page, and took the probe with it. */
export class GameGone extends Error {}

/** The browser runs all of the page's frames on one thread, and an earlier game still has it. */
export class FrameBusy extends Error {}

export interface TabOptions {
  game: PackedGame;
  viewport: Viewport;
  /** The frame's name, for a screen reader. */
  title: string;
  onRefusal(kind: Refusal, what: string): void;
  onMishap?(mishap: Mishap): void;
}

export class FrameTab implements GameTab {
  readonly element: HTMLIFrameElement;
  /** Settles once the probe can be asked, if `element` has been put in the page. */
  readonly ready: Promise<void>;
  readonly #frame: HTMLIFrameElement;
  readonly #channel = new MessageChannel();
  readonly #waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #lastId = 0;
  #isGone = false;

  constructor(private readonly options: TabOptions) {
    const { viewport, title } = options;
    const frame = (attributes: Record<string, string>) => {
      const element = h("iframe", { ...attributes, ...viewport, title });
      Object.assign(element.style, { display: "block", border: "0", background: "#fff", colorScheme: "light" });
      return element;
    };
    this.element = frame({ srcdoc: FENCE });
    this.#frame = frame({ sandbox: "allow-scripts", referrerpolicy: "no-referrer" });
    this.ready = new Promise((resolve, reject) => {
      this.#start().then(resolve, reject);
      setTimeout(() => reject(new FrameBusy()), GAME_LIMITS.stuckMs);
    });
  }

  ask<Name extends keyof Probe>(name: Name, ...args: Parameters<Probe[Name]>) {
    return this.#send({ id: ++this.#lastId, name, args }) as Promise<Awaited<ReturnType<Probe[Name]>>>;
  }

  async picture(area: Box, width: number): Promise<string> {
    const picture = await this.#send({ id: ++this.#lastId, name: "picture", args: [area, width] });
    if (!isJpegUrl(picture)) throw new Error("The game's frame gave a picture that is no JPEG");
    return picture;
  }

  focus(): void {
    this.#frame.focus({ preventScroll: true });
    this.#frame.contentWindow?.focus();
  }

  async close(): Promise<void> {
    this.#channel.port1.close();
    this.element.remove();
  }

  async #start(): Promise<void> {
    const { game, viewport, onRefusal } = this.options;
    await loaded(this.element);
    const fence = this.element.contentDocument;
    fence?.addEventListener("securitypolicyviolation", ({ blockedURI: what }) => {
      if (!isGameUrl(`${what}/`)) onRefusal("blocked", shortText(what));
      this.#receive({ is: "left", what });
    });
    const address = URL.createObjectURL(new Blob([BLANK_GAME], { type: "text/html" }));
    this.#frame.src = address;
    fence?.body.append(this.#frame);
    await loaded(this.#frame);
    URL.revokeObjectURL(address);
    const start: Start = { game, viewport, probeSource };
    await new Promise<void>((resolve) => {
      this.#channel.port1.onmessage = ({ data }: MessageEvent<FrameMessage | undefined>) =>
        data?.is === "ready" ? resolve() : this.#receive(data);
      this.#frame.contentWindow?.postMessage(start, "*", [this.#channel.port2]);
    });
  }

  #send(question: Question): Promise<unknown> {
    if (this.#isGone) return Promise.reject(new GameGone());
    this.#channel.port1.postMessage(question);
    return new Promise((resolve, reject) => this.#waiting.set(question.id, { resolve, reject }));
  }

  #receive(message: FrameMessage | undefined): void {
    switch (message?.is) {
      case "answer":
      case "failure": {
        const waiting = this.#waiting.get(message.id);
        this.#waiting.delete(message.id);
        if (message.is === "answer") waiting?.resolve(message.value);
        else waiting?.reject(new Error(shortText(message.message)));
        break;
      }
      case "blocked":
      case "missing":
        this.options.onRefusal(message.is, shortText(message.what));
        break;
      case "left":
      case "gone":
      case "stuck":
      case "thrown":
        this.#isGone ||= message.is === "gone";
        if (this.#isGone) for (const { reject } of this.#waiting.values()) reject(new GameGone());
        this.options.onMishap?.({ is: message.is, what: shortText(message.what) });
    }
  }
}
