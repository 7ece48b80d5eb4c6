// A figure's life, from being put in a page to being taken out, as one state.
import type { LoadError } from "../core/compile";
import { loadFullCore } from "../core/full-loader";
import { loadLanguage } from "../core/languages";
import { nextTask } from "../core/slices";
import { type Core, call, crashListeners, hasCrashed, loadCore, type Stepper } from "../core/wasm";
import type { Language } from "../core/words";
import type { Figure } from "./figure";
import { ATTRIBUTES, type Options, pairsText, withinSmallCore } from "./options";
import { firstRun, moveRun, revise, type Shown, shownBy } from "./shown";

/** What the element's attributes ask for. */
export interface Request {
  options: Options;
  language: Language;
  /** What lanes with `loop=yours` run. */
  code: string;
}

export interface Source {
  request(): Request;
  languageTag(): string;
}

/** A number is a seek. */
export type Command = "play" | "pause" | number;

interface Run {
  core: Core;
  /** The last that were accepted whole. */
  options: Options;
  shown: Shown;
}

type State =
  /** Out of the document, with any run that it had. */
  | { is: "detached"; parked?: Run & { stepper: Stepper } }
  | { is: "loading" }
  /** The wasm could not be had. */
  | { is: "stranded" }
  /** The wasm is here, and no attributes have been accepted yet. */
  | { is: "idle"; core: Core }
  | ({ is: "running" } & Run)
  | { is: "crashed" };

/** Figures start one to a task, so that the first is drawn before the rest have had their turn. */
let lastTurn = Promise.resolve();

function myTurn(): Promise<void> {
  const mine = lastTurn;
  lastTurn = mine.then(nextTask);
  return mine;
}

/** When any load succeeds, these all try again. */
const stranded = new Set<Lifecycle>();

export class Lifecycle {
  private state: State = { is: "detached" };
  /** Held until there is a run to obey them. */
  readonly #commands: Command[] = [];
  #started = deferred();
  /** Once it has arrived. On the site it is the only core. */
  #fullCore: Core | undefined;
  /** The attributes ask for the full core, which has not arrived. The run goes on meanwhile. */
  #waiting: { hasOtherScenario: boolean } | undefined;

  constructor(
    private readonly figure: Figure,
    private readonly source: Source,
  ) {}

  get ready(): Promise<void> {
    return this.#started.promise;
  }

  get paused(): boolean {
    const { state, figure } = this;
    const wish = this.#commands.findLast((command) => typeof command === "string");
    if (wish) return wish === "pause";
    if (state.is === "detached" && state.parked) return !state.parked.stepper.transport().playing;
    return figure.player ? !figure.player.transport.playing : false;
  }

  /** In ms, or where a seek that is waiting will put it. */
  get playhead(): number {
    const { state, figure } = this;
    const wish = this.#commands.findLast((command) => typeof command === "number");
    if (state.is === "detached" && state.parked) return wish ?? state.parked.stepper.playhead();
    return wish ?? figure.player?.read((stepper) => stepper.playhead()) ?? 0;
  }

  /** Whether the run is no longer the one that the attributes describe, and cannot be yet. */
  get isOutOfDate(): boolean {
    return this.#waiting?.hasOtherScenario ?? false;
  }

  connect(): void {
    const { state } = this;
    if (state.is === "detached" && state.parked) {
      try {
        this.#begin(state.parked.stepper, state.parked);
      } catch (error) {
        this.#fail(error);
      }
      this.update();
    } else if (state.is !== "crashed") {
      this.#load();
    }
  }

  disconnect(): void {
    const { state } = this;
    if (state.is === "crashed") return;
    const stepper = this.#end();
    this.state = {
      is: "detached",
      parked: state.is === "running" && stepper ? { ...state, stepper } : undefined,
    };
  }

  /** After a download has failed. */
  retry(): void {
    if (this.state.is === "running") this.update();
    else this.#load();
  }

  async #load(): Promise<void> {
    const loading: State = { is: "loading" };
    stranded.delete(this);
    this.state = loading;
    if (this.#started.settled) this.#started = deferred();
    this.update();
    const loadItsCore = this.source.request().options.needsFullCore ? loadFullCore : loadCore;
    const outcome = await Promise.all([loadItsCore(), loadLanguage(this.source.languageTag())]).then(
      ([core]) => myTurn().then(() => ({ core })),
      (error: unknown) => ({ error }),
    );
    // It has been taken out of the document since, and perhaps put back.
    if (this.state !== loading) return;
    if ("error" in outcome) {
      this.state = { is: "stranded" };
      stranded.add(this);
      this.#fail(outcome.error);
      return;
    }
    if (loadItsCore === loadFullCore) this.#fullCore = outcome.core;
    this.state = { is: "idle", core: outcome.core };
    this.update();
    for (const other of stranded) other.#load();
  }

