// Which keys belong to a figure. Slide decks and books turn the page on the rest.

/** What the browser itself does with a key. A slider would move on Page Down too, but that is what a clicker sends. */
const NATIVE: [control: string, keys: RegExp][] = [
  ["button", /^( |Enter)$/],
  ["[type=range]", /^(Arrow|Home$|End$)/],
  [".listing", /^(ArrowUp|ArrowDown|Home|End)$/],
  ["select, [type=text]", /^(Arrow|Home$|End$|Enter$|.$)/],
];

/** For an event on its way out of a figure. */
export const isUsed = ({ target, key, defaultPrevented, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean =>
  defaultPrevented ||
  (!(ctrlKey || metaKey || altKey) &&
    NATIVE.some(([control, keys]) => (target as Element).matches(control) && keys.test(key)));
