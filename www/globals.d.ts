/** The package's version, set by the bundler. */
declare const VERSION: string;

/** The name of the wasm that goes with this bundle. */
declare const WASM_FILE: string;

/** Its length, by which a cut download is told from a browser that cannot run it. */
declare const WASM_BYTES: number;

/** Whether that wasm is the small one, for a plain figure. */
declare const IS_FIGURE_CORE: boolean;

declare module "*.css" {
  const text: string;
  export default text;
}

/** The bundler supplies this in the classic script alone. */
declare module "wasm-bytes" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** The bundler supplies www/your-loop/worker/guest/install.ts as a script that declares `guest`. */
declare module "guest-source" {
  const text: string;
  export default text;
}

/** The bundler supplies each of the `INLINED_SCRIPTS` in scripts/bundle.mjs as a classic script. */
declare module "*-source" {
  const text: string;
  export default text;
}

/** The part of it that is used. The package has no types. */
declare module "gifenc" {
  interface FrameOptions {
    palette: number[][];
    /** In ms. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }
  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
  export function nearestColorIndex(palette: number[][], colour: number[]): number;
}

/** The same. */
declare module "html-encoding-sniffer" {
  export default function sniffEncoding(bytes: Uint8Array, options: { defaultEncoding: string }): string;
}
