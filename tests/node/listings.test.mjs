// The code to take home does what the Rust does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { markStops, parseListing } from "../../scripts/listings.mjs";
import { scratch } from "../helpers/scratch.mjs";
import { seeded } from "../helpers/seeded.mjs";
import { runInBrowser } from "../listings/browser.mjs";
import { RUNNERS } from "../listings/runners.mjs";
import { listingOf, NAMES, starterOf, TEXTBOOK_LOOPS } from "../listings/texts.mjs";
import { assertSameSteps, framesIn, trialsOf, trialsOfWall } from "../listings/trials.mjs";

const { rust } = JSON.parse(readFileSync("build/listings.json", "utf8"));
const trials = (await Promise.all(TEXTBOOK_LOOPS.map((loop) => trialsOf(loop)))).flat();

const wallTrials = await trialsOfWall();

/** A slip for each kind of thing that is compared. */
const SLIPS = [
  ["catch-up", "lag -= step", "lag = 0"],
  ["catch-up", "steps++ <", "steps++ <="],
  ["interpolate", "alpha = lag / step", "alpha = 1 - lag / step"],
  ["extrapolate", "x + speed * lag", "x - speed * lag"],
  ["smooth", "/ 8", "/ 9"],
  ["snap", "step / 4", "step / 400"],
  ["capped", "(budget - work)", "(budget)"],
  ["raf-deadline", "due + budget", "due + budget * 1.1"],
];

/** A loop, its rate, the display's, and how many frames in a minute must break step because the two rates differ. */
const TIES = [
  ["catch-up", 60, 60, 0],
  ["catch-up", 60, 120, 0],
  ["catch-up", 60, 30, 0],
  ["catch-up", 60, 59.94, 4],
  ["catch-up", 60, 60.05, 3],
  ["catch-up", 60, 119.88, 8],
  ["raf-deadline", 30, 60, 0],
  ["raf-deadline", 60, 60, 0],
  ["raf-deadline", 60, 240, 0],
  ["raf-deadline", 30, 59.94, 4],
  ["raf-deadline", 30, 60.05, 3],
];

/** A minute of refreshes, at the times that a clock with `noise` seconds of error, rounded down to `grain`, gives. */
function tiedRun(language, [loop, rate, hz, most], [grain, noise], slack) {
  const random = seeded(hz);
  const refreshes = Array.from(
    { length: 61 * hz },
    (_, i) => Math.floor(((i + 1) / hz + random() * noise) / grain) * grain,
  );
  const script = { end: 60, updateCost: 0, renderCost: 0, hitchAt: 0, hitchLength: 0, vsync: true, refreshes };
  return { loop, rate, hz, most, script, text: listingOf(loop, language, { step: rate, budget: rate, slack }).text };
}

/** How many updates did not come the usual number of refreshes after the one before, and how many there were. */
function paceOf(events, { rate, hz }) {
  const refreshes = framesIn(events).flatMap(({ start, steps }) => steps.map(() => Math.round(start * hz)));
  const stride = Math.max(1, Math.round(rate / hz));
  const gaps = refreshes.slice(10 + stride).map((refresh, i) => refresh - refreshes[10 + i]);
  const uneven = gaps.filter((gap) => gap !== Math.max(1, Math.round(hz / rate))).length;
  return { uneven, updates: refreshes.length };
}

