// Finds a promise that is rejected with nothing to handle it, which QuickJS does not tell of.
//
// Promises that `new`, `then` or a static method makes are watched from the start. An async function's own promise cannot
// be reached until something uses it, so its error is noted as it leaves the function, and struck off if that promise is handled.
import type { Hooks } from "./protocol";

export interface Rejections {
  hooks: Pick<Hooks, "__escaped" | "__returned">;
  /** It is asked once a callback's promise jobs are over, as a browser does. */
  unhandled(): { error: unknown } | undefined;
}

const STATICS = ["resolve", "reject", "all", "allSettled", "any", "race", "try"];

export function watchRejections(): Rejections {
  const [Native, { prototype }] = [Promise, Promise];
  const { then } = prototype;
  const [watched, handled] = [new WeakSet<object>(), new WeakSet<object>()];
  const rejected = new Map<object, unknown>();
  const escaped: unknown[] = [];
  let isOurs = false;

  /** What is done in here is not the visitor's use of a promise. */
  const unseen = <T>(work: () => T): T => {
    const wasOurs = isOurs;
    isOurs = true;
    try {
      return work();
    } finally {
      isOurs = wasOurs;
    }
  };
  const onRejected = (promise: object, listener: (error: unknown) => unknown) =>
    unseen(() => then.call(promise, undefined, listener));
  const watch = (promise: object): object => {
    if (isOurs || watched.has(promise)) return promise;
    watched.add(promise);
    onRejected(promise, (error) => handled.has(promise) || rejected.set(promise, error));
    return promise;
  };
  const handle = (promise: object): void => {
    if (isOurs || handled.has(promise)) return;
    handled.add(promise);
    rejected.delete(promise);
    if (watched.has(promise)) return;
    onRejected(promise, (error) => {
      const place = escaped.findIndex((each) => Object.is(each, error));
      if (place >= 0) escaped.splice(place, 1);
    });
  };

  // `await` does not call `then`, but it does read this.
  Object.defineProperty(prototype, "constructor", {
    configurable: true,
    get(this: object) {
      if (Object.getPrototypeOf(this) === prototype && !Object.hasOwn(this, "then")) handle(this);
      return Native;
    },
    set(this: object, value: unknown) {
      Object.defineProperty(this, "constructor", { value, writable: true, configurable: true });
    },
  });
  Reflect.set(prototype, "then", function (this: Promise<unknown>, ...handlers: []) {
    const next = then.apply(this, handlers);
    handle(this);
    return watch(next);
  });
  const Visible = new Proxy(Native, {
    construct: (_, given, target) => watch(Reflect.construct(Native, given, target)),
  });
  for (const name of STATICS) {
    const method: (...given: unknown[]) => object = Reflect.get(Native, name);
    Reflect.set(Native, name, function (this: unknown, ...given: unknown[]) {
      const make = () => method.apply(this === Visible ? Native : this, given);
      // `resolve` hands back a promise that it is given, which handles nothing.
      const promise = name === "resolve" && given[0] instanceof Native ? unseen(make) : make();
      return promise === given[0] ? promise : watch(promise);
    });
  }
  const { withResolvers } = Native as unknown as { withResolvers(): { promise: object } };
  Reflect.set(Native, "withResolvers", () => withResolvers.call(Visible));
  globalThis.Promise = Visible;

  return {
    hooks: {
      __escaped(error) {
        escaped.push(error);
        return error;
      },
      __returned(value) {
        if (value instanceof Native) onRejected(value, (error) => escaped.push(error));
        return value;
      },
    },
    unhandled() {
      if (rejected.size + escaped.length === 0) return undefined;
      const [error] = [...rejected.values(), ...escaped];
      return { error };
    },
  };
}
