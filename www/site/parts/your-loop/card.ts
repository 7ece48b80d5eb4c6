// The report card: how the visitor's loop did in each check.

import { button, h, setText } from "../../../core/dom";
import type { Say } from "../../../core/words";
import { CHECK_IDS, RULES } from "../../../your-loop/checks/rules";
import type { Mark } from "./exercises";

export interface Card {
  element: HTMLElement;
  /** The marks stay, in grey, until the next ones come. */
  showBusy(): void;
  clear(): void;
  showMarks(marks: Mark[], logs: string[]): void;
  showError(message: string, logs: string[], onLine?: () => void): void;
}

export function reportCard(t: Say, onShow: (mark: Mark) => void): Card {
  const [score, busy] = [h("strong", { role: "status" }), h("span", { class: "help" })];
  const problem = h("p", { class: "problem", role: "alert" });
  const list = h("ul");
  const printed = h("pre", { tabindex: 0 });
  const log = h("details", { hidden: true }, h("summary", {}, "console.log"), printed);
  const element = h(
    "div",
    { class: "report-card" },
    h("p", { class: "score" }, score, busy),
    problem,
    list,
    h("p", { class: "help" }, t("Judder is by how much a picture's motion usually misses the clock.")),
    log,
  );

  const row = (title: string, mark?: Mark) => {
    const [state, sign, word] = !mark
      ? ["open", "·", ""]
      : mark.ok
        ? ["holds", "✓", t("Holds")]
        : ["fails", "✕", t("Fails")];
    return h(
      "li",
      { class: state },
      h(
        "span",
        word ? { class: "sign", role: "img", "aria-label": word } : { class: "sign", "aria-hidden": "true" },
        sign,
      ),
      h("span", {}, h("b", {}, title), h("small", {}, mark?.detail(t))),
      mark && !mark.ok && button(t("Show me"), () => onShow(mark), { "aria-label": t("Show me: {0}", title) }),
    );
  };
  const blankRows = () => CHECK_IDS.map((id) => row(RULES[id].title(t)));
  const show = (heading: string, rows: HTMLElement[], logs: string[]) => {
    element.removeAttribute("aria-busy");
    setText(busy, "");
    setText(score, heading);
    list.replaceChildren(...rows);
    log.hidden = logs.length === 0;
    setText(printed, logs.join("\n"));
  };
  list.append(...blankRows());
  return {
    element,
    showBusy() {
      element.setAttribute("aria-busy", "true");
      setText(busy, t("Checking…"));
      // They would show a fault of the code as it was.
      for (const each of list.querySelectorAll("button")) each.disabled = true;
    },
    clear() {
      show("", blankRows(), []);
      problem.replaceChildren();
    },
    showMarks(marks, logs) {
      const rows = marks.map((mark) => row(mark.title(t), mark));
      show(t("{0} of {1} checks hold", marks.filter(({ ok }) => ok).length, marks.length), rows, logs);
      problem.replaceChildren();
    },
    showError(message, logs, onLine) {
      show(t("It cannot be checked"), blankRows(), logs);
      problem.replaceChildren(message, " ", onLine ? button(t("Go to the line"), onLine) : "");
    },
  };
}
