// Unpacks a zip, within the page's limits. The library refuses a file that outgrows the size that it declares.
import { BlobReader, BlobWriter, type Entry, type FileEntry, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import type { Say } from "../../../core/words";
import type { GameFiles } from "../../../game/frame/messages";
import { fileCounter, isClutter } from "./limits";

const [STORED, DEFLATED] = [0, 8];

/** Windows writes names in its own code page, and of the site's languages only Chinese needs one. */
function nameOf({ filename, rawFilename, msDosCompatible, bitFlag, extraFieldUnicodePath }: Entry): string {
  const isInCodePage = msDosCompatible && !bitFlag?.languageEncodingFlag && !extraFieldUnicodePath;
  return isInCodePage ? new TextDecoder("gbk").decode(rawFilename) : filename;
}

export async function unzip(zip: Blob, t: Say, signal?: AbortSignal): Promise<GameFiles> {
  const refuseAsDamaged = (): never => {
    signal?.throwIfAborted();
    throw new Error(
      t("This zip is damaged, or its files are not of the sizes that it declares. Try the folder instead."),
    );
  };
  const reader = new ZipReader(new BlobReader(zip), { signal, useWebWorkers: false });
  const entries = reader.getEntriesGenerator({ filenameValidation: "tolerant" });
  const next = async () => (await entries.next().catch(refuseAsDamaged)).value;
  const count = fileCounter(t);
  const wanted = new Map<string, FileEntry>();
  for (let entry = await next(); typeof entry === "object"; entry = await next()) {
    const path = nameOf(entry)
      .replaceAll("\\", "/")
      .replace(/^(\.?\/)+/, "");
    if (entry.directory || path === "" || path.endsWith("/") || isClutter(path)) continue;
    count(entry.uncompressedSize);
    if (entry.encrypted || ![STORED, DEFLATED].includes(entry.compressionMethod))
      throw new Error(t("This zip has a password or an unusual compression. Unpack it, and give the folder."));
    wanted.set(path, entry);
  }
  const files: GameFiles = new Map();
  for (const [path, entry] of wanted) files.set(path, await entry.getData(new BlobWriter()).catch(refuseAsDamaged));
  return files;
}
