// The code editor.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { typescriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export interface Editor {
  text(): string;
  /** Undo brings back what was there, unless `isAnother`: then it is another document, with no past. */
  replace(text: string, isAnother: boolean): void;
  /** Marks one line, counted from 1, or none. */
  mark(kind: "running" | "faulty", line?: number): void;
  goTo(line: number): void;
}

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--_lane-4)" },
  { tag: [tags.number, tags.bool, tags.string], color: "var(--_lane-3)" },
  { tag: tags.function(tags.propertyName), color: "var(--accent)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

const setMark = StateEffect.define<{ kind: string; at?: number }>();
const isOurs = Annotation.define<boolean>();

const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (before, { changes, effects }) =>
    effects
      .filter((effect) => effect.is(setMark))
      .reduce(
        (set, { value: { kind, at } }) =>
          set.update({
            filter: (_from, _to, mark) => mark.spec.class !== kind,
            add: at === undefined ? [] : [Decoration.line({ class: kind }).range(at)],
          }),
        before.map(changes),
      ),
  provide: (field) => EditorView.decorations.from(field),
});

/** Tab is left to move the focus, so that the editor is no trap. */
export function openEditor(parent: HTMLElement, label: string, onEdit: () => void): Editor {
  const extensions = [
    lineNumbers(),
    history(),
    indentOnInput(),
    bracketMatching(),
    typescriptLanguage,
    syntaxHighlighting(COLOURS),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    marks,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged, transactions }) => {
      if (docChanged && !transactions.some((each) => each.annotation(isOurs))) onEdit();
    }),
  ];
  const view = new EditorView({ parent, extensions });
  const startOf = (line: number) => view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines))).from;
  return {
    text: () => view.state.doc.toString(),
    replace(text, isAnother) {
      if (isAnother) return view.setState(EditorState.create({ doc: text, extensions }));
      const changes = { from: 0, to: view.state.doc.length, insert: text };
      view.dispatch({ changes, annotations: [isOurs.of(true), isolateHistory.of("full")] });
    },
    mark(kind, line) {
      // A playing figure clears its mark ten times a second.
      if (line === undefined && view.state.field(marks).size === 0) return;
      view.dispatch({ effects: setMark.of({ kind, at: line === undefined ? undefined : startOf(line) }) });
    },
    goTo(line) {
      const anchor = startOf(line);
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin: 80 }) });
      view.focus();
    },
  };
}
