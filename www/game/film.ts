// Takes the pictures that show what a check found.
import type { Showing } from "../core/wasm";
import type { Box, Film, GameOptions, Picture } from "./protocol";
import { Run, type Surroundings } from "./run";
import { scriptOf } from "./script";

const PICTURES = 37;
const WIDTH_PX = 560;
/** A frame's callbacks have run by this long after its refresh. */
const DRAWN_MS = 1;

function asShares({ x, y, width, height }: Box, stage: Box): Box {
  return {
    x: (x - stage.x) / stage.width,
    y: (y - stage.y) / stage.height,
    width: width / stage.width,
    height: height / stage.height,
  };
}

const isInView = ({ x, y, width, height }: Box): boolean => x < 1 && y < 1 && x + width > 0 && y + height > 0;

function around(one: Box, other: Box): Box {
  const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
  const [right, bottom] = [
    Math.max(one.x + one.width, other.x + other.width),
    Math.max(one.y + one.height, other.y + other.height),
  ];
  return { x, y, width: right - x, height: bottom - y };
}

/** `lastStage` is where the game was at the end of its reference run. Some move or grow as they start. */
export async function film(
  showing: Showing,
  lastStage: Box,
  surroundings: Surroundings,
  options: GameOptions,
): Promise<Film> {
  const { from_ms: fromMs, to_ms: toMs } = showing;
  const count = toMs > fromMs ? PICTURES : 1;
  const apartMs = (toMs - fromMs) / (PICTURES - 1);
  const timesMs = Array.from({ length: count }, (_, index) => fromMs + index * apartMs);
  const sides: Film["sides"] = [];
  let stage: Box | undefined;
  for (const [side, trial] of showing.trials.entries()) {
    const script = scriptOf(trial, options);
    const filmed = { ...script, tracesLines: false, paintsFromMs: script.switchMs + fromMs };
    const pictures: Picture[] = [];
    await Run.of(filmed, surroundings, async (run) => {
      for (const ms of timesMs) {
        await run.reach(ms + DRAWN_MS);
        // A single frame is there to show what was in the way, which may be anywhere on the page.
        stage ??= count > 1 ? around(await run.ask("stage"), lastStage) : { x: 0, y: 0, ...surroundings.viewport };
        const area = stage;
        const outlines = (await run.ask("outlines", showing.series)).map((box) => asShares(box, area));
        pictures.push({ image: await run.picture(area, WIDTH_PX), outlines: outlines.filter(isInView) });
      }
    });
    sides.push({ label: showing.labels[side] ?? "", pictures });
  }
  const startIndex = count > 1 ? Math.floor((showing.at_ms - fromMs) / apartMs + 1e-6) : 0;
  return { checks: showing.checks, timesMs, startIndex, aspect: stage ? stage.width / stage.height : 1, sides };
}
