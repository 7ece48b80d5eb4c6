// What the probe knows of the game's objects, kept apart from them.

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
