// What was assumed about a capture, as fields that read it again when changed.

import type { About } from "../../../api/capture/read";
import { h, setOptions } from "../../../core/dom";
import type { Say } from "../../../core/words";
import type { CaptureOptions } from "../../../types";

let formsMade = 0;

/** Each has the name by which the core's messages and the command know it. */
const formatNames = (t: Say) => ({
  "frame-times": `${t("A column of frame times")} (frame-times)`,
  "running-times": `${t("A column of running times")} (running-times)`,
  list: `${t("A list: every number is a frame")} (list)`,
});

/** For a button that settles how an ambiguous file is read. */
export const choiceText = ({ format, unit }: CaptureOptions, t: Say): string =>
  format ? formatNames(t)[format] : t("Read as {0}", unit ?? "");

export function choicesForm(
  t: Say,
  reread: (options: CaptureOptions) => void,
): { element: HTMLElement; show(options: CaptureOptions, capture?: About): void } {
  let chosen: CaptureOptions = {};
  const list = `capture-columns-${formsMade++}`;
  const control = <T extends HTMLSelectElement | HTMLInputElement>(name: string, element: T): T => {
    element.addEventListener("change", () => reread({ ...chosen, [name]: element.value || undefined }));
    return element;
  };
  const [format, unit, stream] = [
    control("format", h("select")),
    control("unit", h("select")),
    control("stream", h("select")),
  ];
  const column = control("column", h("input", { type: "text", list, spellcheck: "false" }));
  const columns = h("datalist", { id: list });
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
  const formats = formatNames(t);
  const plainFormats: Record<string, string> = { List: t("List"), Table: t("Table") };
  const show = (options: CaptureOptions, capture?: About) => {
    chosen = options;
    element.hidden = false;
    const guess = (value: string | undefined, isOverridden: unknown): [string, string] => [
      "",
      value && !isOverridden ? t("{0} (detected)", value) : t("Detect"),
    ];
    setOptions(
      format,
      [guess(plainFormats[capture?.format ?? ""] ?? capture?.format, options.format), ...Object.entries(formats)],
      options.format ?? "",
    );
    setOptions(
      unit,
      [
        guess(capture?.unit, options.unit),
        ...["s", "ms", "us", "ns", "fps"].map((name): [string, string] => [name, name]),
      ],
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
