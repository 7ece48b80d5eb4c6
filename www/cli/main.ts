#!/usr/bin/env node
// The `looplab` command.
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { renderSvg, simulate } from "../api";
import type { CaptureOptions, SvgOptions } from "../types";
import { prepareReplay } from "./capture";
import { reportJson } from "./json";
import { serve } from "./serve";
import { reportTable } from "./table";

const HELP = `Game loops, side by side on one simulated machine.

Usage:
  looplab [--port N]              serve the site on 127.0.0.1
  looplab run KEY=VALUE...        print a table of each lane's figures
      --json                      print the report as JSON
      --rows                      with --json, add a row for each frame
      --capture FILE              replay a profiler's frame times, and diagnose them
      --format F  --column NAME  --unit s|ms|us|ns  --stream NAME
                                  overrule what is guessed about FILE
  looplab svg KEY=VALUE...        print the figure as SVG
      --out FILE                  write it to FILE
      --width PX  --theme light|dark  --panels LIST
  looplab --help | --version

Examples:
  looplab run lesson=hiccup
  looplab run loop=capped,catch-up render=30ms duration=5s --json
  looplab run scene=wall loop=variable,unity,godot --capture presentmon.csv
  looplab svg scene=wall loop=variable hitch=150ms@900ms duration=1.3s --out poster.svg

A comma list gives one value for each lane. An unknown key lists the known ones.`;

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
} as const;

const read = () => parseArgs({ options: OPTIONS, allowPositionals: true });
type Flags = ReturnType<typeof read>["values"];

interface Command {
  flags: (keyof Flags)[];
  /** Returns what to print, whole or in pieces. */
  run(scenario: string, flags: Flags): Promise<string | Generator<string>>;
}

function wholeNumber(flag: string, text: string | undefined, most: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new Error(`--${flag}: "${text}" is not a whole number up to ${most}.`);
}

const serveCommand: Command = {
  flags: ["port"],
  run: async (_, { port }) => `looplab is at ${await serve(wholeNumber("port", port, 65_535))}`,
};

const runCommand: Command = {
  flags: ["json", "rows", "capture", "format", "column", "unit", "stream"],
  async run(scenario, { json, rows, capture: file, ...choices }) {
    if (rows && !json) throw new Error("--rows goes with --json.");
    const [choice] = Object.keys(choices);
    if (choice && file === undefined) throw new Error(`--${choice} goes with --capture.`);
    const replay = file === undefined ? undefined : await prepareReplay(file, scenario, choices as CaptureOptions);
    const report = await simulate(`${scenario} ${replay?.frames ?? ""}`, { rows });
    if (json) return reportJson(report, replay?.summary);
    return [replay?.text, reportTable(report)].filter(Boolean).join("\n\n");
  },
};

const svgCommand: Command = {
  flags: ["out", "width", "theme", "panels"],
  async run(scenario, { out, width, theme, panels }) {
    const svg = await renderSvg(scenario, {
      width: wholeNumber("width", width, 4000),
      theme: theme as SvgOptions["theme"],
      panels,
    });
    if (out === undefined) return svg.trimEnd();
    await writeFile(out, svg);
    return `Wrote ${out}`;
  },
};

const COMMANDS = new Map([
  [undefined, serveCommand],
  ["run", runCommand],
  ["svg", svgCommand],
]);

async function main(): Promise<string | Generator<string>> {
  const {
    values: flags,
    positionals: [name, ...pairs],
  } = read();
  if (flags.help) return HELP;
  if (flags.version) return VERSION;
  const command = COMMANDS.get(name);
  if (!command) throw new Error(`"${name}" is not a command. Use run or svg, or see --help.`);
  const misplaced = Object.keys(flags).find((flag) => !command.flags.includes(flag as keyof Flags));
  if (misplaced) throw new Error(`--${misplaced} does not go with ${name ?? "serving"}. See --help.`);
  return command.run(pairs.join(" "), flags);
}

// `looplab run ... | head` closes the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));
try {
  const output = await main();
  for (const piece of typeof output === "string" ? [output] : output)
    if (!process.stdout.write(piece)) await once(process.stdout, "drain");
  process.stdout.write("\n");
} catch (error) {
  console.error(`looplab: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
