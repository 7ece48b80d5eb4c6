// Events and their listeners, as the DOM has them: capture, bubbling, options, `handleEvent` and `on…` properties.

type Listener = ((event: PageEvent) => unknown) | { handleEvent(event: PageEvent): unknown };
type Options = boolean | { capture?: boolean; once?: boolean; signal?: PageAbortSignal } | null;

interface Registration {
  type: string;
  listener: Listener;
  capture: boolean;
  once: boolean;
}

/** What a player does to start a game, or to go on after a pause. */
const PRESS = /^(key(down|up|press)|(dbl)?click|(mouse|pointer)(down|up)|touch(start|end))$/;
const WITH_A_PROPERTY = `load error readystatechange pageshow visibilitychange blur focus abort
  keydown keyup keypress click dblclick mousedown mouseup pointerdown pointerup`.split(/\s+/);

const registrations = new WeakMap<object, Set<Registration>>();
/** Set by `install`. */
export const surroundings = { now: () => 0, onAwaitPress(_type: string) {} };

export class PageEvent {
  bubbles = false;
  cancelable = false;
  defaultPrevented = false;
  cancelBubble = false;
  isStopped = false;
  target: object | null = null;
  currentTarget: object | null = null;
  readonly timeStamp = surroundings.now();

  /** Whatever else `init` has, such as `key` or `detail`, is copied, so this serves for every kind of event. */
  constructor(
    readonly type: string,
    init?: object,
  ) {
    Object.assign(this, init);
  }

  preventDefault(): void {
    this.defaultPrevented = this.cancelable;
  }

  stopPropagation(): void {
    this.cancelBubble = true;
  }

  stopImmediatePropagation(): void {
    [this.cancelBubble, this.isStopped] = [true, true];
  }
}

const optionsOf = (options?: Options) => (typeof options === "object" ? (options ?? {}) : { capture: options });

function registered(target: object, type: string, listener: unknown, options?: Options): Registration | undefined {
  const capture = Boolean(optionsOf(options).capture);
  const isSame = (each: Registration) => each.type === type && each.listener === listener && each.capture === capture;
  return [...(registrations.get(target) ?? [])].find(isSame);
}

/** Its methods are also the window's, which may be called with no `this`. */
export class PageEventTarget {
  addEventListener(this: object | undefined, type: string, listener: Listener | null, options?: Options): void {
    const [target, { capture, once, signal }] = [this ?? globalThis, optionsOf(options)];
    if (listener === null || listener === undefined || signal?.aborted) return;
    if (Object(listener) !== listener) throw new TypeError(`addEventListener takes a function, not ${typeof listener}`);
    if (registered(target, type, listener, options)) return;
    const registration = { type, listener, capture: Boolean(capture), once: Boolean(once) };
    const all = registrations.get(target) ?? new Set();
    registrations.set(target, all.add(registration));
    signal?.addEventListener("abort", () => all.delete(registration));
    if (PRESS.test(type)) surroundings.onAwaitPress(type);
  }

  removeEventListener(this: object | undefined, type: string, listener: unknown, options?: Options): void {
    const registration = registered(this ?? globalThis, type, listener, options);
    if (registration) registrations.get(this ?? globalThis)?.delete(registration);
  }

  dispatchEvent(this: object | undefined, event: PageEvent): boolean {
    for (const callListener of deliveries(this ?? globalThis, event)) callListener();
    return !event.defaultPrevented;
  }
}

const handlers = new WeakMap<object, Record<string, unknown>>();
for (const type of WITH_A_PROPERTY) {
  function callHandler(this: object, event: PageEvent): void {
    const handler = handlers.get(this)?.[type];
    if (typeof handler === "function") handler.call(this, event);
  }
  Object.defineProperty(PageEventTarget.prototype, `on${type}`, {
    configurable: true,
    get(this: object) {
      return handlers.get(this)?.[type] ?? null;
    },
    set(this: PageEventTarget, handler: unknown) {
      handlers.set(this, { ...handlers.get(this), [type]: handler });
      this[typeof handler === "function" ? "addEventListener" : "removeEventListener"](type, callHandler);
    },
  });
}

/** From a target up to the window. */
function pathFrom(target: object): object[] {
  const parent: unknown = Reflect.get(target, "parentNode") ?? Reflect.get(target, "defaultView");
  return target !== globalThis && parent instanceof Object ? [target, ...pathFrom(parent)] : [target];
}

/** A call for each listener that should hear an event. Between two of them a browser runs promise jobs, and a script does not. */
export function* deliveries(target: object, event: PageEvent): Generator<() => unknown> {
  const path = pathFrom(target);
  const down = [...path].reverse().map((each) => [each, true] as const);
  const up = (event.bubbles ? path : [target]).map((each) => [each, false] as const);
  event.target ??= target;
  for (const [current, capture] of [...down, ...up]) {
    const all = registrations.get(current) ?? new Set();
    for (const registration of event.cancelBubble ? [] : [...all]) {
      const { type, listener, once } = registration;
      if (type !== event.type || registration.capture !== capture || !all.has(registration) || event.isStopped)
        continue;
      if (once) all.delete(registration);
      event.currentTarget = current;
      yield () => (typeof listener === "function" ? listener.call(current, event) : listener.handleEvent(event));
    }
  }
}

class PageAbortSignal extends PageEventTarget {
  aborted = false;
}

export class PageAbortController {
  readonly signal = new PageAbortSignal();

  abort(): void {
    if (this.signal.aborted) return;
    this.signal.aborted = true;
    this.signal.dispatchEvent(new PageEvent("abort"));
  }
}
