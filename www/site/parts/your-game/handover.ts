// Sending pasted code from Your loop to Your game. It goes through the tab's storage, and never in the address.
import { pageHref } from "../../addresses";
import { leave, take } from "../../shell/handover";

const KEY = "pasted-game";

export async function sendToYourGame(code: string): Promise<void> {
  await leave(KEY, code);
  location.assign(pageHref("your-game/"));
}

export async function sentCode(): Promise<string | undefined> {
  if (!document.referrer.startsWith(new URL(pageHref("your-loop/"), location.href).href)) return undefined;
  // Where storage is refused, nothing can have been sent.
  return take<string>(KEY).catch(() => undefined);
}
