#!/usr/bin/env node
// The `looplab` command.

import { parseArgs } from "node:util";
import { choicesIn } from "../api/capture/bytes";
import { lessons, simulate } from "../api/tools";
import { withStepper } from "../core/wasm";
import type { CaptureOptions } from "../types";
import { sweep } from "../your-loop/sweep";
import { prepareReplay } from "./capture";
import { checkFiles } from "./check";
import { compareFiles } from "./compare";
import { checkGameAt, GAME_FLAGS } from "./game/check";
import { isGame } from "./game/site";
import { HELP } from "./help";
import { reportJson } from "./json";
import { outFile } from "./out-file";
import { readProgram } from "./program";
import { progress } from "./progress";
import { formatOf, type Look, render } from "./render";
import { serve } from "./serve";
import { readAxes, sweepCsv, sweepTable } from "./sweep";
import { reportTable } from "./table";
import { type Output, print, printAside } from "./terminal";

const OPTIONS = {
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
  port: { type: "string" },
  json: { type: "boolean" },
  rows: { type: "boolean" },
  capture: { type: "string" },
  format: { type: "string" },
  column: { type: "string" },
  unit: { type: "string" },
  stream: { type: "string" },
  out: { type: "string" },
  width: { type: "string" },
  theme: { type: "string" },
  panels: { type: "string" },
  labels: { type: "string" },
  verdict: { type: "string" },
  measure: { type: "string" },
  window: { type: "string" },
  playback: { type: "string" },
  at: { type: "string" },
  lang: { type: "string" },
  font: { type: "string" },
  scale: { type: "string" },
  card: { type: "boolean" },
  code: { type: "string" },
  skip: { type: "string" },
  press: { type: "string", multiple: true },
  hold: { type: "string", multiple: true },
  inputs: { type: "string" },
  "no-input": { type: "boolean" },
  offline: { type: "boolean" },
  report: { type: "string" },
  root: { type: "string" },
  over: { type: "string", multiple: true },
  field: { type: "string" },
  csv: { type: "boolean" },
} as const;

const DISPLAY_FLAGS = ["panels", "labels", "verdict", "measure", "window", "playback", "theme", "lang"] as const;

const read = () => parseArgs({ options: OPTIONS, allowPositionals: true });
type Flags = ReturnType<typeof read>["values"];

interface Command {
  flags: (keyof Flags)[];
  run(words: string[], flags: Flags): Promise<Output>;
}

function wholeNumber(flag: string, text: string | undefined, most: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new Error(`--${flag}: "${text}" is not a whole number up to ${most}.`);
}

/** With code and no word of which loop, the loop is that code. */
async function runOf(words: string[], file: string | undefined, over: string[] = []) {
  const isImplied = file !== undefined && !/\b(loop|lesson)\s*=/i.test([...words, ...over].join(" "));
  const scenario = [...words, ...(isImplied ? ["loop=yours"] : [])].join(" ");
  return { scenario, program: file === undefined ? undefined : await readProgram(file) };
}

const serveCommand: Command = {
  flags: ["port"],
  run: async (_, { port }) => [`looplab is at ${await serve(wholeNumber("port", port, 65_535))}`],
};

