// The worker that prepares a game, since parsing an engine would hold the page for seconds.
import type { GameFiles } from "./messages";
import { prepare } from "./prepare";

addEventListener("message", ({ data }: MessageEvent<[GameFiles, string]>) =>
  prepare(...data).then((prepared) => postMessage(prepared), reportError),
);
