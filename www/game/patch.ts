// Putting steps of our own into the browser's methods and properties. What a browser lacks is left alone.

// biome-ignore lint/suspicious/noExplicitAny: each call has the arguments of whatever was patched
type Arguments = any[];
// biome-ignore lint/suspicious/noExplicitAny: and its result
type Method<This> = (this: This, ...args: Arguments) => any;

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
  observe: (self: This, args: Arguments, name: string) => void,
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

/** `change` returns the arguments to go on with. It works on a constructor too. */
export function changeArguments<This extends object>(
  owner: This | undefined,
  names: string,
  change: (args: Arguments, self: This) => Arguments,
): void {
  const handler: ProxyHandler<Method<This>> = {
    apply: (target, self, args) => Reflect.apply(target, self, change(args, self)),
    construct: (target, args, newTarget) => Reflect.construct(target, change(args, owner as This), newTarget),
  };
  replace(owner, names, (original) => new Proxy(original, handler));
}

/** Tells `observe` of each object that a global class makes. */
export function afterNew<Name extends "Audio" | "Path2D" | "WebSocket" | "Worker">(
  name: Name,
  observe: (made: InstanceType<(typeof window)[Name]>, args: unknown[]) => void,
): void {
  const construct = (Real: Method<Window>, args: unknown[], target: NewableFunction) => {
    const made = Reflect.construct(Real, args, target);
    observe(made, args);
    return made;
  };
  replace<Window>(window, name, (Real) => new Proxy(Real, { construct }));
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

export const define = (owner: object, name: string, value: unknown): unknown =>
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
