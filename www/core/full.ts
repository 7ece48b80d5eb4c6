// looplab-full.js: the core for an embedded figure that shows what the small one lacks.

export { tables } from "./tables";
export { loadCore } from "./wasm";
