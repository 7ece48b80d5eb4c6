// Holds a lesson that the manual shows to what the manual says of it.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { compileExpression, readLesson } from "../../../scripts/lessons.mjs";
import { loadBuiltCore } from "../../../scripts/tables.mjs";

const importSource = (source) => import(`data:text/javascript,${encodeURIComponent(source)}`);

/** Its claims must hold, its prose must have its numbers, and its solution must be needed and enough. */
export async function checkLesson(text, project) {
  const bundle = buildSync({
    entryPoints: ["www/site/parts/course/scope.ts"],
    bundle: true,
    format: "esm",
    write: false,
  });
  const { lessonScope, pairsOf } = await importSource(bundle.outputFiles[0].text);
  const [{ Stepper }, { simulate }] = [await loadBuiltCore(), await import("../../../dist/looplab.js")];
  const outcomeOf = async (scenario) => ({
    report: await simulate(scenario),
    snapshot: new Stepper(scenario).snapshot(),
  });

  project.write("example.md", text);
  const lesson = readLesson(pathToFileURL(`${project.folder}/`), "example");
  const evaluate = (expression, scope) => new Function(`return ${compileExpression(lesson, expression)}`)()(scope);
  const start = await lessonScope(lesson, {}, outcomeOf);
  const solution = await lessonScope(lesson, pairsOf(lesson.fields.solution), outcomeOf);

  const passages = lesson.paragraphs.flat();
  for (const claim of [...lesson.claims, ...passages.map(({ holds }) => holds)])
    assert.ok(evaluate(claim, start), claim);
  for (const number of passages.flatMap(({ numbers }) => numbers))
    assert.ok(Number.isFinite(evaluate(number, start)), number);
  for (const { holds } of lesson.hints) assert.equal(evaluate(holds, solution), false, holds);
  assert.deepEqual(
    [start, solution].map((scope) => evaluate(lesson.fields.solved, scope)),
    [false, true],
  );
}
