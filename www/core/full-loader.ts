// Getting a core that has every scene and panel. Only looplab.js starts with less.

import { lacking, once } from "./compile";
import { tables } from "./tables";
import { adopt, type Core, loadCore } from "./wasm";

export const loadFullCore: () => Promise<Core> = IS_FIGURE_CORE
  ? once(async () => {
      const full = await import("./full").catch(lacking("looplab-full.js"));
      // looplab.js has of this core's keys and lessons only what its layout needs.
      Object.assign(tables, full.tables);
      return adopt(await full.loadCore());
    })
  : loadCore;
