// Which line of the game's own code a stack points to.
import type { GameBrowser, GameCheck, Series, SourceLine, StackFrame } from "./protocol";

const MOST_PARTS = 5;
const LIBRARY =
  /node_modules|^https?:|[.-]min\.js$|(^|\/)(phaser|pixi|three|p5|jquery|kontra|kaboom|kaplay|babylon)\b[^/]*$/i;

/** A line this long has been minified, and its number tells nobody anything. */
const LONGEST_LINE = 400;

/** The lines that a person wrote for this game, and all that are known, innermost first. */
async function linesOf(stack: StackFrame[], browser: GameBrowser): Promise<Record<"own" | "all", SourceLine[]>> {
  const located = await Promise.all(stack.map((frame) => browser.locate(frame)));
  const lines = located.flatMap((found, index) => {
    if (!found) return [];
    const isOwn = !LIBRARY.test(found.file) && (found.isMapped || (stack[index]?.column ?? 0) < LONGEST_LINE);
    return { place: { file: found.file, line: found.line }, isOwn };
  });
  return { own: lines.filter(({ isOwn }) => isOwn).map(({ place }) => place), all: lines.map(({ place }) => place) };
}

/** The innermost line of the game's own, or else of any. */
export async function placeOf(stack: StackFrame[], browser: GameBrowser): Promise<SourceLine | undefined> {
  const { own, all } = await linesOf(stack, browser);
  return own[0] ?? all[0];
}

/**
 * What draws these series. An engine draws everything from one line, which would send the reader the wrong way.
 * So does a helper of the game's own, and then its caller tells which thing is meant.
 */
export async function partsOf(series: Series[], browser: GameBrowser): Promise<GameCheck["parts"]> {
  const parts = await Promise.all(
    series.map(async ({ name, stack }) => {
      const [place, ...callers] = (await linesOf(stack, browser)).own;
      return { name, ...place, caller: callers.find(({ file, line }) => file !== place?.file || line !== place.line) };
    }),
  );
  return [...new Map(parts.map((part) => [JSON.stringify(part), part])).values()].slice(0, MOST_PARTS);
}
