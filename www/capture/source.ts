// Getting frames in: a file, a drop, a paste or the sample, and what to assume about them.

import type { Language, Say } from "../core/words";
import { button, h, setOptions, setText } from "../dom";
import type { Capture, CaptureOptions, CaptureSource } from "../types";
import { readCapture } from "./read";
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

export interface Loaded {
  origin: Origin;
  capture: Capture;
}

export interface SourcePicker {
  element: HTMLElement;
  load(name: Name, source: CaptureSource, options?: CaptureOptions): Promise<void>;
  /** Stops any reading, and puts away the last file's choices. */
  forget(): void;
}

export function sourcePicker(
  language: Language,
  extraButton: HTMLElement,
  onLoad: (loaded: Loaded) => void,
): SourcePicker {
  const { t } = language;
  let reading: AbortController | undefined;
  /** The last thing tried, even if it was refused: another column or unit may save it. */
  let attempt: { name: Name; source: CaptureSource } | undefined;
  const progress = h("progress", { "aria-label": t("Reading the capture") });
  const busy = h(
    "p",
    { class: "buttons", hidden: true },
    progress,
    button(t("Cancel"), () => reading?.abort()),
  );
  const problem = h("p", { class: "problem", role: "alert" });
  const choices = choicesForm(t, (options) => attempt && load(attempt.name, attempt.source, options));

  async function load(name: Name, source: CaptureSource, options: CaptureOptions = {}): Promise<void> {
    reading?.abort();
    const own = new AbortController();
    reading = own;
    attempt = { name, source };
    progress.value = 0;
    busy.hidden = false;
    setText(problem, "");
    try {
      const onProgress = (share: number) => progress.setAttribute("value", String(share));
      const capture = await readCapture(source, { ...options, onProgress, signal: own.signal }, language);
      choices.show(options, capture);
      onLoad({ origin: { name, source, options }, capture });
    } catch (error) {
      if (own.signal.aborted) return;
      choices.show(options);
      setText(problem, `${nameText(name, t)}: ${error instanceof Error ? error.message : error}`);
    } finally {
      if (reading === own) busy.hidden = true;
    }
  }

  const loadFile = (file: File | undefined) => file && load({ file: file.name }, file);
  const chooser = h("input", { type: "file", hidden: true });
  chooser.addEventListener("change", () => {
    loadFile(chooser.files?.[0]);
    // So that choosing the same file again is a change.
    chooser.value = "";
  });
  const pasted = h("textarea", {
    rows: 2,
    placeholder: t("…or paste numbers or spreadsheet cells"),
    "aria-label": t("Frame times as text"),
    spellcheck: "false",
  });
  const readPasted = () => load("pasted", pasted.value);
  pasted.addEventListener(
    "input",
    (event) => event instanceof InputEvent && event.inputType === "insertFromPaste" && readPasted(),
  );
  const zone = h(
    "div",
    { class: "drop" },
    h(
      "p",
      { class: "buttons" },
      button(t("Choose or drop a capture"), () => chooser.click(), { class: "primary" }),
      button(t("Try a generated sample"), () => load("sample", sampleCapture())),
      extraButton,
      chooser,
    ),
    h("div", { class: "paste" }, pasted, button(t("Read"), readPasted)),
    h(
      "p",
      { class: "help" },
      t(
        "PresentMon, OCAT, FrameView, CapFrameX, MangoHud, FRAPS, Unity Profile Analyzer, Unreal CSV, or a plain list. Up to 5 million frames. The file never leaves your browser.",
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
    loadFile(event.dataTransfer?.files[0]);
  });
  const forget = () => {
    reading?.abort();
    setText(problem, "");
    choices.element.hidden = true;
  };
  return { element: h("div", {}, zone, busy, problem, choices.element), load, forget };
}

/** What was assumed, as fields that read the file again when changed. */
function choicesForm(
  t: Say,
  reread: (options: CaptureOptions) => void,
): { element: HTMLElement; show(options: CaptureOptions, capture?: Capture): void } {
  let chosen: CaptureOptions = {};
  const control = <T extends HTMLSelectElement | HTMLInputElement>(name: string, element: T): T => {
    element.addEventListener("change", () => reread({ ...chosen, [name]: element.value || undefined }));
    return element;
  };
  const [format, unit, stream] = [
    control("format", h("select")),
    control("unit", h("select")),
    control("stream", h("select")),
  ];
  const column = control("column", h("input", { type: "text", list: "capture-columns", spellcheck: "false" }));
  const columns = h("datalist", { id: "capture-columns" });
  const streamLabel = h("label", {}, t("Process"), stream);
  const element = h(
    "div",
    { class: "choices", hidden: true },
    h("label", {}, t("Format"), format),
    h("label", {}, t("Column"), column),
    h("label", {}, t("Unit"), unit),
    streamLabel,
    columns,
  );
  const plainFormats: Record<string, string> = { List: t("List"), Table: t("Table") };
  const show = (options: CaptureOptions, capture?: Capture) => {
    chosen = options;
    element.hidden = false;
    const guess = (value: string | undefined, isOverridden: unknown): [string, string] => [
      "",
      value && !isOverridden ? t("{0} (detected)", value) : t("Detect"),
    ];
    const formats: [string, string][] = [
      ["frame-times", t("A column of frame times")],
      ["running-times", t("A column of running times")],
      ["list", t("A list: every number is a frame")],
    ];
    setOptions(
      format,
      [guess(plainFormats[capture?.format ?? ""] ?? capture?.format, options.format), ...formats],
      options.format ?? "",
    );
    setOptions(
      unit,
      [guess(capture?.unit, options.unit), ...["s", "ms", "us", "ns"].map((name): [string, string] => [name, name])],
      options.unit ?? "",
    );
    setOptions(
      stream,
      (capture?.streams ?? []).map((name) => [name, name]),
      capture?.stream ?? "",
    );
    streamLabel.hidden = stream.length === 0;
    column.value = options.column ?? "";
    column.placeholder = guess(capture?.column, false)[1];
    columns.replaceChildren(...(capture?.columns ?? []).map((value) => h("option", { value })));
  };
  return { element, show };
}
