// The manual against the product.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { lessons, simulate } from "../../dist/looplab.js";
import { scenarioReference } from "../../scripts/reference.mjs";

const read = (path) => readFileSync(path, "utf8");

test("the table of keys is the core's own; if not, run `npm run docs`", () => {
  assert.equal(read("docs/scenarios.md"), scenarioReference());
});

test("the page's colours are in the order of the core's inks", () => {
  const names = [...read("www/core/palette.ts").matchAll(/^ {2}"?([\w-]+)"?: \[/gm)].map((match) => match[1]);
  assert.deepEqual(names, JSON.parse(read("build/catalogue.json")).inks);
});

test("every report field is in the manual and in the types", async () => {
  const reports = await Promise.all((await lessons()).map(({ scenario }) => simulate(scenario)));
  const fields = [...new Set(reports.flatMap(({ lanes }) => lanes.flatMap(Object.keys)))];
  assert.deepEqual(
    fields.filter((field) => !read("docs/reports.md").includes(`\`${field}\``)),
    [],
  );
  assert.deepEqual(
    fields.filter((field) => !new RegExp(`\\b${field}\\??:`).test(read("dist/looplab.d.ts"))),
    [],
  );
});

test("links between pages lead somewhere", () => {
  for (const page of [
    "README.md",
    ...readdirSync("docs")
      .filter((file) => file.endsWith(".md"))
      .map((file) => `docs/${file}`),
  ]) {
    const targets = [
      ...read(page)
        .replace(/`[^`]*`/g, "")
        .matchAll(/\]\(([^)#:]+)(?:#[^)]*)?\)/g),
    ].map((match) => match[1]);
    assert.deepEqual(
      targets.filter((target) => !existsSync(join(dirname(page), target))),
      [],
      page,
    );
  }
});
