// No sound loop fails a check, and no harmful mistake passes. LOOPLAB_ROUNDS=20 tries twenty times as many loops.
import assert from "node:assert/strict";
import { test } from "node:test";
import { looplab } from "../helpers/command.mjs";
import { MUTATIONS, mutatedLoop, soundLoop } from "../helpers/mutations.mjs";
import { scratch } from "../helpers/scratch.mjs";
import { seeded } from "../helpers/seeded.mjs";

const ROUNDS = Number(process.env.LOOPLAB_ROUNDS ?? 1);
const SOUND_LOOPS = 8;

/** What the command says of each loop. */
function checked(t, loops, skip = []) {
  const { folder, write } = scratch(t);
  const files = loops.map((code, index) => write(`${index}.js`, code));
  return JSON.parse(looplab(folder, "check", ...files, "--json", "--skip", skip.join()).stdout).files;
}

test("sound loops pass every check, however they are written", (t) => {
  const random = seeded(1);
  const loops = Array.from({ length: SOUND_LOOPS * ROUNDS }, () => soundLoop(random));
  const faults = checked(t, loops).flatMap(({ error, checks }, index) =>
    (error ? [error] : checks.filter(({ ok }) => !ok).map(({ detail }) => detail)).map((text) => text + loops[index]),
  );
  assert.deepEqual(faults, []);
});

for (const [id, mutations] of Object.entries(MUTATIONS)) {
  test(`each mistake of ${id} fails it, and is told as what it is`, (t) => {
    const random = seeded(2);
    const cases = Array(ROUNDS).fill(mutations).flat();
    const loops = cases.map(([, parts]) => mutatedLoop(random, parts));
    const others = Object.keys(MUTATIONS).filter((other) => other !== id);
    const faults = checked(t, loops, others).flatMap(({ ok, error, checks }, index) => {
      const [[name, , words], detail] = [cases[index], error ?? checks[0].detail];
      const blamesATimer = /A timer/.test(detail) && !/setTimeout\(frame/.test(loops[index]);
      return ok || !words.test(detail) || blamesATimer ? `${name}: ${detail}${loops[index]}` : [];
    });
    assert.deepEqual(faults, []);
  });
}
