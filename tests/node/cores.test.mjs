// The element's choice of core, held against the cores themselves.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadBuiltCore } from "../../scripts/tables.mjs";
import { seeded } from "../helpers/seeded.mjs";
import { importSource } from "../helpers/source.mjs";

const { needsFullCore } = await importSource("www/element/core-choice.ts");
const [small, full] = await Promise.all(["figure", "full"].map((build) => loadBuiltCore(build)));
const { keys, heights, toggles, figure_core } = JSON.parse(readFileSync("build/catalogue.json", "utf8"));
const { lessons } = JSON.parse(readFileSync("build/tables.json", "utf8"));

const text = (pairs) => pairs.map((pair) => pair.join("=")).join(" ");
const wish = (parts) => ({ scenario: [], view: [], controls: [], ...parts });

function start(core, { scenario, view }) {
  const stepper = new core.Stepper(text(scenario));
  stepper.set_view(text(view));
  return stepper;
}

/** All that the core says of a run a second in, or why it refuses it. */
function outcome(core, wishes) {
  try {
    const stepper = start(core, wishes);
    stepper.seek(1000);
    const said = [stepper.report(), stepper.describe()];
    stepper.free();
    return said;
  } catch (error) {
    assert.equal(error.name, "ScenarioError");
    return "refused";
  }
}

const actions = Object.values(toggles)
  .flat()
  .flatMap(({ first, undo }) => [first.name, undo.name]);
const SINGLES = [
  ...keys.flatMap(({ name, choices, default: usual }) =>
    (choices.length > 0 ? choices : [usual]).map((value) => wish({ scenario: [[name, value]] })),
  ),
  ...keys.filter((key) => key.live).map((key) => wish({ scenario: [["change", `0.5s:${key.name}:${key.default}`]] })),
  ...["press", ...actions].map((name) => wish({ scenario: [["actions", `press@0.1s, ${name} @ 0.5 s`]] })),
  ...[...Object.keys(heights.race), "code", "readouts"].map((name) => wish({ view: [["panels", `stage ${name}`]] })),
  ...[...figure_core.topics, "display"].map((name) => wish({ view: [["verdict", name]] })),
];

test("each name that a module brings fetches the full core exactly when the small one lacks it", () => {
  for (const wishes of SINGLES) {
    const [here, there] = [outcome(small, wishes), outcome(full, wishes)];
    assert.notEqual(there, "refused", JSON.stringify(wishes));
    assert.deepEqual(here, needsFullCore(wishes) ? "refused" : there, JSON.stringify(wishes));
  }
  assert.deepEqual(new Set(SINGLES.map(needsFullCore)), new Set([false, true]));
});

test("whatever stays in the small core gives there what it gives in the full one", () => {
  const [random, plain] = [seeded(23), SINGLES.filter((wishes) => !needsFullCore(wishes))];
  for (let trial = 0; trial < 200; trial++) {
    const parts = Array.from({ length: 5 }, () => plain[Math.floor(random() * plain.length)]);
    const merged = (part) => [...new Map(parts.flatMap((each) => each[part]))];
    const wishes = wish({ scenario: merged("scenario"), view: merged("view") });
    assert.equal(needsFullCore(wishes), false);
    assert.deepEqual(outcome(small, wishes), outcome(full, wishes), JSON.stringify(wishes));
  }
  for (const [id, lesson] of Object.entries(lessons)) {
    const wishes = wish({ scenario: [["lesson", id]] });
    assert.deepEqual(outcome(small, wishes), lesson.needsFullCore ? "refused" : outcome(full, wishes), id);
  }
});

test("a misspelt name goes to the core that knows what was meant", () => {
  for (const [key, value, meant] of [
    ["loop", "catch-up,untiy", "unity"],
    ["scene", "camra", "camera"],
  ]) {
    assert.ok(needsFullCore(wish({ scenario: [[key, value]] })));
    assert.throws(() => new full.Stepper(`${key}=${value}`), new RegExp(`Did you mean ${meant}\\?`));
  }
  assert.equal(needsFullCore(wish({ scenario: [["loop", " Catch_Up , default"]] })), false);
});

test("a control fetches the full core if it could ask for something there", () => {
  const needs = (control) => needsFullCore(wish({ controls: [control] }));
  assert.deepEqual(
    ["loop", "scene", "gpu:2", "gravity", "failure"].filter((control) => !needs(control)),
    [],
  );
  assert.deepEqual(["play", "hitch", "render:1", "wall", "press", "incident"].filter(needs), []);
});

test("a run that moves to the full core is the same run, and goes on as it would have", () => {
  const scenario = "scene=wall loop=variable,catch-up jitter=30% change=2s:cpu:50%";
  const [moving, staying] = [small, full].map((core) => {
    const stepper = new core.Stepper(scenario);
    stepper.set_view("panels=stage,code window=1s verdict=speed");
    stepper.set_labels("A & B=C\\, too, 前");
    stepper.seek(700.123456);
    stepper.edit("render=21ms", 1);
    stepper.cause_hitch();
    stepper.seek(1500.5);
    stepper.set_cursor("2:3");
    stepper.release();
    return stepper;
  });
  const moved = full.Stepper.take_over(moving.hand_over());
  const seen = (stepper) => [stepper.report(), stepper.link(), stepper.cursor(), stepper.transport().playing];
  assert.deepEqual(seen(moved), seen(staying));
  // This starts the run again, with the script but without the change that was made by hand.
  for (const stepper of [moved, staying]) stepper.edit("seed=5");
  assert.deepEqual(seen(moved), seen(staying));
  assert.match(moved.scenario(), /change=2s:cpu:50%$/);
});
