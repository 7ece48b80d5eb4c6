import assert from "node:assert/strict";
import { test } from "node:test";
import { simulate } from "../../dist/looplab.js";
import { importSource } from "../helpers/source.mjs";

const { TRIALS, roundScenario } = await importSource("www/site/parts/play/trials.ts");

test("each round of the blind test is harder than the last, and differs in nothing else", async () => {
  for (const [kind, trial] of Object.entries(TRIALS)) {
    let last = Number.POSITIVE_INFINITY;
    for (const round of trial.faults.keys()) {
      const [sound, faulty] = (await simulate(`${roundScenario(trial, round, 1)} ${trial.toMeasure}`)).lanes;
      const difference = trial.measure(faulty) - trial.measure(sound);
      assert.ok(difference > 1 && difference < last, `${kind} ${round}: ${difference}`);
      assert.deepEqual([sound.findings, faulty.frames], [[], sound.frames]);
      assert.ok(kind === "lag" ? faulty.judderMs === sound.judderMs : faulty.falls === 0);
      last = difference;
    }
  }
});

test("a display that cannot show 60 Hz evenly is said to be one", async (t) => {
  const { displayWarning } = await importSource("www/site/parts/play/display.ts");
  t.after(() => delete globalThis.requestAnimationFrame);
  for (const [hz, isWarned] of [
    [30, true],
    [50, true],
    [59.94, false],
    [60, false],
    [75, true],
    [120, false],
    [144, true],
    [165, true],
    [240, false],
  ]) {
    let frame = 0;
    // Timestamps are rounded to a millisecond, and now and then a frame is missed.
    globalThis.requestAnimationFrame = (callback) => {
      frame += frame % 23 === 0 ? 2 : 1;
      callback(Math.round((frame * 1000) / hz));
    };
    const said = await displayWarning((_, rate) => rate);
    assert.ok(isWarned ? Math.abs(said - hz) <= hz / 50 : said === "", `${hz} Hz: ${said}`);
  }
});
