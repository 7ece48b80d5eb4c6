// The keys of a US keyboard, by their `KeyboardEvent.code`.

export interface Key {
  key: string;
  keyCode: number;
}

const numbered = (count: number, entry: (index: number) => [string, string, number]) =>
  Array.from({ length: count }, (_, index) => entry(index));

const NAMED = { Backspace: 8, Tab: 9, Enter: 13, Escape: 27, PageUp: 33, PageDown: 34, End: 35, Home: 36, Delete: 46 };

const ROWS: [code: string, key: string, keyCode: number][] = [
  ...Object.entries(NAMED).map(([name, keyCode]): [string, string, number] => [name, name, keyCode]),
  ...["Left", "Up", "Right", "Down"].map((way, i): [string, string, number] => [`Arrow${way}`, `Arrow${way}`, 37 + i]),
  ...["Shift", "Control", "Alt"].flatMap((name, i) =>
    ["Left", "Right"].map((side): [string, string, number] => [name + side, name, 16 + i]),
  ),
  ...numbered(26, (i) => [`Key${String.fromCharCode(65 + i)}`, String.fromCharCode(97 + i), 65 + i]),
  ...numbered(10, (i) => [`Digit${i}`, `${i}`, 48 + i]),
  ...numbered(10, (i) => [`Numpad${i}`, `${i}`, 96 + i]),
  ...numbered(12, (i) => [`F${i + 1}`, `F${i + 1}`, 112 + i]),
  ["Space", " ", 32],
  ["NumpadEnter", "Enter", 13],
  ["Semicolon", ";", 186],
  ["Equal", "=", 187],
  ["Comma", ",", 188],
  ["Minus", "-", 189],
  ["Period", ".", 190],
  ["Slash", "/", 191],
  ["Backquote", "`", 192],
  ["BracketLeft", "[", 219],
  ["Backslash", "\\", 220],
  ["BracketRight", "]", 221],
  ["Quote", "'", 222],
];

export const KEYS = new Map(ROWS.map(([code, key, keyCode]): [string, Key] => [code, { key, keyCode }]));
