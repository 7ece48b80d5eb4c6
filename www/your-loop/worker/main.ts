// looplab-worker.js: the worker that runs visitors' code, and the runs of a sweep.
import instantiate, { Simulation } from "../../../build/tools/looplab.js";
import {
  type Answers,
  type Calls,
  type Job,
  type Message,
  noCalls,
  type Program,
  type Request,
  Stop,
} from "../protocol";
import { type Instrumented, instrumentAll } from "./instrument";
import { Sandbox } from "./sandbox";
import { Session } from "./session";

/** As many as a figure has lanes. One that is pushed out starts again when it is next wanted. */
const MOST_SESSIONS = 8;
const TELL_PLACE_EVERY_MS = 50;
const MOST_FIRST_VISITS = 500;

const port = (globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ??
  globalThis) as unknown as MessagePort;
const post = (message: Message) => port.postMessage(message);

/** The most recently used comes last. */
const sessions = new Map<string, Session>();
let latest: { key: string; sources: Instrumented[] } | undefined;

/** The checks run one program many times over. */
function instrumented(program: Program): Instrumented[] {
  const key = JSON.stringify(program);
  if (latest?.key !== key) latest = { key, sources: instrumentAll(program) };
  return latest.sources;
}

function placeTeller(): (place: number, isFirstVisit: number) => void {
  let [due, firstVisits] = [0, 0];
  return (place, isFirstVisit) => {
    if (!(isFirstVisit && firstVisits++ < MOST_FIRST_VISITS) && performance.now() < due) return;
    due = performance.now() + TELL_PLACE_EVERY_MS;
    post({ place: Number(place) });
  };
}

function forget(name: string): void {
  sessions.get(name)?.free();
  sessions.delete(name);
}

async function callsFor(job: Job, quickjs: WebAssembly.Module): Promise<Calls> {
  if (!sessions.get(job.session)?.adopt(job)) forget(job.session);
  const sources = sessions.has(job.session) ? [] : instrumented(job.program);
  const session =
    sessions.get(job.session) ?? new Session(await Sandbox.open(quickjs, job.program), sources, job, placeTeller());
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

async function answer(request: Request): Promise<Answers[keyof Answers]> {
  switch (request.is) {
    case "start":
      return instantiate({ module_or_path: request.core }).then(() => null);
    case "reports":
      return request.scenarios.map(reportOf);
    case "forget":
      for (const name of request.sessions) forget(name);
      return null;
    case "calls":
      return callsFor(request.job, request.quickjs).catch((error: unknown) => {
        if (!(error instanceof Stop)) throw error;
        return noCalls(error.failure);
      });
  }
}

port.addEventListener("message", ({ data }) =>
  answer(data).then(
    (answer) => post({ answer }),
    (error) => post({ bug: String(error) }),
  ),
);
