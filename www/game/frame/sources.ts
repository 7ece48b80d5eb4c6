// The game's files as text, and the names of its scripts.
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import sniffEncoding from "html-encoding-sniffer";

export const isScript = (path: string): boolean => /\.[cm]?js$/i.test(path);

export const inlinePath = (entry: string, index: number): string => `${entry}.inline-script-${index}.js`;

/** The file in which the visitor wrote what is served from `path`. */
export const writtenIn = (path: string): string => path.replace(/\.inline-script-\d+\.js$/, "");

/** A byte order mark outweighs the encoding, as it does in a browser. */
export const readText = async (file: Blob, encoding: string): Promise<string> =>
  legacyHookDecode(new Uint8Array(await file.arrayBuffer()), encoding);

/** That in which a browser reads the page, and its scripts and style sheets. */
export const encodingOf = async (page: Blob): Promise<string> =>
  sniffEncoding(new Uint8Array(await page.arrayBuffer()), { defaultEncoding: "UTF-8" });
