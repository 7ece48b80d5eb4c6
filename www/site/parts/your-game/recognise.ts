// Telling pasted code for a whole game from a loop that is written for `lab`.

export const isHtml = (text: string): boolean => /^\s*<[!a-z]/i.test(text);

const DRAWS = /\.getContext\s*\(|\.(fillRect|drawImage|clearRect)\s*\(|\.style\.(left|top|transform)\b/;
const ENGINES: [name: string, use: RegExp][] = [
  ["Phaser", /\bnew Phaser\.Game\b/],
  ["PixiJS", /\bnew PIXI\./],
  ["three.js", /\bnew THREE\./],
  ["p5.js", /\bfunction setup\s*\([\s\S]*\bcreateCanvas\s*\(/],
];

const withoutComments = (code: string) => code.replace(/\/\*[\s\S]*?\*\/|(?<!:)\/\/.*/g, "");

/** The engine that a script expects its page to have loaded. */
export const engineOf = (script: string): string | undefined =>
  /function createCanvas\b/.test(script) ? undefined : ENGINES.find(([, use]) => use.test(script))?.[0];

/** `both` draws a game of its own, and calls `lab` too. */
export function kindOf(text: string): "loop" | "game" | "both" {
  if (isHtml(text)) return "game";
  const code = withoutComments(text);
  if (!DRAWS.test(code) && !engineOf(code)) return "loop";
  return /\blab\b/.test(code) ? "both" : "game";
}
