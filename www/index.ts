// The package's entry point. In a browser, importing it also defines <loop-lab>.
import { defineElement } from "./element/loop-lab";

export * from "./api";
export type { LoopLabElement } from "./element/interface";
export type * from "./types";

defineElement();
