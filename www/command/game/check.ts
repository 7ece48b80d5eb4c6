// `looplab check`, for a whole game.
import { existsSync } from "node:fs";
import { english } from "../../core/words";
import { checkGame } from "../../game/check";
import { keyCode, readInputs } from "../../game/inputs";
import type { GameCheck, GameOptions, GameReport, GameResult } from "../../game/protocol";
import { reportHtml } from "../../game/report/file";
import type { Checked } from "../check";
import { outFile } from "../out-file";
import { progress } from "../progress";
import { readSource, textOf } from "../source-file";
import { InstalledBrowser } from "./browser";
import { type GameSite, siteOf } from "./site";

export const GAME_FLAGS = ["press", "hold", "inputs", "no-input", "offline", "report", "root"] as const;

export interface GameFlags {
  press?: string[];
  hold?: string[];
  inputs?: string;
  "no-input"?: boolean;
  offline?: boolean;
  report?: string;
  root?: string;
}

function optionsOf(flags: GameFlags, skip: string[]): GameOptions {
  const codes = (names: string[] = []) => names.map((name) => keyCode(name, english));
  if (flags["no-input"] && flags.hold) throw new Error("--hold does not go with --no-input.");
  return {
    played: flags.inputs === undefined ? undefined : readInputs(textOf(readSource(flags.inputs)), english),
    press: codes(flags.press),
    hold: codes(flags.hold),
    takesNoInput: flags["no-input"],
    skip,
    takesPictures: flags.report !== undefined,
    audience: "command",
    onProgress: progress("Checking the game"),
  };
}

async function resultOf(site: GameSite, isOffline: boolean, options: GameOptions): Promise<GameResult> {
  const browser = new InstalledBrowser(site, isOffline);
  try {
    return await checkGame(browser, { ...options, signal: site.signal });
  } finally {
    await browser.close();
  }
}

export async function checkGameAt(target: string, flags: GameFlags, skip: string[]): Promise<Checked> {
  const { report: path, inputs } = flags;
  const options = optionsOf(flags, skip);
  const site = await siteOf(target, flags.root);
  try {
    const reportFile = (read: string[]) => {
      if (path === undefined) return undefined;
      if (!/\.html?$/i.test(path)) throw new Error(`--report: "${path}" must end in .html.`);
      return outFile(path, [...read, ...(inputs === undefined ? [] : [inputs])].filter(existsSync), "report");
    };
    // It is refused before the work if it can be, and again once the game's files are known.
    reportFile([target]);
    const result = await resultOf(site, Boolean(flags.offline), options);
    await reportFile([...site.files])?.write(reportHtml(result, target));
    const { report } = result;
    const hint = report.ok ? [] : ["To see the game as it was measured, add --report report.html."];
    const lines = [...reportLines(report), ...(path === undefined ? hint : [`Wrote ${path}`])];
    return { json: report, lines, exitCode: report.ok === null ? 3 : report.ok ? 0 : 2 };
  } finally {
    site.close();
  }
}

function partLine({ name, file, line, caller }: GameCheck["parts"][number]): string {
  if (!file) return `Drawn part: ${name}`;
  return `${file}:${line} draws it (${name})${caller ? `, called from ${caller.file}:${caller.line}` : ""}`;
}

function reportLines({ summary, checks, notes, blocked, missing, unchecked }: GameReport): string[] {
  const width = Math.max(...checks.map(({ id }) => id.length));
  const lines = checks.flatMap(({ id, ok, detail, parts }, index) => [
    `${ok === null ? "?   " : ok ? "ok  " : "FAIL"}  ${id.padEnd(width)}  ${detail === checks[index - 1]?.detail ? "The same." : detail}`,
    ...parts.map((part) => " ".repeat(width + 8) + partLine(part)),
  ]);
  const count = (ok: boolean | null) => checks.filter((check) => check.ok === ok).length;
  return [
    summary,
    "",
    ...lines,
    "",
    `${count(true)} of ${checks.length} checks hold${count(null) > 0 ? `, and ${count(null)} could not be told` : ""}.`,
    ...notes,
    ...blocked.map((address) => `Blocked: ${address}`),
    ...missing.map((file) => `Not loaded: ${file}`),
    unchecked,
  ];
}