const runCommand: Command = {
  flags: ["json", "rows", "capture", "format", "column", "unit", "stream", "code"],
  async run(words, { json, rows, capture: file, code, ...choices }) {
    if (words.some((word) => /#v=/.test(word)))
      throw new Error("run takes KEY=VALUE pairs, not a share link. Use render for a link.");
    const { scenario, program } = await runOf(words, code);
    if (rows && !json) throw new Error("--rows goes with --json.");
    const [choice] = Object.keys(choices);
    if (choice && file === undefined) throw new Error(`--${choice} goes with --capture.`);
    const run = (trial: string) => simulate(trial, false, program);
    const replay = file === undefined ? undefined : await prepareReplay(file, scenario, choices as CaptureOptions, run);
    const report = await simulate(`${scenario} ${replay?.pairs ?? ""}`, Boolean(rows), program);
    if (json) return reportJson(report, replay?.diagnosis);
    return [...(replay ? [...replay.lines, ""] : []), ...reportTable(report)];
  },
};

const renderCommand: Command = {
  flags: ["out", "at", "width", "scale", "card", "font", "code", ...DISPLAY_FLAGS],
  async run(words, { out, width, scale, card, theme, lang, font, code, ...attributes }) {
    const flag = [...DISPLAY_FLAGS, "at"].find((name) => words.some((word) => word.startsWith(`${name}=`)));
    if (flag) throw new Error(`${flag} is no scenario key. Write --${flag} and its value.`);
    const format = out === undefined ? "svg" : formatOf(out);
    const { scenario, program } = await runOf(words, code);
    const inputs = [code, font, ...(program?.files ?? [])].filter((path) => path !== undefined);
    const file = out === undefined ? undefined : outFile(out, inputs);
    const size = { width: wholeNumber("width", width, 4000), scale: wholeNumber("scale", scale, 8), card };
    const picture = await render(scenario, program, format, {
      ...size,
      theme,
      lang,
      font,
      attributes: attributes as Look["attributes"],
    });
    if (!file) return String(picture).trimEnd().split("\n");
    await file.write(picture);
    return file.isStdout ? [] : [`Wrote ${out}`];
  },
};

const lessonsCommand: Command = {
  flags: ["json"],
  async run(words, { json }) {
    if (words.length > 0) throw new Error(`lessons takes no "${words[0]}". To run one, use: looplab run lesson=ID`);
    const all = await lessons();
    const width = Math.max(...all.map(({ id }) => id.length));
    return json ? [JSON.stringify(all)] : all.map(({ id, title }) => `${id.padEnd(width)}  ${title}`);
  },
};

const checkCommand: Command = {
  flags: ["json", "skip", ...GAME_FLAGS],
  async run(targets, { json, skip: skipped = "", ...gameFlags }) {
    const skip = skipped.split(",").flatMap((id) => id.trim() || []);
    const [game, [gameFlag]] = [targets.find(isGame), Object.keys(gameFlags)];
    if (game !== undefined && targets.length > 1) throw new Error(`"${game}" is a game, so check it by itself.`);
    if (game === undefined && gameFlag)
      throw new Error(`--${gameFlag} goes with a game: an HTML file, a folder or an address.`);
    const checked = await (game === undefined ? checkFiles(targets, skip) : checkGameAt(game, gameFlags, skip));
    process.exitCode = checked.exitCode;
    return json ? [JSON.stringify(checked.json)] : checked.lines;
  },
};

const compareCommand: Command = {
  flags: ["json", "format", "column", "unit", "stream"],
  async run(files, { json, ...choices }) {
    const { comparison, lines, exitCode } = await compareFiles(files, choices as CaptureOptions);
    process.exitCode = exitCode;
    return json ? [JSON.stringify(comparison)] : lines;
  },
};

const sweepCommand: Command = {
  flags: ["over", "field", "csv", "json", "code"],
  async run(words, { over, code, ...form }) {
    if (Object.keys(form).length > 1) throw new Error("Choose one of --field, --csv and --json.");
    const [axes, { scenario, program }] = [readAxes(over), await runOf(words, code, over)];
    const onProgress = process.stderr.isTTY ? progress("Sweeping") : undefined;
    const cells = await sweep(scenario, axes, { program, onProgress });
    if (form.json) return [JSON.stringify(cells)];
    return form.csv
      ? sweepCsv(cells)
      : sweepTable(
          cells,
          axes,
          withStepper(scenario, (stepper) => stepper.scenario()),
          form.field,
        );
  },
};

const COMMANDS = new Map([
  [undefined, serveCommand],
  ["run", runCommand],
  ["check", checkCommand],
  ["compare", compareCommand],
  ["sweep", sweepCommand],
  ["render", renderCommand],
  ["lessons", lessonsCommand],
]);

async function main(): Promise<Output> {
  const {
    values: flags,
    positionals: [name, ...words],
  } = read();
  if (flags.help) return HELP.split("\n");
  if (flags.version) return [VERSION];
  const command = COMMANDS.get(name);
  if (!command)
    throw new Error(`"${name}" is not a command. Use run, check, compare, sweep, render or lessons, or see --help.`);
  const misplaced = Object.keys(flags).find((flag) => !command.flags.includes(flag as keyof Flags));
  if (misplaced) throw new Error(`--${misplaced} does not go with ${name ?? "serving"}. See --help.`);
  return command.run(words, flags);
}

try {
  await print(await main());
} catch (error) {
  printAside(`looplab: ${error instanceof Error ? error.message : error}`);
  const flags = choicesIn(error).flatMap((choice) => Object.entries(choice).map((pair) => `--${pair.join(" ")}`));
  if (flags.length > 0) printAside(`Add ${flags.join(" or ")}.`);
  process.exitCode = 1;
}
