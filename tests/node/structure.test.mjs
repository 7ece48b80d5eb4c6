// Imports point one way: between layers, and between the files of each.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";

/** From the bottom up, as in docs/architecture.md. Those on one line do not know each other. */
const RUST_LAYERS = [
  "time words",
  "number refusal sim",
  "json",
  "record capture",
  "keys judge draw lessons",
  "loops scenes",
  "catalogue",
  "scenario",
  "view report",
  "stepper",
  "modules",
  "web",
];
const SCRIPT_LAYERS = ["types", "core", "your-loop game", "element", "api", "site command", "index"];

const filesIn = (folder, extension) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(extension))
    .map((file) => join(folder, file));

/** Comments and unit tests may look upwards. */
const codeOf = (file) =>
  readFileSync(file, "utf8")
    .split("#[cfg(test)]\nmod tests")[0]
    .replace(/^\s*\/\/.*|pub\(in [\w:]+\)/gm, "");

/** The deepest file along a module path, from `folder`. */
function rustFile(folder, path) {
  let found = join(folder, folder === "src" ? "lib.rs" : "mod.rs");
  for (const name of path) {
    if (existsSync(join(folder, `${name}.rs`))) return join(folder, `${name}.rs`);
    folder = join(folder, name);
    if (existsSync(join(folder, "mod.rs"))) found = join(folder, "mod.rs");
  }
  return found;
}

function rustImports(file) {
  const [code, here] = [codeOf(file), dirname(file)];
  const starts = { crate: "src", super: file.endsWith("mod.rs") ? dirname(here) : here };
  const paths = [...code.matchAll(/(?<!\$)\b(crate|super)::((?:\w+::)*)(\w+|\{[^}]*\}|\*)/g)].flatMap(
    ([, start, path, ends]) =>
      ends
        .split(",")
        .flatMap(
          (end) => /\w+|\*/.exec(end)?.map((name) => rustFile(starts[start], `${path}${name}`.split("::"))) ?? [],
        ),
  );
  const children = [...code.matchAll(/\bmod (\w+);/g)].map(([, name]) => rustFile(here, [name]));
  return [...paths, ...children].filter((other) => other !== file);
}

const scriptImports = (file) =>
  [...codeOf(file).matchAll(/(?:from |import\()"(\.[^"]*)"/g)]
    .flatMap(([, path]) => [`${path}.ts`, `${path}/index.ts`].map((each) => join(dirname(file), each)))
    .filter(existsSync);

function findCircle(graph) {
  const done = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) return [...path.slice(path.indexOf(file)), file];
    if (done.has(file)) return undefined;
    const circle = graph.get(file)?.reduce((found, next) => found ?? visit(next, [...path, file]), undefined);
    done.add(file);
    return circle;
  };
  return [...graph.keys()].reduce((found, file) => found ?? visit(file, []), undefined);
}

for (const [root, extension, importsOf, layers] of [
  ["src", ".rs", rustImports, RUST_LAYERS],
  ["www", ".ts", scriptImports, SCRIPT_LAYERS],
]) {
  // Any layer may read the modules that builds.rs lists. That is the one way up, and nothing is named by it.
  const files = filesIn(root, extension).filter(
    (file) => !/(lib\.rs|builds\.rs|tests(\.rs|[\\/].*)|\.d\.ts)$/.test(file),
  );
  const graph = new Map(files.map((file) => [file, importsOf(file).filter((other) => !other.endsWith("builds.rs"))]));
  const moduleOf = (file) => relative(root, file).split(/[\\/.]/)[0];
  const levelOf = (file) => layers.findIndex((layer) => layer.split(" ").includes(moduleOf(file)));

  test(`no file in ${root} imports itself by way of others`, () => {
    assert.ok([...graph.values()].flat().length > files.length, "the imports were found");
    assert.equal(findCircle(graph), undefined);
  });

  test(`each module in ${root} has a layer, and imports only from those below`, () => {
    assert.deepEqual(
      files.filter((file) => levelOf(file) < 0),
      [],
    );
    const isWrong = (file, other) =>
      moduleOf(file) !== moduleOf(other) && !(levelOf(other) >= 0 && levelOf(other) < levelOf(file));
    assert.deepEqual(
      files.flatMap((file) =>
        graph
          .get(file)
          .filter((other) => isWrong(file, other))
          .map((other) => `${file} -> ${other}`),
      ),
      [],
    );
  });
}

const filesWith = (pattern, files) => files.filter((file) => pattern.test(codeOf(file)));
const rustOutside = (pattern) => filesIn("src", ".rs").filter((file) => !pattern.test(file));

test("only modules and the builds name a particular loop or scene, and only the builds a module", () => {
  const others = rustOutside(/^src.(builds|modules|loops|scenes)/);
  assert.deepEqual(filesWith(/\b(loops|scenes)::(\*|[a-z])/, others), []);
  assert.deepEqual(filesWith(/\bmodules::/, rustOutside(/^src.(builds|modules)/)), []);
});

test("a module does not know which builds it is in", () => {
  assert.deepEqual(filesWith(/\bbuilds::/, filesIn(join("src", "modules"), ".rs")), []);
  const namers = filesWith(/\bfeature\s*=|CARGO_FEATURE/, ["build.rs", ...filesIn("src", ".rs")]);
  assert.deepEqual(namers.sort(), [join("src", "builds.rs"), join("src", "lib.rs"), join("src", "web", "mod.rs")]);
});

test("only web/ uses wasm-bindgen", () => {
  assert.deepEqual(filesWith(/wasm_bindgen|js_sys|web_sys/, rustOutside(/^src.web/)), []);
});
