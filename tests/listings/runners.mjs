// Runs listings in each language. A run is `{ text, script }`, and its result is a list of events.
import { execFileSync, spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { runInBrowser } from "./browser.mjs";

/** The one addition to what the reader sees: each update reports its dt, and takes its time. */
const probed = (text, call) => text.replace("x += speed * dt;", `$& ${call}(dt);`);

const lacking = (programs, advice) =>
  programs.some((program) => spawnSync(program, ["--version"]).error) &&
  `${programs.join(" and ")} not found: ${advice}`;

const run = (program, args, input) =>
  execFileSync(program, args, { input, encoding: "utf8", maxBuffer: 2 ** 28, timeout: 120_000 });

function play(program, args, runs) {
  const lines = runs.map(({ script: s }) =>
    [s.end, s.updateCost, s.renderCost, s.hitchAt, s.hitchLength, +s.vsync, s.refreshes.length, ...s.refreshes].join(
      " ",
    ),
  );
  const outputs = run(program, args, `${lines.join("\n")}\n`).split(/^run 0\r?\n/m);
  return outputs
    .slice(1)
    .map((output) => [...output.matchAll(/(\w+) (\S+)/g)].map(([, what, value]) => [what, +value]));
}

const STRICT_CPP = ["-std=c++11", "-Wall", "-Wextra", "-Werror"];

function runCpp(runs, { folder, write }) {
  // Alone too, where no other listing's #include can help it. A slip changes no #include.
  const samples = new Map(runs.filter(({ slip }) => !slip).map(({ loop, text }) => [loop, text]));
  for (const [loop, text] of samples) run("g++", [...STRICT_CPP, "-fsyntax-only", write(`${loop}.cpp`, text)]);
  const source = [
    `#include "${resolve("tests/listings/machine.h")}"`,
    ...runs.map(({ text }, i) => `namespace run${i} {\n${probed(text, "probe")}\nHOOKS\n}`),
    `int main() { ${runs.map((_, i) => `machine.load(); run${i}::run();`).join("\n")} }`,
  ];
  run("g++", [...STRICT_CPP, write("all.cpp", source.join("\n")), "-o", join(folder, "all")]);
  return play(join(folder, "all"), [], runs);
}

function runCs(runs, { folder, write }) {
  const override = ([, type, name, parameter]) =>
    `protected override ${type} ${name}(${parameter}) => Machine.${name}(${parameter.replace("double ", "")});`;
  const files = runs.map(({ text }, i) => {
    const hooks = [...text.matchAll(/protected abstract (\w+) (\w+)\((.*?)\)/g)].map(override).join("\n");
    const game = probed(text, "Machine.Probe");
    return write(`${i}.cs`, `namespace Run${i} {\n${game}\nclass Scripted : Game {\n${hooks}\n}\n}`);
  });
  const calls = runs.map((_, i) => `Machine.Load(); new Run${i}.Scripted().Run();`).join("\n");
  const main = write("Main.cs", `static class Program { static void Main() { ${calls} } }`);
  const program = join(folder, "all.exe");
  run("mcs", ["-langversion:6", "-warnaserror", `-out:${program}`, "tests/listings/Machine.cs", main, ...files]);
  return play("mono", [program], runs);
}

export const RUNNERS = {
  js: { skip: false, runAll: (runs) => runs.map(({ text, script }) => runInBrowser(probed(text, "probe"), script)) },
  cs: { skip: lacking(["mcs", "mono"], "install Debian's mono-mcs or conda-forge's mono"), runAll: runCs },
  cpp: { skip: lacking(["g++"], "install Debian's g++ or conda-forge's gxx"), runAll: runCpp },
};
