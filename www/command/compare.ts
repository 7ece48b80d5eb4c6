// `looplab compare`.
import { compareCaptures } from "../api/capture/compare";
import type { CaptureOptions, ComparedCapture, Comparison } from "../types";
import { openCapture } from "./capture";
import { aligned } from "./table";

export async function compareFiles(
  files: string[],
  choices: CaptureOptions,
): Promise<{ comparison: Comparison; lines: string[]; exitCode: number }> {
  const [first, second] = files;
  if (first === undefined || second === undefined || files.length > 2)
    throw new Error(`compare takes two captures, not ${files.length}. Use: looplab compare BEFORE AFTER`);
  const [earlier, later] = [await openCapture(first, "compare"), await openCapture(second, "compare")];
  const comparison = await compareCaptures([earlier, later], choices, files);
  const { verdict, text, notes, rows, before, after } = comparison;
  const about = (title: string, file: string, { summary, warnings }: ComparedCapture) => [
    `${title}, ${file}: ${summary}`,
    ...warnings.map((warning) => `  Note: ${warning}`),
  ];
  // Figures that differ by chance would look odd beside the word "same".
  const cells = rows.map((row) => [
    row.name,
    row.before ?? "-",
    row.after ?? "-",
    row.verdict?.replace("same", "") ?? "",
  ]);
  const lines = [
    text,
    ...notes,
    "",
    ...about("Before", first, before),
    ...about("After", second, after),
    "",
    ...aligned([["", "Before", "After", ""], ...cells]).map((line) => line.trimEnd()),
  ];
  return { comparison, lines, exitCode: verdict === "better" || verdict === "same" ? 0 : 2 };
}
