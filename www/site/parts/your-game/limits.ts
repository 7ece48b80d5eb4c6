// How much of a game the page takes.
import { grouped } from "../../../core/dom";
import type { Say } from "../../../core/words";
import { GAME_LIMITS } from "../../../game/protocol";

/** What a version control system or a desktop leaves in a folder. */
export const isClutter = (path: string): boolean =>
  /(^|\/)(__MACOSX|\.git|\.DS_Store|Thumbs\.db|\._[^/]*)(\/|$)/.test(path);

/** Returns what counts one more file, and throws as soon as there is too much. */
export function fileCounter(t: Say): (size: number) => void {
  let [files, bytes] = [0, 0];
  return (size) => {
    files++;
    bytes += size;
    if (files <= GAME_LIMITS.files && bytes <= GAME_LIMITS.bytes) return;
    throw new Error(
      t(
        "That is more than the limit of {0} MB and {1} files. Give only the built game, such as its dist folder, without node_modules.",
        GAME_LIMITS.bytes / 1e6,
        grouped(GAME_LIMITS.files),
      ),
    );
  };
}
