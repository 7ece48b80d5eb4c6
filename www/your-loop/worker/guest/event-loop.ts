// The simulated browser's callbacks: animation frames, timers, and the events of loading and of leaving the page.
import { deliveries, PageEvent } from "./event-target";
import type { PageDocument } from "./page";
import type { Host, Turn, WakeReason } from "./protocol";

type Callback = (...given: unknown[]) => unknown;

interface Timer {
  run(): unknown;
  due: number;
  /** Only for an interval. */
  every?: number;
  depth: number;
}

/** HTML holds a timer to 4 ms once five have set each other in turn. */
const heldTo = (ms: number, depth: number): number => (depth > 5 ? Math.max(4, ms) : ms);
const NANOSECOND = 1e-6;

function callable(callback: unknown, taker: string): Callback {
  if (typeof callback !== "function") throw new TypeError(`${taker} takes a function, not ${typeof callback}`);
  return callback as Callback;
}

export function eventLoop(host: Host, document: PageDocument): { globals: object; next(): Turn } {
  const [frames, timers] = [new Map<number, Callback>(), new Map<number, Timer>()];
  let [lastId, depth] = [0, 0];

  const setTimer =
    (name: string, repeats: boolean) =>
    (callback: unknown, delay = 0, ...given: unknown[]) => {
      const [run, ms] = [callable(callback, name), heldTo(Math.max(0, delay | 0), depth)];
      timers.set(++lastId, {
        run: () => run(...given),
        due: host.now() + ms,
        every: repeats ? ms : undefined,
        depth: depth + 1,
      });
      return lastId;
    };
  const fireTimer = (id: number) => {
    const timer = timers.get(id);
    if (!timer) return;
    depth = timer.depth;
    if (timer.every === undefined) timers.delete(id);
    else {
      // An interval keeps its beat, and drops those that it has missed.
      const every = heldTo(timer.every, timer.depth++);
      timer.due += every && every * (1 + Math.floor((host.now() - timer.due + NANOSECOND) / every));
    }
    timer.run();
  };
  const fireFrame = (id: number, timestamp: number) => {
    const callback = frames.get(id);
    frames.delete(id);
    callback?.(timestamp);
  };

  const fire = (target: object, type: string, init?: object) => deliveries(target, new PageEvent(type, init));
  function* loading(): Generator<Callback> {
    document.readyState = "interactive";
    yield* fire(document, "readystatechange");
    yield* fire(document, "DOMContentLoaded", { bubbles: true });
    document.readyState = "complete";
    yield* fire(document, "readystatechange");
    for (const type of ["load", "pageshow"]) yield* fire(globalThis, type, { target: document });
  }
  const callbacksFor = (reason: WakeReason): Iterator<Callback> => {
    if (reason === "frame") {
      const timestamp = host.frameTimestamp();
      return Array.from(frames.keys(), (id) => () => fireFrame(id, timestamp)).values();
    }
    if (reason === "timers") {
      const now = host.now() + NANOSECOND;
      const ripe = [...timers].filter(([, timer]) => timer.due <= now);
      ripe.sort((a, b) => a[1].due - b[1].due || a[0] - b[0]);
      return ripe
        .map(
          ([id]) =>
            () =>
              fireTimer(id),
        )
        .values();
    }
    if (reason === "blurred" || reason === "focused") {
      document.isFocused = reason === "focused";
      return fire(globalThis, document.isFocused ? "focus" : "blur");
    }
    document.hidden = reason === "hidden";
    return fire(document, "visibilitychange", { bubbles: true });
  };

  const globals = {
    requestAnimationFrame(callback: unknown) {
      frames.set(++lastId, callable(callback, "requestAnimationFrame"));
      return lastId;
    },
    cancelAnimationFrame: (id: number) => void frames.delete(id),
    setTimeout: setTimer("setTimeout", false),
    setInterval: setTimer("setInterval", true),
    clearTimeout: (id: number) => void timers.delete(id),
    clearInterval: (id: number) => void timers.delete(id),
    queueMicrotask: (callback: unknown) => void Promise.resolve().then(callable(callback, "queueMicrotask")),
  };
  let ready: Iterator<Callback> = loading();
  const next = (): Turn => {
    let callback: Callback | undefined = ready.next().value;
    if (!callback) {
      let due = Number.POSITIVE_INFINITY;
      for (const timer of timers.values()) due = Math.min(due, timer.due);
      const reason = host.wait(frames.size > 0, due);
      if (reason === "never") return frames.size + timers.size > 0 ? "nothing-can-come" : "nothing-scheduled";
      ready = callbacksFor(reason);
      callback = ready.next().value;
    }
    depth = 0;
    callback?.();
    return "ran";
  };
  return { globals, next };
}
