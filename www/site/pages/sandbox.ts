import type { LoopLabElement } from "../../element/interface";
import { figureOf } from "../../element/loop-lab";
import { changeList } from "../parts/settings/changes";
import { laneSettings } from "../parts/settings/form";
import { followGpu } from "../parts/settings/presets";
import { linkedControls, portableControls } from "../parts/share/link";
import { offerDraft } from "../parts/your-loop/drafts";
import { followAddress } from "../shell/address";
import { byId } from "../shell/find";
import { startPage } from "../shell/start";

const { t } = await startPage();
const element = byId<LoopLabElement>("sandbox-figure");
const sandbox = figureOf(element);
const settings = laneSettings(sandbox, t);
const usualControls = element.getAttribute("controls")?.split(" ") ?? [];
/** These would hide the controls after them. */
const OF_GAMES = ["why", "failure", "none"];
sandbox.listeners.add(settings).add({
  sync(player) {
    // Only once it has its values, or its fields would be seen to move.
    if (!settings.element.parentNode) byId("sandbox-settings").append(settings.element);
    const linked = portableControls(linkedControls(player), player);
    const kindOf = (name: string) => name.replace(/^code:\d/, "code");
    const ofNetwork = player.values("netcode")[0]?.used ? "packets" : [];
    const added = [player.snapshot.scene_control ?? [], ofNetwork, linked]
      .flat()
      .filter((name) => !OF_GAMES.includes(name) && !usualControls.includes(kindOf(name)));
    const controls = [...new Set([...added, ...usualControls])].join(" ");
    if (controls !== element.getAttribute("controls")) element.setAttribute("controls", controls);
  },
});
const changes = changeList(sandbox, t);
byId("sandbox-changes").append(changes.element);
sandbox.listeners.add(changes).add(followGpu());
followAddress(byId("sandbox"), sandbox);
offerDraft(sandbox);
