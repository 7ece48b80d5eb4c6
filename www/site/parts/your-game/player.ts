// The game as the visitor plays it, on a display of their choice, and the input that they have given it.
import { button, setText } from "../../../core/dom";
import type { Say } from "../../../core/words";
import type { FrameBrowser } from "../../../game/frame/browser";
import type { FrameTab } from "../../../game/frame/tab";
import { readInputs } from "../../../game/inputs";
import { DEFAULT_VIEWPORT, type PlayedInputs, type Viewport } from "../../../game/protocol";
import { byId } from "../../shell/find";
import { errorText, mishapText } from "./problems";

const USUAL_HZ = 60;
const DISPLAYS_HZ = [30, USUAL_HZ, 144, 240];
const HITCH_MS = 500;
const POLL_MS = 250;
const PHONE_PX = 600;

export class Player {
  /** What the visitor did in the latest play in which they pressed anything. */
  played?: PlayedInputs;
  readonly #screen = byId("screen");
  readonly #again = byId("play-again");
  readonly #displays = DISPLAYS_HZ.map((hz) => button(`${hz} Hz`, () => this.#setDisplay(hz)));
  #game?: { browser: FrameBrowser; fitsPhones: boolean };
  #tab?: FrameTab;
  #viewport = DEFAULT_VIEWPORT;
  /** A replay has 60 Hz and no hitch, so input that was given on anything else would not do the same there. */
  #isRecording = false;

  constructor(
    private readonly t: Say,
    /** There is more input, or there may be more that the game was refused. */
    private readonly onNews: () => void,
  ) {
    byId("displays").append(...this.#displays);
    for (const each of [this.#again, byId("restart")]) each.addEventListener("click", () => this.start());
    byId("hitch").addEventListener("click", () => this.#disturb((tab) => tab.ask("hitch", HITCH_MS)));
    new ResizeObserver(() => this.#fit()).observe(this.#screen);
  }

  load(browser: FrameBrowser, fitsPhones: boolean): void {
    this.#game = { browser, fitsPhones };
    this.played = undefined;
    this.start();
  }

  async start(): Promise<void> {
    if (!this.#game) return;
    this.#tab?.close();
    this.#viewport = this.#viewportFor(this.#game.fitsPhones);
    const mishap = byId("mishap");
    setText(mishap, "");
    const tab = this.#game.browser.newTab(this.#viewport, this.t("Your game"), (news) => {
      // The first one is the cause of any others.
      if (mishap.textContent === "") setText(mishap, mishapText(news, this.t));
    });
    this.#tab = tab;
    this.#isRecording = true;
    this.#again.hidden = true;
    this.#mark(USUAL_HZ);
    this.#fit();
    byId("screen-frame").replaceChildren(tab.element);
    try {
      await tab.ready;
    } catch (error) {
      if (this.#tab === tab) setText(mishap, errorText(error, this.t));
      return;
    }
    // A game that has gone has said so.
    tab.ask("play", USUAL_HZ).catch(() => {});
    tab.focus();
    while (this.#tab === tab) await Promise.all([this.#collect(), pause(POLL_MS)]);
  }

  async stop(): Promise<void> {
    const tab = this.#tab;
    await this.#collect();
    tab?.close();
    if (this.#tab !== tab) return;
    this.#tab = undefined;
    this.#again.hidden = false;
  }

  /** A game that keeps the thread never answers, and is not waited for. */
  async #collect(): Promise<void> {
    const tab = this.#tab;
    if (tab && this.#isRecording) {
      const asked = tab.ask("played").then((inputs) => {
        if (this.#tab !== tab || !inputs.some(({ type }) => type.endsWith("down"))) return;
        this.played = readInputs(JSON.stringify({ version: 1, viewport: this.#viewport, inputs }), this.t);
      });
      // Only a game that has gone, or has meddled with the probe, gives no list of inputs.
      await Promise.race([asked.catch(() => {}), pause(POLL_MS)]);
    }
    this.onNews();
  }

  async #disturb(change: (tab: FrameTab) => Promise<void>): Promise<void> {
    if (!this.#tab) this.start();
    const tab = this.#tab;
    // If it does not start, `start` says so.
    await tab?.ready.catch(() => {});
    await this.#collect();
    if (!tab || this.#tab !== tab) return;
    this.#isRecording = false;
    change(tab).catch(() => {});
    tab.focus();
  }

  #setDisplay(refreshHz: number): void {
    this.#disturb((tab) => {
      this.#mark(refreshHz);
      return tab.ask("play", refreshHz);
    });
  }

  #mark(refreshHz: number): void {
    for (const [i, each] of this.#displays.entries()) each.ariaPressed = String(DISPLAYS_HZ[i] === refreshHz);
  }

  /** As a phone's browser does, it shrinks a page that was not made for one. */
  #viewportFor(fitsPhones: boolean): Viewport {
    if (!fitsPhones || innerWidth >= PHONE_PX) return DEFAULT_VIEWPORT;
    const width = this.#screen.parentElement?.clientWidth ?? innerWidth;
    return { width, height: Math.round(Math.min(width * 1.3, Math.max(innerHeight * 0.6, width * 0.75))) };
  }

  #fit(): void {
    const { width, height } = this.#viewport;
    this.#screen.style.setProperty("--aspect", String(width / height));
    byId("screen-frame").style.scale = String(this.#screen.clientWidth / width);
  }
}

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
