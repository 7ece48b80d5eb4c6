// Getting a core that has every scene and panel. Only looplab.js starts with less.

import { lacking, once } from "./compile";
import { adopt, type Core, loadCore } from "./wasm";

export const loadFullCore: () => Promise<Core> = IS_FIGURE_CORE
  ? once(async () => {
      const full = await import("./full").catch(lacking("looplab-full.js"));
      return adopt(await full.loadCore());
    })
  : loadCore;
