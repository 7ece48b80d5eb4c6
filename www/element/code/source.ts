// The code of the lane under the cursor, in the reader's language if it comes in that.

import { rust } from "../../../build/listings.json";
import { type Constants, type Game, listingOf, TEXTBOOK_LOOPS } from "../listings";
import { type CodeLanguage, chosenLanguage } from "../listings/choice";
import type { Host } from "../part";
import type { Player } from "../player";

export interface Source {
  text: string;
  /** Those that it comes in, and the one that this is in. The visitor's own code has neither. */
  languages: CodeLanguage[];
  language?: CodeLanguage;
  /** Where a cursor's line is in the text. */
  placeOf(line: number): number;
  /** The first and last lines of one frame. */
  frame?: [first: number, last: number];
  /** The lines that move the ball and that test it against the wall, if they are this figure's. */
  update?: number;
  test?: number;
}

const RUST: Record<string, string> = rust;

export function gameOf(player: Player, lane: number): Game {
  const { scene } = player.snapshot;
  if (scene === "wall") return player.values("collision", lane)[0]?.text as Game;
  return scene === "race" ? scene : "stand-in";
}

export function constantsOf(player: Player, lane: number): Constants {
  const amount = (key: string): number | undefined => player.values(key, lane)[0]?.amount ?? undefined;
  const [clampMs, game] = [amount("clamp"), gameOf(player, lane)];
  const [ball = 0, face = 0, thickness = 0] = ["ball", "wall-at", "wall"].map(amount);
  const hasWall = game === "overlap" || game === "swept";
  return {
    ...(game !== "stand-in" && { speed: amount("speed") }),
    ...(hasWall && { front: face - ball / 2, back: face + thickness + ball / 2, edge: face * 1.5 }),
    step: amount("tick"),
    budget: amount("fps") ?? amount("refresh"),
    clamp: clampMs === undefined ? null : clampMs / 1000,
    maxSteps: amount("max-steps") ?? null,
    substeps: amount("substeps"),
  };
}

export function sourceOf(player: Player, loop: string, lane: number, { t, listing }: Host): Source {
  if (loop === "yours")
    return { text: player.read((stepper) => stepper.code()), languages: [], placeOf: (line) => line };
  const isTextbook = TEXTBOOK_LOOPS.includes(loop);
  const languages: CodeLanguage[] = isTextbook ? ["js", "cs", "cpp", "rust"] : ["rust"];
  const language = isTextbook ? (listing as CodeLanguage | "") || chosenLanguage() : "rust";
  const inRust = RUST[loop] ?? "";
  if (language === "rust") {
    const code = inRust.replace(/(?<=\/\/ ).*/g, (comment) => t(comment));
    const text = `// ${t("Rust; m is the simulated machine")}\n${code}`;
    return { text, languages, language, placeOf: (line) => line + 1 };
  }
  const game = gameOf(player, lane);
  const { text, places } = listingOf(loop, language, constantsOf(player, lane), t, game);
  const placeOf = (line: number): number => places[line] ?? 0;
  const top = inRust.split("\n").findIndex((line) => line.includes("m.running()"));
  const [update, test] = ["x += speed * dt", " hit = "].map((code) => {
    const place = text.split("\n").findIndex((line) => line.includes(code));
    return place < 0 || game === "stand-in" ? undefined : place;
  });
  return { text, languages, language, placeOf, frame: [placeOf(top), placeOf(places.length - 1)], update, test };
}