for (const [language, { skip, runAll }] of Object.entries(RUNNERS)) {
  const runOf = (trial) => ({ ...trial, text: listingOf(trial.loop, language, trial.constants).text });

  test(`each listing in ${NAMES[language]} gives the Rust loop's steps`, { skip }, (t) => {
    const runs = trials.map(runOf);
    const results = runAll(runs, scratch(t));
    for (const [i, run] of runs.entries()) assertSameSteps(results[i], run);
    t.diagnostic(`${runs.length} runs, ${runs.flatMap(({ rows }) => rows).length} frames`);
  });

  test(`the wall's listing in ${NAMES[language]} bounces and tunnels as the scene does`, { skip }, (t) => {
    const runs = wallTrials.map((trial) => ({
      ...trial,
      text: listingOf(trial.loop, language, trial.constants, undefined, trial.collision).text,
    }));
    const results = runAll(runs, scratch(t));
    for (const [i, { places, scenario }] of runs.entries())
      for (const [frame, { drawn }] of framesIn(results[i]).slice(0, places.length).entries())
        assert.ok(
          Math.abs(drawn - places[frame]) < 0.01,
          `${drawn}, not ${places[frame]}, in frame ${frame} of ${scenario}`,
        );
    assert.ok(runs.every(({ places }, i) => framesIn(results[i]).length >= places.length));
    assert.ok(runs.every(({ collision, tunnels }) => tunnels > 0 === (collision === "overlap")));
  });

  test(`no tie makes a listing in ${NAMES[language]} stutter on a real clock`, { skip }, (t) => {
    const clocks = [
      [0.0001, 0],
      [0.001, 0.001],
    ];
    const runs = TIES.flatMap((tie) => clocks.map((clock) => tiedRun(language, tie, clock)));
    const withoutSlack = [TIES[0], TIES[6]].map((tie) => tiedRun(language, tie, clocks[0], 0));
    const results = runAll([...runs, ...withoutSlack], scratch(t));
    for (const [i, run] of runs.entries()) {
      const { uneven, updates } = paceOf(results[i], run);
      const isRight = uneven <= run.most && Math.abs(updates - 60 * run.rate) <= 2;
      assert.ok(isRight, `${run.loop} at ${run.rate} on ${run.hz} Hz: ${uneven} uneven of ${updates}`);
    }
    for (const [i, run] of withoutSlack.entries()) assert.ok(paceOf(results[runs.length + i], run).uneven > 100);
  });

  test(`a slip in a listing in ${NAMES[language]} is caught`, { skip }, (t) => {
    const runs = SLIPS.flatMap((slip) => {
      const [loop, right, wrong] = slip;
      const sound = trials.filter((trial) => trial.loop === loop).map(runOf);
      return sound.map((run) => ({ ...run, slip, text: run.text.replace(right, wrong) }));
    });
    const results = runAll(runs, scratch(t));
    for (const slip of SLIPS) {
      const compare = () => {
        for (const [i, run] of runs.entries()) if (run.slip === slip) assertSameSteps(results[i], run);
      };
      assert.throws(compare, assert.AssertionError, slip.join(", "));
    }
  });
}

test("each starter gives the Rust loop's steps, at the lane's tick rate", async () => {
  for (const loop of TEXTBOOK_LOOPS) {
    const clamp = ["variable", "snap", "smooth"].includes(loop) ? 100 : 250;
    const settings = [60, 47].map((tick) => ({ tick, fps: tick, substeps: 4, clamp, maxSteps: null }));
    for (const trial of await trialsOf(loop, settings)) {
      const step = Math.floor(1e9 / trial.constants.step) / 1e9;
      assertSameSteps(runInBrowser(starterOf(loop).replace("slack = 0.002", "slack = 0"), trial.script, step), trial, {
        isStarter: true,
      });
    }
    const comments = starterOf(loop, () => "translated").match(/(?<=\/\/ ).*/g);
    assert.deepEqual([...new Set(comments)], ["translated"]);
  }
  assert.throws(() => starterOf("unity"), /not a textbook loop/);
});

test("no line is wider than the panel, and no marker is shown", () => {
  for (const language of Object.keys(NAMES))
    for (const { loop, constants } of trials)
      for (const line of ["race", "overlap", "swept", "stand-in"].flatMap((game) =>
        listingOf(loop, language, constants, undefined, game).text.split("\n"),
      ))
        assert.ok(line.length <= 66 && !/\/\/[?=]/.test(line), line);
});

test("the build refuses a line of Rust that has no line in a listing", () => {
  const file = readFileSync("www/element/listings/js/catch-up.js", "utf8");
  const mark = (listing, code) => () => markStops(parseListing(listing), code, "a.js");
  assert.doesNotThrow(mark(file, rust["catch-up"]));
  assert.throws(mark(file.replace("lag -= step;", ""), rust["catch-up"]), /a\.js has no line .*lag -= step/);
  assert.throws(mark(file.replace("render();", "render(); //? clamp"), rust["catch-up"]), /m\.render/);
  assert.throws(mark(file, rust["catch-up"].replace("m.input", "m.postpone")), /m\.postpone/);
});
