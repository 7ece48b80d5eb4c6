// What goes along to the page in another language, as JSON.
import type { PlayedInputs } from "../../../game/protocol";
import type { Checked } from "./checker";
import type { Source } from "./files";

/** No tab's storage holds more, however well it is compressed. */
const MOST_BYTES = 20_000_000;

type CarriedSource = Omit<Source, "files"> & { files: [path: string, dataUrl: string][] };

export interface Bookmark {
  game?: { source: CarriedSource; entry: string };
  played?: PlayedInputs;
  last?: Checked;
}

const dataUrlOf = (file: Blob) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

export async function carried({ files, ...rest }: Source): Promise<CarriedSource> {
  if (new Blob([...files.values()]).size > MOST_BYTES) throw new DOMException("", "QuotaExceededError");
  return { ...rest, files: await Promise.all([...files].map(async ([path, file]) => [path, await dataUrlOf(file)])) };
}

export async function restored({ files, ...rest }: CarriedSource): Promise<Source> {
  const read = files.map(async ([path, url]) => [path, await (await fetch(url)).blob()] as const);
  return { ...rest, files: new Map(await Promise.all(read)) };
}
