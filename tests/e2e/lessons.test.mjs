// Every claim of every lesson, run against the built package.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { transformSync } from "esbuild";
import { lessons, simulate } from "../../dist/looplab.js";
import { compileExpression, readLessons } from "../../scripts/lessons.mjs";
import { loadBuiltCore } from "../../scripts/tables.mjs";

const importSource = (source) => import(`data:text/javascript,${encodeURIComponent(source)}`);
const { inProse, lessonScope, scopeOf } = await importSource(
  transformSync(readFileSync("www/course/scope.ts"), { loader: "ts" }).code,
);
const sources = readLessons();
const { Stepper } = await loadBuiltCore();
const outcomeOf = async (scenario) => ({
  report: await simulate(scenario),
  snapshot: new Stepper(scenario).snapshot(),
});

for (const lesson of sources) {
  const evaluate = async (expression, scope) =>
    (await importSource(`export default ${compileExpression(lesson, expression)}`)).default(scope);

  test(`lesson ${lesson.id}`, async () => {
    const scope = await lessonScope(lesson.id, lesson.variants, outcomeOf);
    assert.ok(lesson.claims.length > 0, "it claims something");
    for (const claim of lesson.claims) assert.equal(await evaluate(claim, scope), true, claim);
    for (const number of lesson.numbers) assert.match(inProse(await evaluate(number, scope)), /^-?[\d,.]+$/, number);
    if (lesson.fields.challenge) {
      const { solved, solution } = lesson.fields;
      assert.equal(await evaluate(solved, scope), false, "the challenge starts unsolved");
      assert.equal(
        await evaluate(solved, scopeOf(await outcomeOf(`lesson=${lesson.id} ${solution}`))),
        true,
        "it can be solved",
      );
    }
  });
}

test("lessons() lists every lesson file, each with a scenario that stands alone", async () => {
  const listed = await lessons();
  const files = readdirSync("src/lessons").filter((file) => file.endsWith(".md"));
  assert.deepEqual(listed.map(({ id }) => `${id}.md`).sort(), files.sort());
  for (const { id, scenario } of listed) assert.deepEqual(await simulate(scenario), await simulate(`lesson=${id}`));
});
