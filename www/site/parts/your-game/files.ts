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

/** Waiting for each file in turn would take seconds for a large folder. */
const AT_ONCE = 64;

function* inBatches<T>(items: T[]): Generator<T[]> {
  for (let start = 0; start < items.length; start += AT_ONCE) yield items.slice(start, start + AT_ONCE);
}

async function* entriesUnder(entries: FileSystemEntry[]): AsyncGenerator<FileSystemFileEntry> {
  for (const entry of entries.filter(({ fullPath }) => !isClutter(fullPath))) {
    if (entry.isFile) {
      yield entry as FileSystemFileEntry;
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // It gives a folder a hundred entries at a time.
    const next = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    for (let batch = await next(); batch.length > 0; batch = await next()) yield* entriesUnder(batch);
  }
}

/** Names come far sooner than files, so too many of them are refused first. */
async function* filesUnder(dropped: FileSystemEntry[], t: Say): AsyncGenerator<[string, File]> {
  const count = fileCounter(t);
  const entries: FileSystemFileEntry[] = [];
  for await (const entry of entriesUnder(dropped)) {
    count(0);
    entries.push(entry);
  }
  const opened = async (entry: FileSystemFileEntry): Promise<[string, File]> => [
    entry.fullPath.slice(1),
    await new Promise<File>((...settle) => entry.file(...settle)),
  ];
  for (const batch of inBatches(entries)) yield* await Promise.all(batch.map(opened));
}

/** It must be called during the drop. Only folders need entries, which files from another program may lack. */
export function droppedFiles({ items, files }: DataTransfer, t: Say): Listing {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some((entry) => entry.isDirectory) ? filesUnder(entries, t) : chosenFiles(files);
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
  for (const batch of inBatches([...listed])) {
    signal?.throwIfAborted();
    await Promise.all(batch.map(async ([path, file]) => listed.set(path, new Blob([await file.arrayBuffer()]))));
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
