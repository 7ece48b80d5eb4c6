// Which line of the game's own code a stack points to.
import type { GameBrowser, GameCheck, Series, SourceLine, StackFrame } from "./protocol";

const MOST_PARTS = 5;
const LIBRARY =
  /node_modules|^https?:|[.-]min\.js$|(^|\/)(phaser|pixi|three|p5|jquery|kontra|kaboom|kaplay|babylon)\b[^/]*$/i;

/** A line this long has been minified, and its number tells nobody anything. */
const LONGEST_LINE = 400;

/** The innermost line that a person wrote for this game. If `orAny`, another is better than none. */
export async function placeOf(
  stack: StackFrame[],
  browser: GameBrowser,
  orAny = true,
): Promise<SourceLine | undefined> {
  const lines = await Promise.all(stack.map((frame) => browser.locate(frame)));
  const isOwn = (line: SourceLine | undefined, index: number) =>
    line && !LIBRARY.test(line.file) && (line.isMapped || (stack[index]?.column ?? 0) < LONGEST_LINE);
  const found = lines.find(isOwn) ?? (orAny ? lines.find(Boolean) : undefined);
  return found && { file: found.file, line: found.line };
}

/** What draws these series. An engine draws everything from one line, which would send the reader the wrong way. */
export async function partsOf(series: Series[], browser: GameBrowser): Promise<GameCheck["parts"]> {
  const parts = await Promise.all(
    series.map(async ({ name, stack }) => ({ name, ...(await placeOf(stack, browser, false)) })),
  );
  return [...new Map(parts.map((part) => [JSON.stringify(part), part])).values()].slice(0, MOST_PARTS);
}
