// Getting frames in: a file, a drop, a paste or the sample, and what to assume about them.

import { choicesIn } from "../../../api/capture/bytes";
import { SavedCapture } from "../../../api/capture/read";
import { type Study, studyCapture } from "../../../api/capture/study";
import { button, h, setText } from "../../../core/dom";
import type { Language } from "../../../core/words";
import type { CaptureOptions } from "../../../types";
import { choicesForm, choiceText } from "./choices";
import { listenForCaptures } from "./gestures";
import { nameText, type Origin, type Stored, storedForms } from "./origin";
import { sampleCapture } from "./sample";

/** Whoever is handed one frees it. */
export type Loaded = Study & { origin: Origin; forms: Stored[] };

export interface SourcePicker {
  element: HTMLElement;
  /** What was assumed about the capture that is loaded. */
  choices: HTMLElement;
  /** `before` is a capture to compare it with. */
  load(origin: Origin, before?: Origin): Promise<void>;
  /** Opens the browser's file chooser. */
  choose(): void;
  /** Stops any reading, and puts away any refusal. */
  forget(message?: string): void;
}

export function sourcePicker(
  language: Language,
  extraButton: HTMLElement,
  onLoad: (loaded: Loaded, how: { before: Loaded | undefined; isReread: boolean }) => Promise<void>,
): SourcePicker {
  const { t } = language;
  let reading: AbortController | undefined;
  /** The capture on show. */
  let accepted: Origin | undefined;
  /** Reads the last one that was refused again, since another column or unit may save it. */
  let retry: ((options: CaptureOptions) => void) | undefined;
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
  const rescue = choicesForm(t, (options) => retry?.(options));
  const [answers, ownAnswers] = [h("p", { class: "buttons answers" }), h("p", { class: "buttons answers" })];

  const forget = (message = "") => {
    reading?.abort();
    setText(problem, message);
    setText(ownProblem, "");
    for (const each of [answers, ownAnswers]) each.replaceChildren();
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
      const study = await studyCapture(each.source, options, language);
      // Before it is on show, so that no link can be followed while it is not yet kept.
      const forms = await storedForms(each, study);
      if (own.signal.aborted) study.free();
      own.signal.throwIfAborted();
      return { ...study, origin: each, forms };
    };
    try {
      const before = earlier && (await read(earlier));
      const loaded = await read(origin).catch((error) => {
        before?.free();
        throw error;
      });
      accepted = origin;
      choices.show(origin.options, loaded.about);
      choices.element.hidden = origin.source instanceof SavedCapture;
      busy.hidden = true;
      return onLoad(loaded, { before, isReread });
    } catch (error) {
      if (own.signal.aborted) return;
      const message = `${nameText(underWay.name, t)}: ${error instanceof Error ? error.message : error}`;
      setText(isReread ? ownProblem : problem, message);
      // Of two, the one that was not refused is read again as it was.
      const withOptions = (options: CaptureOptions) =>
        underWay === origin ? load({ ...origin, options }, earlier, isReread) : load(origin, { ...underWay, options });
      const answer = (choice: CaptureOptions) =>
        button(choiceText(choice, t), () => withOptions({ ...underWay.options, ...choice }));
      (isReread ? ownAnswers : answers).replaceChildren(...choicesIn(error).map(answer));
      if (isReread) return;
      retry = withOptions;
      rescue.show(underWay.options);
      rescue.element.scrollIntoView({ block: "nearest" });
      problem.scrollIntoView({ block: "nearest" });
    } finally {
      if (reading === own) busy.hidden = true;
    }
  }

  /** Of two, the older is the one before. */
  const loadFiles = (list: File[]) => {
    const files = [...list].sort((a, b) => b.lastModified - a.lastModified);
    const [latest, earlier] = (files[0]?.lastModified === files[1]?.lastModified ? files.reverse() : files).map(
      (file): Origin => ({ name: { file: file.name }, source: file, options: {} }),
    );
    if (files.length > 2) forget(t("That is {0} files. Give one, or two to compare.", files.length));
    else if (latest) load(latest, earlier);
  };
  const chooser = h("input", { type: "file", multiple: true, hidden: true });
  chooser.addEventListener("change", () => {
    loadFiles([...(chooser.files ?? [])]);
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

  listenForCaptures(
    pasted,
    (files) => {
      zone.scrollIntoView();
      loadFiles(files);
    },
    (text) => {
      zone.scrollIntoView({ block: "nearest" });
      pasted.value = text;
      readPasted();
    },
  );
  return {
    element: h("div", {}, zone, busy, problem, answers, rescue.element),
    choices: h("div", {}, choices.element, ownProblem, ownAnswers),
    load,
    choose: () => chooser.click(),
    forget,
  };
}
