// Runs the examples in a page of the manual as a reader would. pages.mjs lists the kinds.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { parse } from "marked";
import { UNOPTIMISED } from "../command.mjs";
import { scratch } from "../scratch.mjs";
import { closePage, openPage, runInPage } from "./dom.mjs";
import { checkLesson } from "./lesson.mjs";
import { blocksOf, tokensOf } from "./pages.mjs";

// The package defines the element as it loads, so it must load after the DOM is there.
const { renderSvg, simulate } = await import("../../../dist/looplab.js");

const HOW_TO_MARK = 'If this example cannot be run, add not-run="WHY" after its language.';

/** A project that has the built package installed. */
function newProject(t) {
  const { folder } = scratch(t);
  const write = (name, text) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  };
  const command = "node_modules/.bin/looplab";
  write(command, `#!/bin/sh\nexec node ${UNOPTIMISED} "$(dirname "$0")/../looplab/dist/cli.js" "$@"\n`);
  chmodSync(join(folder, command), 0o755);
  symlinkSync(resolve("."), join(folder, "node_modules/looplab"));
  const env = { ...process.env, PATH: join(folder, dirname(command)) + delimiter + process.env.PATH, FORCE_COLOR: "0" };
  const run = (program, words, exit = 0) => {
    const { status, stdout, stderr } = spawnSync(program, words, {
      cwd: folder,
      env,
      encoding: "utf8",
      timeout: 120_000,
    });
    assert.equal(status, exit, `It exited with ${status}.\n${stdout}${stderr}`);
    return exit === 1 ? stderr : stdout;
  };
  return { folder, write, run };
}

/** Any other program might install something or start a build, so it is refused before anything runs. */
function runCommands({ text, options }, project) {
  for (const line of text.split("\n"))
    assert.match(
      line,
      /^(looplab|node|node_modules\/\.bin\/looplab) /,
      `Only looplab and node are run. ${HOW_TO_MARK}`,
    );
  return project.run("sh", ["-ec", text], Number(options.exit ?? 0));
}

function assertIsNoExample({ text }) {
  assert.doesNotMatch(text, /^\s*(\$ )?(looplab|npm|node|cargo) |<loop-lab \w+=/m, "An example needs its language.");
}

/** By language. Each returns what the example printed. */
const RUNNERS = {
  sh: runCommands,
  js: ({ text, options }, project) =>
    "browser" in options ? runInPage(text) : project.run("node", ["--input-type=module", "--eval", text]),
  html: ({ text }) => openPage(text),
  markdown: ({ text }) => openPage(parse(text)),
  scenario: ({ text }) => simulate(text),
  link: ({ text }) => renderSvg(text),
  lesson: ({ text }, project) => checkLesson(text, project),
  text: assertIsNoExample,
  mermaid: assertIsNoExample,
};

function assertPrinted(printed, shown) {
  const pieces = `${shown}\n`.split(/^…\n/m).map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const isMatch = new RegExp(`^${pieces.join("(?:.*\\n)+")}$`).test(`${String(printed).trimEnd()}\n`);
  assert.ok(isMatch, `The page shows:\n${shown}\n\nBut it prints:\n${printed}`);
}

async function runBlock(block, later, project) {
  const { language, options, text, output } = block;
  if ("not-run" in options) {
    assert.ok(options["not-run"] && output === undefined, "It must say why it is not run, and can show no output.");
  } else if (options.file) {
    const isUsed = (other) => other.text.includes(options.file) && !("not-run" in other.options);
    assert.ok(later.some(isUsed), "No later example uses this file.");
    project.write(options.file, text);
  } else {
    assert.ok(Object.hasOwn(RUNNERS, language), `"${language}" cannot be run. ${HOW_TO_MARK}`);
    const printed = await RUNNERS[language](block, project);
    if (output !== undefined) assertPrinted(printed, output);
  }
}

const ANY_LOOP = "setInterval(() => { lab.update(0.1); lab.render(); }, 100);";

/** A value in capitals is a placeholder, and a name in capitals with a `_` is an environment variable. */
const isScenario = (text) => /^[\w-]+ ?= ?[^"]+$/.test(text) && !/=[A-Z]+\b|^[A-Z]+_/.test(text);

/** Code in a sentence is run if it is a whole tag or a scenario. */
async function runSpan(text) {
  if (/^<loop-lab .*<\/loop-lab>$/.test(text)) await openPage(text);
  else if (isScenario(text)) await simulate(text, { code: ANY_LOOP });
}

/** Rejects at the first example that fails, and quotes it. */
export async function runExamples(t, markdown) {
  const [blocks, project] = [blocksOf(markdown), newProject(t)];
  const quoting = (text) => (cause) => assert.fail(`${text}\n\n${cause.message}`);
  try {
    for (const [i, block] of blocks.entries())
      await runBlock(block, blocks.slice(i + 1), project).catch(quoting(block.text));
    for (const text of new Set(tokensOf(markdown, "codespan").map((span) => span.text)))
      await runSpan(text).catch(quoting(text));
  } finally {
    closePage();
  }
}
