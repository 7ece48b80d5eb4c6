// The page Your loop: an editor, whose code is checked and run as it changes.

import { isLoadError } from "../../../core/compile";
import { button, h, setOptions, setText } from "../../../core/dom";
import { tables } from "../../../core/tables";
import { hasCrashed } from "../../../core/wasm";
import type { Language, Say } from "../../../core/words";
import { starterOf, TEXTBOOK_LOOPS } from "../../../element/listings";
import { runChecks } from "../../../your-loop/checks";
import { explained, isLoopError } from "../../../your-loop/failures";
import { hasDone, remember } from "../course/progress";
import { type Card, reportCard } from "./card";
import { archiveDraft, earlierDrafts, keepDraft, OWN, readDraft } from "./drafts";
import { type Editor, openEditor } from "./editor";
import { EXERCISES, type Exercise } from "./exercises";
import type { Preview } from "./preview";

/** A pause in typing this long starts the checks. */
const TYPING_MS = 450;
const FIRST_LOOP = "catch-up";

export interface Elements {
  editor: HTMLElement;
  card: HTMLElement;
  starters: HTMLSelectElement;
  earlier: HTMLSelectElement;
  /** Says whose code is in the editor, if it is not the visitor's own. */
  banner: HTMLElement;
  exercises: HTMLElement;
}

/** What the editor holds. A link's code is not kept until it is edited, so that it replaces no draft. */
export type Subject = { is: "own" | "link" } | { is: "exercise"; id: string };

export class LiveEditor {
  /** Called with the code whenever it has come to rest. */
  readonly listeners = new Set<(code: string) => void>();
  subject: Subject = { is: "own" };
  private readonly t: Say;
  readonly #editor: Editor;
  readonly #card: Card;
  readonly #solved = h("strong", { class: "solved", role: "status" });
  #checking = new AbortController();
  #timer = 0;

