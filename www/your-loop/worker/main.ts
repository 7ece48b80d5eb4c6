// looplab-worker.js: the worker that runs visitors' code, and the runs of a sweep.
import instantiate, { Simulation } from "../../../build/tools/looplab.js";
import { figureSizeFailure, memoryMbFor, sizeFailure } from "../program";
import {
  type Calls,
  CodeFailure,
  type Job,
  type Message,
  type Method,
  noCalls,
  type Params,
  type Request,
  type Response,
  type Result,
} from "../protocol";
import { type Instrumented, instrument } from "./instrument";
import { instantiateQuickJs } from "./sandbox";
import { type Monitor, Session } from "./session";

/** As many as a figure has lanes. One that is pushed out starts again when it is next wanted. */
const MOST_SESSIONS = 8;
const MESSAGE_EVERY_MS = 50;
const MOST_FIRST_VISITS = 500;

/** There is none in a browser, where the worker's own scope takes its place. */
const nodePort = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
const post = (message: Message) => (nodePort ? nodePort.postMessage(message) : postMessage(message));

/** The most recently used comes last. */
const sessions = new Map<string, Session>();
let latest: Instrumented | undefined;

/** The checks run one program many times over. */
function instrumented({ code, isBundle, isTraced }: Job): Instrumented {
  const tooLarge = isTraced ? figureSizeFailure(code) : !isBundle && sizeFailure(code);
  if (tooLarge) throw new CodeFailure(tooLarge);
  if (latest?.original !== code) latest = instrument(code);
  return latest;
}

/** Passes on the first visit to a line and the start of the code, and otherwise only a message now and then. */
function throttledMonitor(): Monitor {
  const due = { heartbeat: 0, progress: 0 };
  let firstVisits = 0;
  const postIf = (isUrgent: boolean, message: Extract<Message, { kind: keyof typeof due }>) => {
    if (!isUrgent && performance.now() < due[message.kind]) return;
    due[message.kind] = performance.now() + MESSAGE_EVERY_MS;
    post(message);
  };
  return {
    onLine: (line, isFirstVisit) =>
      postIf(isFirstVisit && firstVisits++ < MOST_FIRST_VISITS, { kind: "heartbeat", line }),
    onStart: () => postIf(true, { kind: "progress" }),
    onProgress: () => postIf(false, { kind: "progress" }),
  };
}

async function newSession(job: Job, quickjs: WebAssembly.Module): Promise<Session> {
  const source = instrumented(job);
  return new Session(await instantiateQuickJs(quickjs, memoryMbFor(job.code)), source, job, throttledMonitor());
}

function forget(name: string): void {
  sessions.get(name)?.free();
  sessions.delete(name);
}

async function callsFor(job: Job, quickjs: WebAssembly.Module): Promise<Calls> {
  if (!sessions.get(job.session)?.prepare(job)) forget(job.session);
  const session = sessions.get(job.session) ?? (await newSession(job, quickjs));
  sessions.delete(job.session);
  sessions.set(job.session, session);
  for (const name of [...sessions.keys()].slice(0, -MOST_SESSIONS)) forget(name);
  return session.run(job);
}

function reportOf(scenario: string): string | null {
  let simulation: Simulation | undefined;
  try {
    simulation = Simulation.of(scenario, false);
    if (simulation.expect_code()) return null;
    while (simulation.advance());
    return simulation.report();
  } catch (error) {
    if (error instanceof Error && error.name === "ScenarioError") return null;
    throw error;
  } finally {
    simulation?.free();
  }
}

const HANDLERS: { [M in Method]: (params: Params<M>) => Promise<Result<M>> } = {
  start: async ({ core }) => void (await instantiate({ module_or_path: core })),
  reports: async ({ scenarios }) => scenarios.map(reportOf),
  forget: async ({ sessions }) => sessions.forEach(forget),
  calls: ({ job, quickjs }) =>
    callsFor(job, quickjs).catch((error: unknown) => {
      if (!(error instanceof CodeFailure)) throw error;
      return noCalls(error.failure);
    }),
};

async function respond<M extends Method>({ method, params }: Request<M>): Promise<Response<M>> {
  return { kind: "response", method, result: await HANDLERS[method](params) };
}

const onRequest = (request: Request) =>
  respond(request).then(post, (error) => post({ kind: "bug", error: String(error) }));
if (nodePort) nodePort.on("message", onRequest);
else addEventListener("message", ({ data }) => onRequest(data));
