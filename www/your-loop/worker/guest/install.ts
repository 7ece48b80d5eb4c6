// Runs inside the sandbox, before the visitor's code, and makes it look like a browser.
import { clocks } from "./clocks";
import { eventLoop } from "./event-loop";
import { PageEventTarget, surroundings } from "./event-target";
import { lineTracer } from "./lines";
import { PageDocument, pageGlobals } from "./page";
import type { Hooks, Install } from "./protocol";
import { watchRejections } from "./rejections";

const [LONGEST_TEXT, LONGEST_STACK] = [300, 2000];

function shown(value: unknown): string {
  try {
    const isData = typeof value === "object" && !(value instanceof Error);
    return String(isData ? JSON.stringify(value) : value).slice(0, LONGEST_TEXT);
  } catch {
    return typeof value;
  }
}

const quoted = (value: unknown): string => (typeof value === "string" ? `"${value.slice(0, 40)}"` : shown(value));

const PRINTING = ["log", "info", "debug", "warn", "error", "table", "dir", "trace"];
const SILENT = ["assert", "clear", "count", "group", "groupCollapsed", "groupEnd", "time", "timeEnd", "timeLog"];

export const install: Install = (host, setup) => {
  const { isTraced } = setup;
  const document = new PageDocument();
  const [events, tracer, promises] = [eventLoop(host, document), lineTracer(host, isTraced), watchRejections()];
  Object.assign(surroundings, { now: host.performanceNow, onAwaitPress: host.noteAwaitedPress });
  const lab = {
    update(seconds: unknown) {
      if (typeof seconds === "number") host.update(tracer.beforeCall(), seconds);
      else host.refuseStep(quoted(seconds));
    },
    render(alpha: unknown) {
      if (alpha === undefined) host.render(tracer.beforeCall());
      else if (typeof alpha === "number") host.render(tracer.beforeCall(), alpha);
      else host.refuseAlpha(quoted(alpha));
    },
    get step() {
      return host.step();
    },
  };
  // QuickJS would only say "not a function".
  const lacking = (_: object, name: string | symbol) => {
    if (typeof name === "symbol" || name in {} || name === "then" || name === "toJSON") return Reflect.get({}, name);
    throw new TypeError(`lab has update, render and step, but no ${name}`);
  };
  Object.setPrototypeOf(lab, new Proxy({}, { get: lacking }));
  const log = (...values: unknown[]) => void host.log(values.map(shown).join(" ").slice(0, LONGEST_TEXT));
  const console = Object.fromEntries([
    ...PRINTING.map((name) => [name, log]),
    ...SILENT.map((name) => [name, () => {}]),
  ]);
  const own = { lab, console, window: globalThis, self: globalThis };
  Object.assign(globalThis, events.globals, clocks(host, setup), pageGlobals(document), own);
  // They are the window's own, so that `var onload = …` sets the handler.
  const { constructor: _, ...ofATarget } = Object.getOwnPropertyDescriptors(PageEventTarget.prototype);
  Object.defineProperties(globalThis, ofATarget);
  const hooks: Hooks = { ...tracer.hooks, ...promises.hooks, __begin: host.begin };
  for (const [name, value] of Object.entries(hooks)) Object.defineProperty(globalThis, name, { value });
  return {
    next() {
      const turn = events.next();
      return turn === "ran" && (isTraced || promises.unhandled()) ? "must-settle" : turn;
    },
    settle() {
      const unhandled = promises.unhandled();
      if (unhandled) {
        host.noteRejection();
        throw unhandled.error;
      }
      tracer.endCallback();
    },
    watchRejection: (result) => void Promise.resolve(result).then(),
    line: tracer.current,
    describe: (error) => shown(error).replaceAll("\n", " "),
    stackOf: (error) => `${error instanceof Error ? error.stack : ""}`.slice(0, LONGEST_STACK),
  };
};
