// Getting frames in: a file, a drop, a paste or the sample, and what to assume about them.

import { type Study, studyCapture } from "../../../api/capture/study";
import { button, h, setText } from "../../../core/dom";
import type { Language, Say } from "../../../core/words";
import type { CaptureOptions, CaptureSource } from "../../../types";
import { choicesForm } from "./choices";
import { sampleCapture } from "./sample";

/** Not yet in words, because it may be carried to a page in another language. */
export type Name = { file: string } | "sample" | "pasted" | "live";

export function nameText(name: Name, t: Say): string {
  if (typeof name === "object") return name.file;
  return { sample: t("Generated sample, not a real game"), pasted: t("Pasted text"), live: t("This browser") }[name];
}

export interface Origin {
  name: Name;
  source: CaptureSource;
  options: CaptureOptions;
}

/** Whoever is handed one frees it. */
export type Loaded = Study & { origin: Origin };

export interface SourcePicker {
  element: HTMLElement;
  /** What was assumed about the capture that is loaded. */
  choices: HTMLElement;
  /** `before` is a capture to compare it with. */
  load(origin: Origin, before?: Origin): Promise<void>;
  /** Stops any reading, and puts away any refusal. */
  forget(message?: string): void;
}

export function sourcePicker(
  language: Language,
  extraButton: HTMLElement,
  onLoad: (loaded: Loaded, how: { before: Loaded | undefined; isReread: boolean }) => void,
): SourcePicker {
  const { t } = language;
  let reading: AbortController | undefined;
  /** The capture on show, and the last one that was refused: another column or unit may save it. */
  let [accepted, refused]: (Origin | undefined)[] = [];
  const progress = h("progress", { "aria-label": t("Reading the capture") });
  const busy = h(
    "p",
    { class: "buttons", hidden: true },
    progress,
    button(t("Cancel"), () => reading?.abort()),
  );
  const [problem, ownProblem] = [
    h("p", { class: "problem", role: "alert" }),
    h("p", { class: "problem", role: "alert" }),
  ];
  const choices = choicesForm(t, (options) => accepted && load({ ...accepted, options }, undefined, true));
  const rescue = choicesForm(t, (options) => refused && load({ ...refused, options }));

  const forget = (message = "") => {
    reading?.abort();
    setText(problem, message);
    setText(ownProblem, "");
    rescue.element.hidden = true;
  };

  async function load(origin: Origin, earlier?: Origin, isReread = false): Promise<void> {
    forget();
    const own = new AbortController();
    reading = own;
    progress.value = 0;
    busy.hidden = false;
    let underWay = origin;
    const read = async (each: Origin): Promise<Loaded> => {
      underWay = each;
      const onProgress = (share: number) => progress.setAttribute("value", String(share));
      const options = { ...each.options, onProgress, signal: own.signal };
      return { ...(await studyCapture(each.source, options, language)), origin: each };
    };
    try {
      const before = earlier && (await read(earlier));
      const loaded = await read(origin).catch((error) => {
        before?.free();
        throw error;
      });
      accepted = origin;
      choices.show(origin.options, loaded.about);
      onLoad(loaded, { before, isReread });
    } catch (error) {
      if (own.signal.aborted) return;
      const message = `${nameText(underWay.name, t)}: ${error instanceof Error ? error.message : error}`;
      setText(isReread ? ownProblem : problem, message);
      if (isReread) return;
      refused = underWay;
      rescue.show(underWay.options);
    } finally {
      if (reading === own) busy.hidden = true;
    }
  }

  /** Of two, the older is the one before. */
  const loadFiles = (list: FileList | null | undefined) => {
    const files = [...(list ?? [])].sort((a, b) => b.lastModified - a.lastModified);
    const [latest, earlier] = (files[0]?.lastModified === files[1]?.lastModified ? files.reverse() : files).map(
      (file): Origin => ({ name: { file: file.name }, source: file, options: {} }),
    );
    if (files.length > 2) forget(t("That is {0} files. Give one, or two to compare.", files.length));
    else if (latest) load(latest, earlier);
  };
  const chooser = h("input", { type: "file", multiple: true, hidden: true });
  chooser.addEventListener("change", () => {
    loadFiles(chooser.files);
    // So that choosing the same file again is a change.
    chooser.value = "";
  });
  const pasted = h("textarea", {
    rows: 2,
    placeholder: t("…or paste numbers or spreadsheet cells"),
    "aria-label": t("Frame times as text"),
    spellcheck: "false",
  });
  const readPasted = () => load({ name: "pasted", source: pasted.value, options: {} });
  // A paste is a whole capture. Added to the last, it would make one that never was.
  pasted.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text) return;
    event.preventDefault();
    pasted.value = text;
    readPasted();
  });
  const zone = h(
    "div",
    { class: "drop" },
    h(
      "p",
      { class: "buttons" },
      button(t("Choose or drop a capture"), () => chooser.click(), { class: "primary" }),
      button(t("Try a generated sample"), () => load({ name: "sample", source: sampleCapture(), options: {} })),
      extraButton,
      chooser,
    ),
    h("div", { class: "paste" }, pasted, button(t("Read"), readPasted)),
    h(
      "p",
      { class: "help" },
      t(
        "PresentMon, OCAT, FrameView, CapFrameX, MangoHud, FRAPS, Afterburner, Unity Profile Analyzer, Unreal CSV, Android gfxinfo, a Chrome trace, or a plain list. Up to 5 million frames. Give two files to compare them. The file never leaves your browser.",
      ),
    ),
  );

  // Anywhere on the page: a file dropped beside the zone would otherwise replace the page.
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.scrollIntoView();
    loadFiles(event.dataTransfer?.files);
  });
  return {
    element: h("div", {}, zone, busy, problem, rescue.element),
    choices: h("div", {}, choices.element, ownProblem),
    load,
    forget,
  };
}
