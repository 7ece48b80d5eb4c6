// The simulated browser's callbacks: animation frames, timers and the tab's visibility.
import type { Host, Turn } from "./protocol";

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

export function eventLoop(host: Host): { globals: object; next(): Turn } {
  const [frames, timers] = [new Map<number, Callback>(), new Map<number, Timer>()];
  const listeners = new Map<unknown, { type: string; listener: Callback }[]>();
  const ready: (() => unknown)[] = [];
  let [lastId, depth, isHidden, isLoading] = [0, 0, false, true];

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

  const target = (name: string) => ({
    addEventListener(type: string, listener: unknown) {
      const others = listeners.get(name)?.filter((each) => each.type !== type || each.listener !== listener) ?? [];
      listeners.set(name, [...others, { type, listener: callable(listener, "addEventListener") }]);
    },
    removeEventListener(type: string, listener: unknown) {
      listeners.set(
        name,
        listeners.get(name)?.filter((each) => each.type !== type || each.listener !== listener) ?? [],
      );
    },
  });
  const document = {
    ...target("document"),
    get hidden() {
      return isHidden;
    },
    get visibilityState() {
      return isHidden ? "hidden" : "visible";
    },
  };
  const dispatch = (type: string) => {
    const heard = ["document", "window"]
      .flatMap((name) => listeners.get(name) ?? [])
      .filter((each) => each.type === type);
    const handlers = [document, globalThis].map((owner): unknown => Reflect.get(owner, `on${type}`));
    for (const listener of [...heard.map((each) => each.listener), ...handlers])
      if (typeof listener === "function") ready.push(() => listener({ type, target: document }));
  };

  const wait = (): boolean => {
    let due = Number.POSITIVE_INFINITY;
    for (const timer of timers.values()) due = Math.min(due, timer.due);
    const reason = host.wait(frames.size > 0, due);
    if (reason === "frame") {
      const timestamp = host.timestamp();
      for (const id of frames.keys()) ready.push(() => fireFrame(id, timestamp));
    } else if (reason === "timers") {
      const now = host.now() + NANOSECOND;
      const ripe = [...timers]
        .filter(([, timer]) => timer.due <= now)
        .sort((a, b) => a[1].due - b[1].due || a[0] - b[0]);
      for (const [id] of ripe) ready.push(() => fireTimer(id));
    } else if (reason !== "never") {
      isHidden = reason === "hidden";
      dispatch("visibilitychange");
    }
    return reason !== "never";
  };

  const globals = {
    ...target("window"),
    document,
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
  const next = () => {
    if (isLoading) for (const type of ["DOMContentLoaded", "load"]) dispatch(type);
    isLoading = false;
    if (ready.length === 0 && !wait()) return frames.size + timers.size > 0 ? "nothing-can-come" : "nothing-scheduled";
    depth = 0;
    ready.shift()?.();
    return "ran";
  };
  return { globals, next };
}
