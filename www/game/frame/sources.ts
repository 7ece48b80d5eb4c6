// The game's files as text, and the names of its scripts.

export const isScript = (path: string): boolean => /\.[cm]?js$/i.test(path);

export const inlinePath = (entry: string, index: number): string => `${entry}.inline-script-${index}.js`;

/** The file in which the visitor wrote what is served from `path`. */
export const writtenIn = (path: string): string => path.replace(/\.inline-script-\d+\.js$/, "");

/** Old pages are in the encoding that they declare, but many that declare one have since been saved as UTF-8. */
export function decodeText(bytes: Uint8Array, encoding: string): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  for (const [label, fatal] of [["utf-8", true] as const, [encoding, false] as const]) {
    try {
      return new TextDecoder(label, { fatal }).decode(bytes);
    } catch {
      // The bytes are not UTF-8, or the browser does not know the label.
    }
  }
  return new TextDecoder().decode(bytes);
}

export const readText = async (file: Blob, encoding: string): Promise<string> =>
  decodeText(new Uint8Array(await file.arrayBuffer()), encoding);

export async function decodedPage(file: Blob): Promise<{ text: string; encoding: string }> {
  const encoding = /charset\s*=\s*["']?([\w-]+)/i.exec(await file.slice(0, 2048).text())?.[1] ?? "windows-1252";
  return { text: await readText(file, encoding), encoding };
}
