// looplab-full.js: the core for an embedded figure that shows what the lean one lacks.

export { loadCore } from "./wasm";
