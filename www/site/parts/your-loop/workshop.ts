// The page Your loop: an editor, whose code is checked and run as it changes.

import { button, h, setOptions, setText } from "../../../core/dom";
import { tables } from "../../../core/tables";
import type { Say } from "../../../core/words";
import { starterOf, TEXTBOOK_LOOPS } from "../../../element/listings";
import { examine } from "../../../your-loop/checks/check";
import { CHECK_IDS, RULES } from "../../../your-loop/checks/rules";
import { explained, isLoopError } from "../../../your-loop/failures";
import { programOf } from "../../../your-loop/supply";
import { hasDone, remember } from "../course/progress";
import { type Card, reportCard } from "./card";
import { keepDraft, OWN, readDraft, shelve, shelved } from "./drafts";
import { type Editor, openEditor } from "./editor";
import { EXERCISES, type Exercise, type Mark } from "./exercises";
import type { Stage } from "./stage";

/** A pause in typing this long starts the checks. */
const TYPING_MS = 450;
const FIRST_LOOP = "catch-up";

export interface Places {
  editor: HTMLElement;
  card: HTMLElement;
  starters: HTMLSelectElement;
  shelf: HTMLSelectElement;
  /** Says whose code is in the editor, if it is not the visitor's own. */
  banner: HTMLElement;
  exercises: HTMLElement;
}

/** What the editor holds. A link's code is not kept until it is edited, so that it replaces no draft. */
export type Subject = { is: "own" | "link" } | { is: "exercise"; id: string };

export class Workshop {
  /** Called with the code whenever it has come to rest. */
  readonly listeners = new Set<(code: string) => void>();
  subject: Subject = { is: "own" };
  readonly #editor: Editor;
  readonly #card: Card;
  readonly #praise = h("strong", { class: "solved", role: "status" });
  #checking = new AbortController();
  #timer = 0;

  constructor(
    private readonly places: Places,
    private readonly stage: Stage,
    private readonly t: Say,
  ) {
    places.editor.replaceChildren();
    this.#editor = openEditor(places.editor, t("Your loop, in JavaScript"), () => this.#onEdit());
    this.#card = reportCard(t, (mark) => stage.show(mark));
    places.card.replaceChildren(this.#card.element);
    places.starters.addEventListener("change", () => this.#startFrom(starterOf(places.starters.value, t)));
    places.shelf.addEventListener("change", () => this.#startFrom(shelved()[Number(places.shelf.value)] ?? ""));
    stage.figure.listeners.add({ tick: () => this.#editor.mark("running", stage.stoppedLine()) });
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
    this.#settle();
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
    this.#timer = window.setTimeout(() => this.#settle(), TYPING_MS);
  }

  #keep(): void {
    if (keepDraft(this.#exercise?.id ?? OWN, this.code)) return;
    const warning = this.t("This browser will not store the draft. Copy it before you leave.");
    if (!this.places.banner.textContent?.includes(warning))
      this.places.banner.append(h("p", { class: "problem" }, warning));
  }

  /** What is about to take the draft's place puts it on the shelf, unless it is only a starter. */
  #becomeOwn(): void {
    const draft = readDraft(OWN) ?? "";
    const isWorthKeeping = draft.trim() && !TEXTBOOK_LOOPS.some((loop) => starterOf(loop, this.t) === draft);
    if (isWorthKeeping) shelve(draft);
    this.subject = { is: "own" };
    this.#showSubject();
    if (isWorthKeeping)
      this.places.banner.append(h("p", {}, this.t("What you had before is kept, under Earlier drafts.")));
  }

  #startFrom(code: string): void {
    const wasOwn = this.subject.is === "own";
    this.#becomeOwn();
    this.#editor.replace(code, !wasOwn);
    this.#card.clear();
    this.#keep();
    this.#settle();
  }

  #showSubject(): void {
    const { t, places } = this;
    const exercise = this.#exercise;
    const loops = TEXTBOOK_LOOPS.map((loop): [string, string] => [loop, t(tables.loopTitles[loop] ?? loop)]);
    setOptions(places.starters, [["", t("Choose a loop…")], ...loops], "");
    const drafts = shelved().map((code, place): [string, string] => [
      String(place),
      `${place + 1}. ${code.trim().slice(0, 28)}…`,
    ]);
    setOptions(places.shelf, [["", t("Earlier drafts")], ...drafts], "");
    places.shelf.setAttribute("aria-label", t("Earlier drafts"));
    places.shelf.hidden = drafts.length === 0;
    const back = button(t("Back to my loop"), () => this.#moveTo({ is: "own" }));
    const again = () => {
      this.#editor.replace(exercise?.code ?? "", false);
      this.#keep();
      this.#settle();
    };
    setText(this.#praise, "");
    const words = exercise
      ? [
          h("b", {}, exercise.title(t)),
          h("br"),
          exercise.story(t),
          " ",
          t("Mend it, so that every check holds."),
          " ",
          this.#praise,
        ]
      : [
          t(
            "This code came with the link. If you edit it, it becomes your draft, and the one that you have is kept too.",
          ),
        ];
    const actions = h("p", { class: "buttons" }, exercise && button(t("Start again"), again), back);
    places.banner.replaceChildren(...(this.subject.is === "own" ? [] : [h("p", {}, ...words), actions]));
    this.#showExercises();
  }

  #showExercises(): void {
    const { t } = this;
    const buttons = EXERCISES.map(({ id, title }) =>
      button(hasDone("solved", `mend-${id}`) ? `✓ ${title(t)}` : title(t), () => this.#moveTo({ is: "exercise", id }), {
        "aria-pressed": String(id === this.#exercise?.id),
      }),
    );
    this.places.exercises.replaceChildren(...buttons);
  }

  #moveTo(subject: Subject): void {
    this.open(subject);
    this.#editor.goTo(1);
    this.places.banner.parentElement?.scrollIntoView({ block: "start" });
  }

  #settle(): void {
    const { code } = this;
    clearTimeout(this.#timer);
    this.#checking.abort();
    this.#checking = new AbortController();
    this.stage.setCode(code);
    for (const listener of this.listeners) listener(code);
    this.#check(code, this.#checking.signal);
  }

  async #check(code: string, signal: AbortSignal): Promise<void> {
    const { t } = this;
    const [logs, exercise]: [string[], Exercise | undefined] = [[], this.#exercise];
    this.#card.showBusy();
    try {
      const { verdicts, trialOn } = await examine(programOf(code), CHECK_IDS, {
        signal,
        onLog: (text) => logs.push(text),
      });
      const marks: Mark[] = verdicts.map((each) => ({
        ...each,
        title: RULES[each.id].title,
      }));
      if (exercise?.extra) marks.unshift(exercise.extra.judge(await trialOn(exercise.extra.machine)));
      signal.throwIfAborted();
      this.#card.showMarks(marks, logs);
      this.#editor.mark("faulty");
      this.#grade(marks.every(({ ok }) => ok));
    } catch (error) {
      if (signal.aborted) return;
      const line = isLoopError(error) ? error.line : undefined;
      const message = explained(error, t);
      this.#card.showError(message, logs, line === undefined ? undefined : () => this.#editor.goTo(line));
      this.#editor.mark("faulty", line);
      this.#grade(false);
    }
  }

  #grade(isMended: boolean): void {
    const exercise = this.#exercise;
    setText(this.#praise, exercise && isMended ? this.t("✓ Mended.") : "");
    if (!exercise || !isMended || hasDone("solved", `mend-${exercise.id}`)) return;
    remember("solved", `mend-${exercise.id}`);
    this.#showExercises();
  }
}
