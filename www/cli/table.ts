import { rounded } from "../dom";
import type { Report } from "../types";

export const cellText = (value: unknown): string =>
  typeof value === "number" ? rounded(value, 3) : String(value ?? "") || "-";

/** The first column to the left, and the rest to the right. */
export function aligned(rows: string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, i) => rows.reduce((most, row) => Math.max(most, row[i]?.length ?? 0), 0));
  return rows.map((row) => row.map((text, i) => text[i === 0 ? "padEnd" : "padStart"](widths[i] ?? 0)).join("  "));
}

/** A report as text: a column for each lane, and a row for each field that any lane has. */
export function reportTable({ scenario, notes, lanes }: Report): string {
  const fields = [...new Set(lanes.flatMap(Object.keys))].filter((name) => name !== "rows");
  const lines = aligned(fields.map((name) => [name, ...lanes.map((lane) => cellText(Reflect.get(lane, name)))]));
  return [scenario.replace(/(frames=\S{40})\S+/, "$1…"), ...notes, "", ...lines].join("\n").trimStart();
}
