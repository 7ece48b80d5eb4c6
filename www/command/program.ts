// A file and all that it imports, read from disk as a program for the sandbox.
import { readFileSync, statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { relative, resolve } from "node:path";
import type { AnyNode, Program as Tree } from "acorn";
import { full } from "acorn-walk";
import { LoopError } from "../your-loop/failures";
import { LIMITS, type Program, Stop } from "../your-loop/protocol";
import { parseSource } from "../your-loop/worker/instrument";

interface Need {
  specifier: string;
  line: number;
  /** What is imported from it by name. */
  names: string[];
  /** A `require` may be in a branch that a browser never takes. */
  isRequire: boolean;
}

function needsOf(tree: Tree): Need[] {
  const needs: Need[] = [];
  full(tree, (any) => {
    const node = any as AnyNode;
    const isRequire =
      node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "require";
    const given = isRequire ? node.arguments[0] : "source" in node ? node.source : undefined;
    if (given?.type !== "Literal" || (isRequire && tree.sourceType === "module")) return;
    const named = ("specifiers" in node ? node.specifiers : []).map((each) =>
      each.type === "ImportSpecifier" ? each.imported : each.type === "ExportSpecifier" ? each.local : undefined,
    );
    const names = named.flatMap((name) => (name?.type === "Identifier" && name.name !== "default" ? [name.name] : []));
    needs.push({ specifier: String(given.value), line: node.loc?.start.line ?? 1, names, isRequire });
  });
  return needs;
}

function readText(path: string, name: string): string {
  if (/\.[cm]?tsx?$/.test(path)) throw new Error(`${name} is TypeScript. Compile it first, and use the JavaScript.`);
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status || status.isDirectory()) throw new Error(`There is no file "${name}".`);
  if (status.size > LIMITS.sourceBytes)
    throw new LoopError({ cause: "size", detail: status.size.toLocaleString("en") }, [{ name, text: "" }]);
  const bytes = readFileSync(path);
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes).replace(/^#!.*/, "");
}

/** CommonJS as a module, with every line where it was. */
function asModule(text: string, specifiers: string[], names: Set<string>): string {
  const imports = specifiers.map((specifier, i) => `import*as __${i} from${JSON.stringify(specifier)};`);
  const table = specifiers.map((specifier, i) => `${JSON.stringify(specifier)}:__${i}`);
  const required = `(name)=>{const found={${table}}[name];if(!found)throw Error("Cannot find module "+name);return "default"in found?found.default:found}`;
  const exported = [...names].map(
    (name, i) => `const __named${i}=__module.exports.${name};export{__named${i} as ${name}};`,
  );
  const call = `.call(__module.exports,__module,__module.exports,${required});`;
  return `${imports.join("")}const __module={exports:{}};(function(module,exports,require){${text}\n})${call}export default __module.exports;${exported.join("")}`;
}

export function readProgram(file: string): Program {
  const paths = [resolve(file)];
  const program: Program = [];
  const [commonJs, importedNames] = [new Set<number>(), new Map<number, Set<string>>()];
  const namesOf = (place: number) => importedNames.get(place) ?? new Set<string>();
  // The list grows as it is walked.
  for (const [place, path] of paths.entries()) {
    const name = relative(".", path);
    const imports: Record<string, number> = Object.create(null);
    const text = readText(path, name);
    program.push({ name, text: path.endsWith(".json") ? `export default ${text}` : text, imports });
    const tree = parsed(program, place);
    const needs = needsOf(tree);
    const isCommonJs = needs.length > 0 || /\b(module|exports)\b/.test(text);
    if (tree.sourceType === "script" && isCommonJs && (place > 0 || needs.some((need) => need.isRequire)))
      commonJs.add(place);
    for (const { specifier, line, names, isRequire } of needs) {
      const found = find(specifier, path);
      if (!found && isRequire) continue;
      if (!found)
        throw new Error(`${name}:${line}: "${specifier}" was not found, as a file or as a package for browsers.`);
      if (!paths.includes(found)) paths.push(found);
      imports[specifier] = paths.indexOf(found);
      importedNames.set(paths.indexOf(found), new Set([...namesOf(paths.indexOf(found)), ...names]));
    }
  }
  return program.map((source, place) =>
    commonJs.has(place)
      ? { ...source, text: asModule(source.text, Object.keys(source.imports ?? {}), namesOf(place)) }
      : source,
  );
}

function parsed(program: Program, place: number): Tree {
  try {
    return parseSource(program[place]?.text ?? "", place);
  } catch (error) {
    throw error instanceof Stop ? new LoopError(error.failure, program) : error;
  }
}

function find(specifier: string, from: string): string | undefined {
  try {
    return isBuiltin(specifier) ? undefined : createRequire(from).resolve(specifier);
  } catch {
    return undefined;
  }
}
