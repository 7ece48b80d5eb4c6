// Runs a game in the installed browser.
import { createServer } from "node:http";
import type { Browser, BrowserContext, CDPSession, Page, Request } from "playwright-core";
import probeSource from "probe-source";
import { GameError } from "../../game/failure";
import {
  type Box,
  GAME_LIMITS,
  type GameBrowser,
  type GameTab,
  PROBE_NAME,
  type Progress,
  type StackFrame,
  type Viewport,
} from "../../game/protocol";
import { launch } from "./launch";
import { type GameSite, listen } from "./site";
import { SourceLines } from "./source-lines";

const FLAGS = ["--enable-unsafe-swiftshader", "--disable-accelerated-2d-canvas", "--disable-gpu-compositing"];

/** Each load starts with empty storage. A frame inside the game keeps its own time. */
const INIT_SCRIPT = `if (window === top && location.protocol !== "about:") { sessionStorage.clear(); name = ""; ${probeSource} }`;

const firstLine = (error: unknown): string =>
  `${(error as Error).message}`.split("\n")[0]?.replace(/^[\w.]+: /, "") ?? "";

/** Sends everything but the game's own origin to a proxy that hangs up, so that workers and sockets are stopped too. */
async function offlineFlags({ hostname, port, protocol }: URL): Promise<string[]> {
  const proxy = createServer().on("connection", (socket) => socket.destroy());
  return [
    `--proxy-server=http://${await listen(proxy.unref())}`,
    `--proxy-bypass-list=<-loopback>;${hostname}:${port || (protocol === "https:" ? 443 : 80)}`,
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  ];
}

export class InstalledBrowser implements GameBrowser {
  readonly #blocked = new Set<string>();
  readonly #missing = new Set<string>();
  /** The scripts that are on their way. The probe cannot see those of `import()`. */
  readonly #scripts = new Set<Request>();
  readonly #lines: SourceLines;
  #browser?: Browser;
  #tab?: Promise<{ page: Page; session: CDPSession }>;

  /** The browser starts when it is first needed. */
  constructor(
    readonly site: GameSite,
    readonly isOffline: boolean,
  ) {
    this.#lines = new SourceLines(site);
  }

  async open(viewport: Viewport): Promise<GameTab> {
    this.#tab ??= this.#newTab(viewport);
    const { page, session } = await this.#tab;
    await session.send("Storage.clearDataForOrigin", { origin: this.site.url.origin, storageTypes: "all" });
    this.#scripts.clear();
    const response = await page
      .goto(this.site.url.href, { waitUntil: "commit", timeout: GAME_LIMITS.loadingMs })
      .catch((error) => {
        throw new GameError(`The game's page could not be opened: ${firstLine(error)}`);
      });
    this.site.signal?.throwIfAborted();
    if (!response?.ok())
      throw new GameError(`The game's page could not be opened: its server answered ${response?.status()}.`);
    let isBusy = false;
    return {
      ask: async (name, ...args) => {
        isBusy = true;
        const answer = await this.#ask(session, name, args);
        isBusy = false;
        return name === "runUntil" ? await this.#withScripts(answer) : answer;
      },
      picture: (area, width) => picture(session, area, width),
      // A page that has not answered cannot be left. Leaving lets it store what it would, before that is cleared.
      close: async () =>
        void (isBusy || (await page.goto("about:blank", { timeout: GAME_LIMITS.stuckMs }).catch(() => {}))),
    };
  }

  /** JSON text is several times quicker to pass than a value. */
  async #ask(session: CDPSession, name: string, args: unknown[]) {
    const expression = `(async () => JSON.stringify(await ${PROBE_NAME}.${name}(...${JSON.stringify(args)}) ?? null))()`;
    const { result, exceptionDetails } = await session
      .send("Runtime.evaluate", { expression, awaitPromise: true })
      .catch((error) => {
        throw new GameError(
          `The game's page closed, crashed or left while it was being checked (${firstLine(error)}).`,
        );
      });
    if (!exceptionDetails) return JSON.parse(result.value);
    throw new GameError(`The game's page could not be followed: ${result.description?.split("\n")[0]}`);
  }

  async #withScripts(progress: Progress): Promise<Progress> {
    const [script] = this.#scripts;
    if (!script) return progress;
    await new Promise((resolve) => setTimeout(resolve, 10));
    return { ...progress, loading: progress.loading || this.site.nameOf(new URL(script.url())) };
  }

  async #newTab(viewport: Viewport) {
    this.#browser = await launch([...FLAGS, ...(this.isOffline ? await offlineFlags(this.site.url) : [])]);
    const context = await this.#browser.newContext({ viewport, serviceWorkers: "block", acceptDownloads: false });
    await context.addInitScript(INIT_SCRIPT);
    this.#watchRequests(context);
    const page = await context.newPage();
    page.on("websocket", (socket) => this.#noteIfBlocked(socket.url().replace(/^ws/, "http"), socket.url()));
    page.on("dialog", (dialog) => dialog.accept().catch(() => {}));
    return { page, session: await context.newCDPSession(page) };
  }

  #noteIfBlocked(address: string, name = address): boolean {
    const isBlocked = this.isOffline && /^http/.test(address) && new URL(address).origin !== this.site.url.origin;
    if (isBlocked) this.#blocked.add(name);
    return isBlocked;
  }

  #watchRequests(context: BrowserContext): void {
    const noteMissing = (address: string) => {
      if (!address.endsWith("/favicon.ico")) this.#missing.add(this.site.nameOf(new URL(address)));
    };
    context.on("request", (request) => request.resourceType() === "script" && this.#scripts.add(request));
    context.on("requestfinished", (request) => this.#scripts.delete(request));
    context.on("requestfailed", (request) => {
      this.#scripts.delete(request);
      if (!this.#noteIfBlocked(request.url()) && request.failure()?.errorText !== "net::ERR_ABORTED")
        noteMissing(request.url());
    });
    context.on("response", (response) =>
      response.status() >= 400 ? noteMissing(response.url()) : this.#lines.note(response),
    );
  }

  locate = (frame: StackFrame) => this.#lines.locate(frame);

  refused = () => ({ blocked: [...this.#blocked], missing: [...this.#missing] });

  close = async (): Promise<void> => this.#browser?.close();
}

async function picture(session: CDPSession, { x, y, width, height }: Box, pixels: number): Promise<string> {
  const { pageX, pageY } = (await session.send("Page.getLayoutMetrics")).cssVisualViewport;
  const clip = { x: x + pageX, y: y + pageY, width, height, scale: Math.min(pixels / width, 1) };
  const { data } = await session.send("Page.captureScreenshot", {
    format: "jpeg",
    quality: 70,
    clip,
    optimizeForSpeed: true,
  });
  return `data:image/jpeg;base64,${data}`;
}
