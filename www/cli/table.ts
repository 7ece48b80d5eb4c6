import { rounded } from "../dom";
import type { Report } from "../types";

/** A report as text: a column for each lane, and a row for each field that any lane has. */
export function reportTable({ scenario, notes, lanes }: Report): string {
  const fields = [...new Set(lanes.flatMap(Object.keys))].filter((name) => name !== "rows");
  const cell = (value: unknown) => (typeof value === "number" ? rounded(value, 3) : String(value ?? "") || "-");
  const rows = fields.map((name) => [name, ...lanes.map((lane) => cell(Reflect.get(lane, name)))]);
  const widthOf = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const lines = rows.map((row) =>
    row.map((text, i) => (i === 0 ? text.padEnd(widthOf(i)) : text.padStart(widthOf(i)))).join("  "),
  );
  return [scenario.replace(/(frames=\S{40})\S+/, "$1…"), ...notes, "", ...lines].join("\n").trimStart();
}