  /** Obeyed at the next update that finds a run. */
  queue(command: Command): void {
    this.#commands.push(command);
  }

  /** Obeys at once if there is a run, and then throws if that is refused. */
  command(command: Command): void {
    const { player } = this.figure;
    if (player && this.#canObey(command)) player.change((stepper) => obey(stepper, command));
    else this.queue(command);
  }

  /** Brings the figure in line with the attributes. If they are refused, the last good run goes on. */
  update(): void {
    const { state } = this;
    if (state.is === "detached" || state.is === "crashed") return;
    const hasCore = state.is === "idle" || state.is === "running";
    try {
      const request = this.source.request();
      this.#waiting = undefined;
      if (hasCore) this.#apply(request, state);
      else this.figure.prepare(request.options, request.language);
    } catch (error) {
      // Until the wasm is here, a script that made the element has had no chance to listen.
      if (hasCore) this.#fail(error);
    }
    this.#obeyQueue();
  }

  #apply(request: Request, state: State & { core: Core }): void {
    const core = request.options.needsFullCore ? this.#fullCore : state.core;
    if (core) {
      if (state.is === "running" && core !== state.core) this.#moveRun(state, core);
      this.#run(request, core);
      this.#settleReady();
    } else if (state.is === "running") this.#awaitFullCore(request, state);
    else this.#load();
  }

  #settleReady(): void {
    const { figure } = this;
    if (this.#started.failed) this.#started = deferred();
    if (figure.player?.codeReady) figure.player.codeReady.then(this.#started.resolve, this.#started.reject);
    else this.#started.resolve();
    figure.checkDirection?.();
  }

  /** A seek is meant for the run that the attributes describe. */
  #canObey(command: Command): boolean {
    return typeof command === "string" || !this.isOutOfDate;
  }

  #obeyQueue(): void {
    const { figure } = this;
    for (const command of figure.player ? this.#commands.splice(0) : []) {
      if (!this.#canObey(command)) this.queue(command);
      else {
        const refusal = figure.player?.attempt((stepper) => obey(stepper, command));
        if (refusal) figure.showError(refusal);
      }
    }
  }

  /** Meanwhile, applies what the small core can do. */
  #awaitFullCore(request: Request, run: Run): void {
    const { options, language } = request;
    const waiting = { hasOtherScenario: pairsText(options.scenario, language.t) !== run.shown.scenario };
    this.#waiting = waiting;
    if (this.#started.settled) this.#started = deferred();
    // By then the attributes may have changed again.
    const isStillWanted = () => this.#waiting === waiting;
    loadFullCore().then(
      (core) => {
        this.#fullCore = core;
        if (isStillWanted()) this.update();
      },
      (error: unknown) => isStillWanted() && this.#fail(error),
    );
    this.#run({ ...request, options: withinSmallCore(options, run.options, waiting.hasOtherScenario) }, run.core);
  }

  #moveRun(run: Run, core: Core): void {
    const old = this.#end();
    if (old)
      this.#begin(
        call(() => moveRun(old, core, this.figure)),
        { ...run, core },
      );
  }

  #run({ options, language, code }: Request, core: Core): void {
    const { state, figure } = this;
    figure.prepare(options, language);
    for (const name of figure.strays) call(() => core.refuseNearMiss(name, ATTRIBUTES.join(" ")), language);
    const wanted = shownBy(options, code, language.t);
    if (state.is === "running") {
      try {
        figure.player?.read((stepper) => revise(stepper, figure, state.shown, wanted));
        state.options = options;
      } finally {
        figure.refresh();
      }
    } else {
      const stepper = call(() => firstRun(core, figure, wanted), language);
      this.#begin(stepper, { core, options, shown: wanted });
    }
    figure.start = { ...wanted };
    figure.showError("");
  }

  #begin(stepper: Stepper, { core, options, shown }: Run): void {
    this.figure.attach(stepper, core);
    this.state = { is: "running", core, options, shown };
    crashListeners.add(this.#onCrash);
  }

  /** Returns what is needed to go on from the same frame. */
  #end(): Stepper | undefined {
    stranded.delete(this);
    crashListeners.delete(this.#onCrash);
    return this.figure.detach();
  }

  readonly #onCrash = (error: LoadError): void => {
    this.#end();
    this.#fail(error);
  };

  #fail(error: unknown): void {
    if (hasCrashed()) this.state = { is: "crashed" };
    this.figure.fail(error);
    this.#started.reject(error);
  }
}

function obey(stepper: Stepper, command: Command): void {
  if (typeof command === "number") stepper.seek(command);
  else stepper[command]();
}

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