  constructor(
    private readonly elements: Elements,
    private readonly preview: Preview,
    private readonly language: Language,
  ) {
    const { t } = language;
    this.t = t;
    elements.editor.replaceChildren();
    this.#editor = openEditor(elements.editor, t("Your loop, in JavaScript"), () => this.#onEdit());
    this.#card = reportCard(language, (result) => preview.show(result));
    elements.card.replaceChildren(this.#card.element);
    elements.starters.addEventListener("change", () => this.#startFrom(starterOf(elements.starters.value, t)));
    elements.earlier.addEventListener("change", () =>
      this.#startFrom(earlierDrafts()[Number(elements.earlier.value)] ?? ""),
    );
    preview.figure.listeners.add({ tick: () => this.#editor.mark("running", preview.stoppedLine()) });
  }

  get code(): string {
    return this.#editor.text();
  }

  /** Without `code`, what was last kept for that subject. */
  open(subject: Subject, code?: string): void {
    this.subject = subject;
    const exercise = this.#exercise;
    const kept = exercise
      ? (readDraft(exercise.id) ?? exercise.code)
      : (readDraft(OWN) ?? starterOf(FIRST_LOOP, this.t));
    this.#editor.replace(code ?? kept, true);
    this.#card.clear();
    this.#showSubject();
    this.#runAndCheck();
  }

  get #exercise(): Exercise | undefined {
    const { subject } = this;
    return EXERCISES.find(({ id }) => subject.is === "exercise" && id === subject.id);
  }

  #onEdit(): void {
    if (this.subject.is === "link") this.#becomeOwn();
    this.#keep();
    this.#checking.abort();
    this.#card.showBusy();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#runAndCheck(), TYPING_MS);
  }

  #keep(): void {
    if (keepDraft(this.#exercise?.id ?? OWN, this.code)) return;
    const warning = this.t("This browser will not store the draft. Copy it before you leave.");
    if (!this.elements.banner.textContent?.includes(warning))
      this.elements.banner.append(h("p", { class: "problem" }, warning));
  }

  /** What is about to take the draft's place moves it to the earlier drafts, unless it is only a starter. */
  #becomeOwn(): void {
    const draft = readDraft(OWN) ?? "";
    const isWorthKeeping = draft.trim() && !TEXTBOOK_LOOPS.some((loop) => starterOf(loop, this.t) === draft);
    if (isWorthKeeping) archiveDraft(draft);
    this.subject = { is: "own" };
    this.#showSubject();
    if (isWorthKeeping)
      this.elements.banner.append(h("p", {}, this.t("What you had before is kept, under Earlier drafts.")));
  }

  #startFrom(code: string): void {
    const wasOwn = this.subject.is === "own";
    this.#becomeOwn();
    this.#editor.replace(code, !wasOwn);
    this.#card.clear();
    this.#keep();
    this.#runAndCheck();
  }

  #showSubject(): void {
    const { t, elements } = this;
    const exercise = this.#exercise;
    const loops = TEXTBOOK_LOOPS.map((loop): [string, string] => [loop, t(tables.loopTitles[loop] ?? loop)]);
    setOptions(elements.starters, [["", t("Choose a loop…")], ...loops], "");
    const drafts = earlierDrafts().map((code, place): [string, string] => [
      String(place),
      `${place + 1}. ${code.trim().slice(0, 28)}…`,
    ]);
    setOptions(elements.earlier, [["", t("Earlier drafts")], ...drafts], "");
    elements.earlier.setAttribute("aria-label", t("Earlier drafts"));
    elements.earlier.hidden = drafts.length === 0;
    const back = button(t("Back to my loop"), () => this.#moveTo({ is: "own" }));
    const again = () => {
      this.#editor.replace(exercise?.code ?? "", false);
      this.#keep();
      this.#runAndCheck();
    };
    setText(this.#solved, "");
    const words = exercise
      ? [
          h("b", {}, exercise.title(t)),
          h("br"),
          exercise.story(t),
          " ",
          t("Mend it, so that every check holds."),
          " ",
          this.#solved,
        ]
      : [
          t(
            "This code came with the link. If you edit it, it becomes your draft, and the one that you have is kept too.",
          ),
        ];
    const actions = h("p", { class: "buttons" }, exercise && button(t("Start again"), again), back);
    elements.banner.replaceChildren(...(this.subject.is === "own" ? [] : [h("p", {}, ...words), actions]));
    this.#showExercises();
  }

  #showExercises(): void {
    const { t } = this;
    const buttons = EXERCISES.map(({ id, title }) =>
      button(hasDone("solved", `mend-${id}`) ? `✓ ${title(t)}` : title(t), () => this.#moveTo({ is: "exercise", id }), {
        "aria-pressed": String(id === this.#exercise?.id),
      }),
    );
    this.elements.exercises.replaceChildren(...buttons);
  }

  #moveTo(subject: Subject): void {
    this.open(subject);
    this.#editor.goTo(1);
    this.elements.banner.parentElement?.scrollIntoView({ block: "start" });
  }

  #runAndCheck(): void {
    const { code } = this;
    clearTimeout(this.#timer);
    this.#checking.abort();
    this.#checking = new AbortController();
    this.preview.setCode(code);
    for (const listener of this.listeners) listener(code);
    this.#check(code, this.#checking.signal);
  }

  async #check(code: string, signal: AbortSignal): Promise<void> {
    const { t, language } = this;
    const [logs, exercise]: [string[], Exercise | undefined] = [[], this.#exercise];
    this.#card.showBusy();
    try {
      const onLog = (text: string) => logs.push(text);
      const results = await runChecks({ code }, { extra: exercise?.extraChecks, language, signal, onLog });
      signal.throwIfAborted();
      this.#card.showResults(results, logs);
      this.#editor.mark("faulty");
      this.#grade(results.every(({ ok }) => ok));
    } catch (error) {
      if (signal.aborted) return;
      const line = isLoopError(error) ? error.line : undefined;
      const toLine = line === undefined ? undefined : button(t("Go to the line"), () => this.#editor.goTo(line));
      const again = isLoadError(error) && !hasCrashed() ? button(t("Try again"), () => this.#retry()) : undefined;
      this.#card.showError(explained(error, t), logs, toLine ?? again);
      this.#editor.mark("faulty", line);
      this.#grade(false);
    }
  }

  /** The figure lacks the same download. */
  #retry(): void {
    this.preview.figure.retry();
    this.#runAndCheck();
  }

  #grade(isMended: boolean): void {
    const exercise = this.#exercise;
    setText(this.#solved, exercise && isMended ? this.t("✓ Mended.") : "");
    if (!exercise || !isMended || hasDone("solved", `mend-${exercise.id}`)) return;
    remember("solved", `mend-${exercise.id}`);
    this.#showExercises();
  }
}
