// Stands in for wasm-source.ts in the classic script, which carries its wasm.
import bytes from "wasm-bytes";

export const wasmSource = (): URL | Uint8Array<ArrayBuffer> => bytes;
