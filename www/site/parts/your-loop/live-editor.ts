// The page Your loop: an editor, whose code is checked and run as it changes.

import { isLoadError } from "../../../core/compile";
import { button, h, setOptions, setText } from "../../../core/dom";
import { tables } from "../../../core/tables";
import { hasCrashed } from "../../../core/wasm";
import type { Language, Say } from "../../../core/words";
import { starterOf, TEXTBOOK_LOOPS } from "../../../element/listings";
import { runChecks } from "../../../your-loop/checks";
import { explained, isLoopError } from "../../../your-loop/failures";
import { pageHref } from "../../addresses";
import { hasDone, remember } from "../course/progress";
import { sendToYourGame } from "../your-game/handover";
import { kindOf } from "../your-game/recognise";
import { type Card, reportCard } from "./card";
import { DraftKeeper } from "./draft-keeper";
import { OWN } from "./drafts";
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

/** What the editor holds. A link's code is not kept until it is edited, so that it replaces no draft. `id` is an exercise's. */
export type Subject = { is: "own"; id?: undefined } | { is: "link"; id?: string } | { is: "exercise"; id: string };

export class LiveEditor {
  /** Called with the code whenever it has come to rest. */
  readonly listeners = new Set<(code: string) => void>();
  subject: Subject = { is: "own" };
  private readonly t: Say;
  readonly #editor: Editor;
  readonly #card: Card;
  readonly #drafts: DraftKeeper;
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
    this.#editor = openEditor(elements.editor, t("Your loop, in JavaScript or TypeScript"), () => this.#onEdit());
    this.#card = reportCard(language, (result) => preview.show(result));
    elements.card.replaceChildren(this.#card.element);
    elements.starters.addEventListener("change", () => this.#startFrom(starterOf(elements.starters.value, t)));
    const given = [...TEXTBOOK_LOOPS.map((loop) => starterOf(loop, t)), ...EXERCISES.map(({ code }) => code)];
    this.#drafts = new DraftKeeper(elements.earlier, t, {
      isWorthKeeping: (code) => !given.includes(code),
      onPick: (code) => this.#startFrom(code),
    });
    elements.banner.after(this.#drafts.element);
    preview.figure.listeners.add({ tick: () => this.#editor.mark("running", preview.stoppedLine()) });
  }

  get code(): string {
    return this.#editor.text();
  }

  /** Without `code`, what was last kept for that subject. */
  open(subject: Subject, code?: string): void {
    this.subject = subject;
    const exercise = this.#exercise;
    const kept = this.#drafts.open(this.#slot);
    const first = exercise?.code ?? starterOf(FIRST_LOOP, this.t);
    this.#editor.replace(code ?? kept ?? first, true);
    // It came from the page in another language, and may never have been stored.
    if (subject.is !== "link" && code !== undefined && code !== kept) this.#drafts.replace(this.#slot, code);
    this.#card.clear();
    this.#showSubject();
    this.#runAndCheck();
  }

  get #exercise(): Exercise | undefined {
    return EXERCISES.find(({ id }) => id === this.subject.id);
  }

  get #slot(): string {
    return this.#exercise?.id ?? OWN;
  }

  #onEdit(): void {
    const exercise = this.#exercise;
    if (this.subject.is === "link") this.#takeAs(exercise ? { is: "exercise", id: exercise.id } : { is: "own" });
    else this.#drafts.keep(this.#slot, this.code);
    this.#checking.abort();
    this.#card.showBusy();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#runAndCheck(), TYPING_MS);
  }

  /** Makes the editor's text the subject's draft, in place of the one that it had. */
  #takeAs(subject: Subject): void {
    this.subject = subject;
    this.#drafts.replace(this.#slot, this.code);
    this.#showSubject();
  }

  #startFrom(code: string, subject: Subject = { is: "own" }): void {
    this.#editor.replace(code, subject.is !== this.subject.is);
    this.#takeAs(subject);
    this.#card.clear();
    this.#runAndCheck();
  }

  #showSubject(): void {
    const { t, elements } = this;
    const exercise = this.#exercise;
    const loops = TEXTBOOK_LOOPS.map((loop): [string, string] => [loop, t(tables.loopTitles[loop] ?? loop)]);
    setOptions(elements.starters, [["", t("Choose a loop…")], ...loops], "");
    const back = button(t("Back to my loop"), () => this.#moveTo({ is: "own" }));
    const again =
      exercise && button(t("Start again"), () => this.#startFrom(exercise.code, { is: "exercise", id: exercise.id }));
    setText(this.#solved, "");
    const words: (Node | string)[] = exercise ? [h("b", {}, exercise.title(t)), h("br"), exercise.story(t), " "] : [];
    words.push(
      this.subject.is === "link"
        ? t(
            "This code came with the link. If you edit it, it becomes your draft, and the one that you have is kept too.",
          )
        : t("Mend it, so that every check holds."),
      " ",
      this.#solved,
    );
    const actions = h("p", { class: "buttons" }, again, back);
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
    const kind = kindOf(code);
    this.elements.card.classList.toggle("whole-game", kind === "game");
    if (kind === "loop") this.#card.showOffer();
    else this.#offerYourGame(kind);
    if (kind === "game") {
      this.#card.clear();
      this.#editor.mark("faulty");
      return this.#grade(false);
    }
    this.#card.showBusy();
    try {
      const onLog = (text: string) => logs.push(text);
      const results = await runChecks({ code }, { extra: exercise?.extraChecks, language, signal, onLog });
      signal.throwIfAborted();
      this.#card.showResults(results, logs);
      this.#editor.mark("faulty");
      this.#grade(results.checks.every(({ ok }) => ok));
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

  #offerYourGame(kind: "game" | "both"): void {
    const { t } = this;
    const reason =
      kind === "game"
        ? t("This is a whole game, and not a loop for lab. It can be checked as it is.")
        : t(
            "This code draws a game of its own. The checks below see only its calls to lab, so they can hold while the game runs too fast.",
          );
    const onRefusal = () =>
      this.#card.showOffer(
        t("This browser's storage is turned off, so copy the code and paste it there:"),
        h("a", { href: pageHref("your-game/") }, t("Your game")),
      );
    const send = () => sendToYourGame(this.code).catch(onRefusal);
    this.#card.showOffer(reason, button(t("Check the whole game"), send, { class: "primary" }));
  }

  /** The figure lacks the same download. */
  #retry(): void {
    this.preview.figure.retry();
    this.#runAndCheck();
  }

  #grade(isMended: boolean): void {
    const exercise = this.#exercise;
    setText(this.#solved, exercise && isMended ? this.t("✓ Mended.") : "");
    // A link's cure is someone else's.
    if (!exercise || !isMended || this.subject.is === "link" || hasDone("solved", `mend-${exercise.id}`)) return;
    remember("solved", `mend-${exercise.id}`);
    this.#showExercises();
  }
}
