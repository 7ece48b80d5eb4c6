// `looplab check`.

import type { CheckReport } from "../types";
import { checkProgram } from "../your-loop/checks";
import { readProgram } from "./program";
import { printAside } from "./terminal";

const printLog = (text: string) => printAside(`console.log: ${text}`);

export async function checkFile(file: string, skip = ""): Promise<CheckReport> {
  const skipped = skip.split(",").map((id) => id.trim());
  return checkProgram(await readProgram(file), { skip: skipped.filter(Boolean), onLog: printLog });
}

export function checksText({ checks }: CheckReport, file: string): string[] {
  const width = Math.max(...checks.map(({ id }) => id.length));
  const lines = checks.flatMap(({ id, ok, detail, scenario }) => [
    `${ok ? "ok  " : "FAIL"}  ${id.padEnd(width)}  ${detail}`,
    ...(ok
      ? []
      : [`${" ".repeat(width + 8)}See it: looplab run --code ${/^[\w./-]+$/.test(file) ? file : "FILE"} ${scenario}`]),
  ]);
  return [...lines, "", `${checks.filter(({ ok }) => ok).length} of ${checks.length} checks hold.`];
}
