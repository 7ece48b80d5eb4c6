// looplab-full.js: the core for an embedded figure that shows what the small one lacks.

export { loadCore } from "./wasm";
