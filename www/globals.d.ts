/** The package's version, set by the bundler. */
declare const VERSION: string;

/** The name of the wasm that goes with this bundle. */
declare const WASM_FILE: string;

/** Whether that wasm is the lean one. */
declare const IS_LEAN: boolean;

declare module "*.css" {
  const text: string;
  export default text;
}

/** The bundler supplies this in the classic script alone. */
declare module "wasm-bytes" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** The bundler supplies www/engine/guest/install.ts as a script that declares `guest`. */
declare module "guest-source" {
  const text: string;
  export default text;
}
