import type { LoopLabElement } from "../../element/interface";
import { figureOf } from "../../element/loop-lab";
import { laneSettings } from "../../settings/form";
import { followAddress } from "../address";
import { byId } from "../find";
import { startPage } from "../start";

const { t } = await startPage();
const element = byId<LoopLabElement>("sandbox-figure");
const sandbox = figureOf(element);
const settings = laneSettings(sandbox, t);
byId("sandbox-settings").replaceChildren(settings.element);
const usualControls = element.getAttribute("controls");
sandbox.listeners.add(settings).add({
  sync(player) {
    const controls = `${player.snapshot.scene_control ?? ""} ${usualControls}`.trim();
    if (controls !== element.getAttribute("controls")) element.setAttribute("controls", controls);
  },
});
followAddress(byId("sandbox"), element);
