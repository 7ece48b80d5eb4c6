// Putting a step of our own in front of the browser's methods and setters. What a browser lacks is left alone.

// biome-ignore lint/suspicious/noExplicitAny: each call has the arguments of whatever was patched.
type Arguments = any[];

/** `change` returns the arguments to go on with. It works on a constructor too. */
export function changeArguments<Owner extends object>(
  owner: Owner | undefined,
  name: string,
  change: (args: Arguments, self: Owner) => Arguments,
): void {
  const original = owner && Reflect.get(owner, name);
  if (!owner || typeof original !== "function") return;
  const patched = new Proxy(original, {
    apply: (target, self, args) => Reflect.apply(target, self, change(args, self)),
    construct: (target, args, newTarget) => Reflect.construct(target, change(args, owner), newTarget),
  });
  Reflect.set(owner, name, patched);
}

export function changeProperty<Owner extends object>(
  owner: Owner,
  name: string,
  { set, get = (value) => value }: { set(value: string, self: Owner): string; get?(value: string): string },
): void {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  if (!original?.set) return;
  Object.defineProperty(owner, name, {
    ...original,
    get() {
      return get(original.get?.call(this));
    },
    set(value) {
      original.set?.call(this, value === null ? value : set(String(value), this));
    },
  });
}

export const define = (owner: object, name: string, value: unknown): unknown =>
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
