// What went wrong with a game, in words.
import type { Say } from "../../../core/words";
import type { Mishap } from "../../../game/frame/messages";
import type { Lacks } from "../../../game/frame/prepare";
import { FrameBusy, GameGone } from "../../../game/frame/tab";
import type { Source } from "./files";
import { engineOf, isHtml } from "./recognise";

export function errorText(error: unknown, t: Say): string {
  if (error instanceof GameGone)
    return t("The game loaded another page, which ended the check. Check it with input that does not lead there.");
  if (error instanceof FrameBusy)
    return t(
      "The browser did not start the game. An earlier run may still be in a loop that does not end. Try again in a moment.",
    );
  return error instanceof Error ? error.message : String(error);
}

export function mishapText({ is, what }: Mishap, t: Say): string {
  if (is === "thrown") return t("The game threw an error, whose line a check will name: {0}", what);
  if (is === "stuck") return t("The game was stopped in a loop that does not end. Check it to see the line.");
  return t(
    "The game tried to reload or to open another page, and ends there. If that page is the game, choose it above.",
  );
}

export function lacksText({ remote, unbuilt }: Lacks, { text = "<html>" }: Source, t: Say): string {
  const some = (names: string[]) => names.slice(0, 3).join(", ");
  const engine = isHtml(text) ? undefined : engineOf(text);
  const sentences = [
    unbuilt.length > 0 &&
      t(
        "This is source that needs a build: a browser cannot load {0}. Run the build, such as npm run build, and give the folder that it makes.",
        some(unbuilt),
      ),
    remote.length > 0 &&
      t(
        "This game loads {0} from the network, which it does not get here. If it needs that, save the file in its folder and change the address to the file's name. Or use looplab check, which allows the network.",
        some(remote),
      ),
    engine &&
      t("This script needs {0}. Give a folder that has the script, the engine and a page that loads both.", engine),
  ];
  return sentences.filter(Boolean).join(" ");
}
