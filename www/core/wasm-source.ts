// Where the wasm is. Bundlers recognise this form of URL and copy the file along.
export const wasmSource = (): URL | Uint8Array<ArrayBuffer> => new URL(WASM_FILE, import.meta.url);
