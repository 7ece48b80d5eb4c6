// The reader's engine: one for the whole site, kept for the next visit. The style sheet shows its tabs.
import { recall, store } from "../../../core/stored";

const KEY = "looplab.engine";

export function recallEngine(): void {
  document.documentElement.dataset.engine = recall(KEY) ?? "";
}

export function chooseEngine(id: string): void {
  document.documentElement.dataset.engine = id;
  store(KEY, id);
}
