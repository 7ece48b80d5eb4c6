// A worker, seen from outside: it takes one request at a time, and is thrown away if it takes too long.
import { compile, once } from "../core/compile";
import { type Answers, type Calls, type Job, LIMITS, type Message, noCalls, type Request, Stop } from "./protocol";
import { startThread, type Thread } from "./thread";

/** Time is counted in ticks, so that a page that was itself held up does not blame the code. */
const TICKS = 20;
/** An idle worker is ended, to give its memory back. */
const IDLE_MS = 120_000;

const loadCore = once(() => compile(new URL("looplab-tools.wasm", import.meta.url)));
const loadQuickJs = once(() => compile(new URL("looplab-quickjs.wasm", import.meta.url)));

export class WorkerClient {
  #thread: Thread | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #waiting: { resolve(answer: unknown): void; reject(error: unknown): void } | undefined;
  readonly #closing = new AbortController();
  #place: number | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** `jobNow` is asked when its turn comes, by which time there may be none. */
  async calls(jobNow: () => Job | undefined): Promise<Calls | undefined> {
    const [quickjs] = await Promise.all([loadQuickJs(), loadCore()]);
    return this.#inTurn(async () => {
      const job = jobNow();
      if (!job) return undefined;
      let ticks = 0;
      const watchdog = setInterval(
        () => ++ticks === TICKS && this.#end(new Stop({ cause: "slow", place: this.#place })),
        (LIMITS.seconds * 1000) / TICKS,
      );
      try {
        return await this.#ask({ is: "calls", quickjs, job });
      } catch (error) {
        if (!(error instanceof Stop)) throw error;
        return noCalls(error.failure);
      } finally {
        clearInterval(watchdog);
      }
    });
  }

  reports(scenarios: string[]): Promise<Answers["reports"]> {
    return this.#inTurn(() => this.#ask({ is: "reports", scenarios }));
  }

  forget(sessions: string[]): void {
    // A worker that has gone has forgotten them too.
    if (this.#thread && sessions.length > 0) this.#inTurn(() => this.#ask({ is: "forget", sessions })).catch(() => {});
  }

  /** For good: what it was doing, and whatever is asked of it later, is rejected. */
  close(): void {
    this.#closing.abort();
    this.#end(this.#closing.signal.reason);
  }

  /** Whatever it was doing is rejected with `reason`. The next request starts another worker. */
  #end(reason?: unknown): void {
    clearTimeout(this.#idleTimer);
    this.#thread?.end();
    this.#thread = undefined;
    this.#waiting?.reject(reason);
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(async () => {
      clearTimeout(this.#idleTimer);
      if (!this.#thread) await this.#start();
      return work();
    });
    this.#queue = done.catch(() => {}).then(() => this.#rest());
    return done;
  }

  async #start(): Promise<void> {
    const core = await loadCore();
    this.#closing.signal.throwIfAborted();
    const thread: Thread = startThread(
      (message) => this.#thread === thread && this.#hear(message),
      (error) => this.#thread === thread && this.#end(error),
    );
    this.#thread = thread;
    await this.#ask({ is: "start", core });
  }

  #rest(): void {
    if (!this.#thread) return;
    this.#thread.setAwaited(false);
    this.#idleTimer = setTimeout(() => this.#end(), IDLE_MS);
    this.#idleTimer.unref?.();
  }

  #ask<Kind extends keyof Answers>(request: Request & { is: Kind }): Promise<Answers[Kind]> {
    this.#thread?.setAwaited(true);
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#thread?.post(request);
    });
  }

  #hear(message: Message): void {
    if ("place" in message) this.#place = message.place;
    else if ("bug" in message) this.#end(new Error(`looplab hit a bug: ${message.bug}`));
    else this.#waiting?.resolve(message.answer);
  }
}
