// Every game of our own, through the command. `npm run test:games` runs this; `npm test` has time for a few of them.
import { describe, test } from "node:test";
import { expectTruth } from "../helpers/games.mjs";
import { canvasGames } from "./canvas.mjs";
import { engineGames } from "./engines.mjs";

describe("games", { concurrency: 2 }, () => {
  for (const game of [...canvasGames, ...engineGames]) test(game.name, (t) => expectTruth(t, game));
});
