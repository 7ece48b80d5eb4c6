// Runs inside the sandbox, before the visitor's code, and makes it look like a browser.
import { clocks } from "./clocks";
import { eventLoop } from "./events";
import { lineTracer } from "./lines";
import type { Hooks, Install } from "./protocol";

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

interface Rejections {
  hooks: Pick<Hooks, "__escaped" | "__caught">;
  watch(result: unknown): void;
  unhandled(): { error: unknown } | undefined;
}

/** An error that leaves an async function or a `then` is unhandled, unless something catches one before the callback ends. */
function rejections(): Rejections {
  let unhandled: { error: unknown } | undefined;
  const escaped = (error: unknown) => {
    unhandled = { error };
    return error;
  };
  const caught = () => {
    unhandled = undefined;
  };
  const watched = (handler: unknown, before?: () => void) =>
    typeof handler === "function"
      ? (value: unknown) => {
          before?.();
          try {
            return handler(value);
          } catch (error) {
            throw escaped(error);
          }
        }
      : undefined;
  const { then } = Promise.prototype;
  Reflect.set(Promise.prototype, "then", function (this: Promise<unknown>, onValue: unknown, onError: unknown) {
    return then.call(this, watched(onValue), watched(onError, caught));
  });
  return {
    hooks: { __escaped: escaped, __caught: caught },
    watch: (result) => void then.call(Promise.resolve(result), undefined, escaped),
    unhandled: () => unhandled,
  };
}

export const install: Install = (host, seed, isTraced) => {
  const [events, tracer, promises] = [eventLoop(host), lineTracer(host, isTraced), rejections()];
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
  const console = { log, info: log, debug: log, warn: log, error: log };
  Object.assign(globalThis, events.globals, clocks(host, seed), { lab, console, window: globalThis, self: globalThis });
  const hooks: Hooks = { ...tracer.hooks, ...promises.hooks };
  for (const [name, value] of Object.entries(hooks)) Object.defineProperty(globalThis, name, { value });
  return {
    next() {
      const turn = events.next();
      return turn === "ran" && (isTraced || promises.unhandled()) ? "must-settle" : turn;
    },
    settle() {
      const unhandled = promises.unhandled();
      if (unhandled) throw unhandled.error;
      tracer.endCallback();
    },
    watchRejection: promises.watch,
    line: tracer.current,
    describe: (error) => shown(error).replaceAll("\n", " "),
    stackOf: (error) => `${error instanceof Error ? error.stack : ""}`.slice(0, LONGEST_STACK),
  };
};
