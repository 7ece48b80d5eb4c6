// The playground.
import { button, setText } from "../dom";
import { VIEWING } from "../element/controls";
import type { LoopLabElement } from "../element/interface";
import { defineElement } from "../element/loop-lab";
import type { Host } from "../element/part";
import { followAddress } from "./address";
import { scriptTag } from "./exports";
import { byId, figureOf } from "./find";
import { sandboxSettings } from "./sandbox";
import { openShare } from "./share";

const shareButton = (host: Host, label: string, focus: "link" | "tag") => ({
  element: button(label, () => host.player && openShare(host.player, focus), { part: "button" }),
});
VIEWING.share = (host) => shareButton(host, host.t("Share"), "link");
VIEWING.embed = (host) => shareButton(host, host.t("Embed"), "tag");
defineElement();

const sandboxElement = byId<LoopLabElement>("sandbox-figure");
const sandbox = figureOf(sandboxElement);
const settings = sandboxSettings(sandbox);
byId("sandbox-settings").replaceChildren(settings.element);
sandbox.listeners.add(settings);
followAddress(byId("sandbox"), sandboxElement);
setText(byId("embed-sample"), `${scriptTag()}\n<loop-lab lesson="hiccup"></loop-lab>`);
