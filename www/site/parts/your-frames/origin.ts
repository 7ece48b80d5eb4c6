// Where a capture came from, and the forms in which the tab can keep it.

import { SavedCapture } from "../../../api/capture/read";
import type { Study } from "../../../api/capture/study";
import type { Say } from "../../../core/words";
import type { CaptureOptions } from "../../../types";
import { gzipIn, packed } from "../../shell/tab-storage";

/** Text up to this length is kept as it is, which takes no time. */
const LONGEST_TEXT = 1 << 20;
/** Anything larger would take long to pack, and would hardly fit. */
const LARGEST_PACKED = 1 << 24;

/** Not yet in words, because it may be carried to a page in another language. */
export type Name = { file: string } | "sample" | "pasted" | "live";

export function nameText(name: Name, t: Say): string {
  if (typeof name === "object") return name.file;
  return { sample: t("Generated sample, not a real game"), pasted: t("Pasted text"), live: t("This browser") }[name];
}

export interface Origin {
  name: Name;
  source: string | Blob | SavedCapture;
  options: CaptureOptions;
}

/** An origin as text. The whole `text` or `file` can be read again with other choices, and the `frames` cannot. */
export interface Stored extends Omit<Origin, "source"> {
  form: "text" | "file" | "frames" | "lost";
  content: string;
}

export const storedText = ({ name, options }: Origin, content: string): Stored => ({
  name,
  options,
  form: "text",
  content,
});

/** The best is first. There are none if even the frames are too large. */
export async function storedForms(origin: Origin, study: Study): Promise<Stored[]> {
  const { name, options, source } = origin;
  if (typeof source === "string" && source.length <= LONGEST_TEXT) return [storedText(origin, source)];
  const isSaved = source instanceof SavedCapture;
  const file = isSaved ? undefined : new Blob([source]);
  const saved = () => study.ask((core) => new Blob([core.saved() as Uint8Array<ArrayBuffer>]));
  const frames = isSaved ? source.bytes : study.frameMs.byteLength <= LARGEST_PACKED && saved();
  const forms: Stored[] = [];
  for (const [form, content] of [["file", file] as const, ["frames", frames] as const]) {
    // A file that has changed on the disk since it was read can no longer be packed.
    const text = content && content.size <= LARGEST_PACKED && (await packed(content).catch(() => ""));
    if (text) forms.push({ name, options, form, content: text });
  }
  return forms;
}

export function originOf({ name, options, form, content }: Stored): Origin | undefined {
  if (form === "lost") return undefined;
  if (form === "text") return { name, options, source: content };
  return { name, options, source: form === "file" ? gzipIn(content) : new SavedCapture(gzipIn(content)) };
}
