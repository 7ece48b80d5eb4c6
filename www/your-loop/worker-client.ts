// A worker, seen from outside: it takes one request at a time, and is thrown away if the code in it is stuck.
import { compile, once } from "../core/compile";
import {
  type Calls,
  CodeFailure,
  type Job,
  type Message,
  type Method,
  noCalls,
  type Params,
  type Response,
  type Result,
} from "./protocol";
import { startThread, type Thread } from "./thread";
import { Watchdog } from "./watchdog";

/** An idle worker is ended, to give its memory back. */
const IDLE_MS = 120_000;

const loadCore = once(() => compile(new URL("looplab-tools.wasm", import.meta.url)));
const loadQuickJs = once(() => compile(new URL("looplab-quickjs.wasm", import.meta.url)));

/** Only the method that was asked for has one. */
type Resolvers<Methods extends Method = Method> = { [M in Methods]?: (result: Result<M>) => void };

export class WorkerClient {
  #thread: Thread | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #pending: { resolvers: Resolvers; reject(error: unknown): void } | undefined;
  readonly #closing = new AbortController();
  #watchdog: Watchdog | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** `jobNow` is asked when its turn comes, by which time there may be none. */
  async calls(jobNow: () => Job | undefined): Promise<Calls | undefined> {
    const [quickjs] = await Promise.all([loadQuickJs(), loadCore()]);
    return this.#enqueue(async () => {
      const job = jobNow();
      if (!job) return undefined;
      this.#watchdog = new Watchdog((failure) => this.#end(new CodeFailure(failure)));
      try {
        return await this.#request("calls", { quickjs, job });
      } catch (error) {
        if (!(error instanceof CodeFailure)) throw error;
        return noCalls(error.failure);
      } finally {
        this.#watchdog.stop();
      }
    });
  }

  reports(scenarios: string[]): Promise<Result<"reports">> {
    return this.#enqueue(() => this.#request("reports", { scenarios }));
  }

  forget(sessions: string[]): void {
    // A worker that has gone has forgotten them too.
    if (this.#thread && sessions.length > 0) this.#enqueue(() => this.#request("forget", { sessions })).catch(() => {});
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
    this.#pending?.reject(reason);
  }

  #enqueue<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(async () => {
      clearTimeout(this.#idleTimer);
      if (!this.#thread) await this.#start();
      return work();
    });
    this.#queue = done.catch(() => {}).then(() => this.#becomeIdle());
    return done;
  }

  async #start(): Promise<void> {
    const core = await loadCore();
    this.#closing.signal.throwIfAborted();
    const thread: Thread = startThread(
      (message) => this.#thread === thread && this.#onMessage(message),
      (error) => this.#thread === thread && this.#end(error),
    );
    this.#thread = thread;
    await this.#request("start", { core });
  }

  #becomeIdle(): void {
    if (!this.#thread) return;
    this.#thread.setAwaited(false);
    this.#idleTimer = setTimeout(() => this.#end(), IDLE_MS);
    this.#idleTimer.unref?.();
  }

  #request<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    this.#thread?.setAwaited(true);
    return new Promise((resolve, reject) => {
      const resolvers: Resolvers = {};
      const own: Resolvers<M> = resolvers;
      own[method] = resolve;
      this.#pending = { resolvers, reject };
      this.#thread?.post({ method, params });
    });
  }

  #onMessage(message: Message): void {
    if (message.kind === "heartbeat") this.#watchdog?.noteLine(message.line);
    else if (message.kind === "progress") this.#watchdog?.noteProgress();
    else if (message.kind === "bug") this.#end(new Error(`looplab hit a bug: ${message.error}`));
    else this.#resolve(message);
  }

  #resolve<M extends Method>({ method, result }: Response<M>): void {
    this.#pending?.resolvers[method]?.(result);
  }
}
