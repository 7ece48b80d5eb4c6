// `looplab check`, for loops.

import { isRefusal } from "../core/refusal";
import type { CheckReport } from "../types";
import { checkProgram } from "../your-loop/checks";
import { readProgram } from "./program";
import { printAside } from "./terminal";

const printLog = (text: string) => printAside(`console.log: ${text}`);

type Outcome = { file: string } & (CheckReport | { ok: false; error: string });

export interface Checked {
  json: object;
  lines: string[];
  exitCode: 0 | 1 | 2 | 3;
}

/** Checks each file as a program of its own. Among several, one that cannot be run does not hide the others. */
export async function checkFiles(files: string[], skip: string[]): Promise<Checked> {
  const check = async (file: string) => checkProgram(await readProgram(file), { skip, onLog: printLog });
  const [only, ...others] = files;
  if (only === undefined) throw new Error("check takes a game or one or more loops, as in: looplab check index.html");
  if (others.length === 0) {
    const report = await check(only);
    return { json: report, lines: [...reportLines(report, only), report.unchecked], exitCode: report.ok ? 0 : 2 };
  }
  const outcomes: Outcome[] = [];
  for (const file of files) {
    try {
      outcomes.push({ file, ...(await check(file)) });
    } catch (error) {
      // A refusal is of the flags, and so the same for every file.
      if (isRefusal(error) || !(error instanceof Error)) throw error;
      outcomes.push({ file, ok: false, error: error.message });
    }
  }
  const ok = outcomes.every((outcome) => outcome.ok);
  const exitCode = outcomes.some((outcome) => "error" in outcome) ? 1 : ok ? 0 : 2;
  return { json: { ok, files: outcomes }, lines: outcomeLines(outcomes), exitCode };
}

/** Quotes are read alike by every shell only if the name has no sign that one of them expands. */
function asArgument(file: string): string {
  if (/^[\w./-]+$/.test(file)) return file;
  return /^[\p{L}\p{N} _./\\:()-]+$/u.test(file) ? `"${file}"` : "FILE";
}

function reportLines({ checks }: CheckReport, file: string): string[] {
  const width = Math.max(...checks.map(({ id }) => id.length));
  const lines = checks.flatMap(({ id, ok, detail, scenario }) => [
    `${ok ? "ok  " : "FAIL"}  ${id.padEnd(width)}  ${detail}`,
    ...(ok ? [] : [`${" ".repeat(width + 8)}See it: looplab run --code ${asArgument(file)} ${scenario}`]),
  ]);
  return [...lines, "", `${checks.filter(({ ok }) => ok).length} of ${checks.length} checks hold.`];
}

function outcomeLines(outcomes: Outcome[]): string[] {
  const lines = outcomes.flatMap((outcome) => [
    outcome.file,
    ...("error" in outcome ? [`ERROR ${outcome.error}`] : reportLines(outcome, outcome.file)),
    "",
  ]);
  const unchecked = new Set(outcomes.flatMap((outcome) => ("error" in outcome ? [] : outcome.unchecked)));
  return [...lines, `${outcomes.filter(({ ok }) => ok).length} of ${outcomes.length} files pass.`, ...unchecked];
}
