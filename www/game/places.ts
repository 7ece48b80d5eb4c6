// Which line of the game's own code a stack points to.
import type { GameBrowser, GameCheck, Series, SourceLine, StackFrame } from "./protocol";

const MOST_PARTS = 5;
const LIBRARY =
  /node_modules|^https?:|[.-]min\.js$|(^|\/)(phaser|pixi|three|p5|jquery|kontra|kaboom|kaplay|babylon)\b[^/]*$/i;

/** The innermost line that is not a library's. If `orLibrary`, a library's is better than none. */
export async function placeOf(stack: StackFrame[], browser: GameBrowser, orLibrary = true) {
  const lines = (await Promise.all(stack.map((frame) => browser.locate(frame)))).filter((line) => line !== undefined);
  const own: SourceLine | undefined = lines.find(({ file }) => !LIBRARY.test(file));
  return own ?? (orLibrary ? lines[0] : undefined);
}

/** What draws these series. An engine draws everything from one line, which would send the reader the wrong way. */
export async function partsOf(series: Series[], browser: GameBrowser): Promise<GameCheck["parts"]> {
  const parts = await Promise.all(
    series.map(async ({ name, stack }) => ({ name, ...(await placeOf(stack, browser, false)) })),
  );
  return [...new Map(parts.map((part) => [JSON.stringify(part), part])).values()].slice(0, MOST_PARTS);
}
