// A game's files, from whatever was dropped or chosen, and which of them is its page.
import type { Say } from "../../../core/words";
import type { GameFiles } from "../../../game/frame/messages";
import { isScript } from "../../../game/frame/sources";
import { fileCounter, isClutter } from "./limits";
import { unzip } from "./zip";

export interface Source {
  name: string;
  files: GameFiles;
  /** The text that the files were made from, if the paste box can show it. */
  text?: string;
}

export type Listing = Iterable<[path: string, file: File]> | AsyncIterable<[path: string, file: File]>;

export const chosenFiles = (list: Iterable<File>): Listing =>
  [...list].map((file): [string, File] => [file.webkitRelativePath || file.name, file]);

async function* filesUnder(entries: FileSystemEntry[]): AsyncGenerator<[string, File]> {
  for (const entry of entries) {
    if (isClutter(entry.fullPath)) continue;
    if (entry.isFile) {
      const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
      yield [entry.fullPath.slice(1), file];
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // It gives a folder a hundred entries at a time.
    const next = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    for (let batch = await next(); batch.length > 0; batch = await next()) yield* filesUnder(batch);
  }
}

/** It must be called during the drop. Only folders need entries, which files from another program may lack. */
export function droppedFiles({ items, files }: DataTransfer): Listing {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some((entry) => entry.isDirectory) ? filesUnder(entries) : chosenFiles(files);
}

/** Without the folders that all of them are in. */
function unwrapped(files: GameFiles): GameFiles {
  const paths = [...files.keys()];
  const folder = /^[^/]+\//.exec(paths[0] ?? "")?.[0];
  if (!folder || !paths.every((path) => path.startsWith(folder))) return files;
  return unwrapped(new Map([...files].map(([path, file]) => [path.slice(folder.length), file])));
}

export async function readSource(listing: Listing, t: Say, signal?: AbortSignal): Promise<Source> {
  const count = fileCounter(t);
  const listed: GameFiles = new Map();
  for await (const [path, file] of listing) {
    signal?.throwIfAborted();
    if (isClutter(path)) continue;
    count(file.size);
    listed.set(path, file);
  }
  const paths = [...listed.keys()];
  const name = (paths.find(isPage) ?? paths[0] ?? "").split("/")[0] ?? "";
  const zip = listed.size === 1 && /\.zip$/i.test(name) && listed.get(name);
  if (zip) return { name, files: unwrapped(await unzip(zip, t, signal)) };
  // A file that is saved again can no longer be read, so each is copied now.
  for (const [path, file] of listed) {
    signal?.throwIfAborted();
    listed.set(path, new Blob([await file.arrayBuffer()]));
  }
  return { name, files: unwrapped(listed) };
}

const isPage = (path: string): boolean => /\.html?$/i.test(path) && !path.includes("node_modules/");

/** The likeliest first: a build's before its source's, an index before others, and the top before what is deep. */
export function pagesOf(files: GameFiles): string[] {
  const rank = (path: string) =>
    (/(^|\/)(dist|build)\/index\.html?$/i.test(path) ? 0 : /(^|\/)index\.html?$/i.test(path) ? 100 : 200) +
    path.split("/").length;
  return [...files.keys()]
    .filter(isPage)
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b, "en", { numeric: true }));
}

/** The game's one script, if it has no page. */
export function loneScript(files: GameFiles): string | undefined {
  const scripts = [...files.keys()].filter(isScript);
  return scripts.length === 1 && pagesOf(files).length === 0 ? scripts[0] : undefined;
}
