// The browser's own time, kept before it is replaced, and the means of replacing things.

export const realNow = performance.now.bind(performance);
export const realTimeout: (action: () => void, ms: number) => void = setTimeout.bind(window);
export const onRealFrame = requestAnimationFrame.bind(window);

const channel = new MessageChannel();
const waiting: (() => void)[] = [];
channel.port1.onmessage = () => waiting.shift()?.();

/** Lets every promise job of the game's run, as between two of a browser's tasks. */
export const nextTask = (): Promise<void> =>
  new Promise((resolve) => {
    waiting.push(resolve);
    channel.port2.postMessage(0);
  });

export const realDelay = (ms: number): Promise<void> => new Promise((resolve) => realTimeout(resolve, ms));

/** Observers and the events of animations come with a real frame. A frame that is off screen may get none. */
export const realFrame = (): Promise<unknown> =>
  Promise.race([new Promise((resolve) => onRealFrame(resolve)), realDelay(100)]);

// biome-ignore lint/suspicious/noExplicitAny: the replaced methods have every signature
export type Method<This = any> = (this: This, ...args: any[]) => any;

/** Puts `make(original)` in place of each of these methods that `owner` has. */
export function replace<This extends object>(
  owner: This | undefined,
  names: string,
  make: (original: Method<This>, name: string) => Method<This>,
): void {
  const methods = owner as Record<string, Method<This> | undefined> | undefined;
  for (const name of names.split(" ")) {
    const original = methods?.[name];
    if (methods && original) methods[name] = make(original, name);
  }
}

/** Calls `observe` before each call of these methods. */
export function before<This extends object>(
  owner: This | undefined,
  names: string,
  // biome-ignore lint/suspicious/noExplicitAny: as for Method
  observe: (self: This, args: any[], name: string) => void,
): void {
  replace(
    owner,
    names,
    (original, name) =>
      function (...args) {
        observe(this, args, name);
        return original.apply(this, args);
      },
  );
}

interface Accessors<This> {
  get: Method<This>;
  set: Method<This>;
}

/** Replaces the getter or the setter of a property, or both, if `owner` has it. */
export function replaceProperty<This extends object>(
  owner: This | undefined,
  name: string,
  make: (original: Accessors<This>) => Partial<Accessors<This>>,
): void {
  const original = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (original) Object.defineProperty(owner, name, { ...original, ...make(original as Accessors<This>) });
}

/** Gives each object its own state, made when it is first asked for. */
export function stateOf<Key extends object, State>(make: (key: Key) => State): (key: Key) => State {
  const states = new WeakMap<Key, State>();
  return (key) => {
    if (!states.has(key)) states.set(key, make(key));
    return states.get(key) as State;
  };
}

/** Numbers objects in the order in which they are met, which is the same in equal runs. */
export function numbering(): (key: object) => number {
  let count = 0;
  return stateOf(() => count++);
}

/** Tells `observe` of each object that a global class makes. */
export function afterNew<Name extends "Audio" | "WebSocket" | "Worker">(
  name: Name,
  observe: (made: InstanceType<(typeof window)[Name]>, args: unknown[]) => void,
): void {
  const construct = (Real: (typeof window)[Name], args: unknown[], target: NewableFunction) => {
    const made = Reflect.construct(Real, args, target);
    observe(made, args);
    return made;
  };
  Object.assign(window, { [name]: new Proxy(window[name], { construct }) });
}
