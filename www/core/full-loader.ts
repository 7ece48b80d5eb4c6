// Getting a core that has every scene and panel. Only looplab.js starts with less.

import { LoadError, once } from "./compile";
import { adopt, type Core, loadCore } from "./wasm";

export const loadFullCore: () => Promise<Core> = IS_FIGURE_CORE
  ? once(async () => {
      const full = await import("./full").catch(() => {
        throw new LoadError((t) => t("Could not load {0}. It belongs beside looplab.js.", "looplab-full.js"));
      });
      return adopt(await full.loadCore());
    })
  : loadCore;
