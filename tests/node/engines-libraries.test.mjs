// The models of the JavaScript engines against the libraries, over random frames, costs and settings.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { simulate } from "../../dist/looplab.js";
import { inPage, LIBRARIES, scriptedPage } from "../helpers/engine-libraries.mjs";
import { seeded } from "../helpers/seeded.mjs";

const RUNS = 100;
const NS_IN_MS = 1e6;
const PAGE_AGE_NS = 1e9;
const IN_MS = ["clamp", "clock", "update", "render"];

const nanoseconds = (ms) => Math.round(ms * NS_IN_MS);
const pick = (random, choices) => choices[Math.floor(random() * choices.length)];
/** In whole microseconds, so that the scenario's text is exact. */
const between = (random, low, high) => Number((low + random() * (high - low)).toFixed(3));

/** An undefined setting is left at the default, in the model and in the library. */
function randomSettings(name, random) {
  const tick = pick(random, [undefined, 30, 50, 120, 144, 240, between(random, 5, 500)]);
  if (name === "pixi")
    return { clamp: pick(random, [undefined, "off", between(random, 1, 20), between(random, 20, 500)]) };
  if (name === "matter") return { tick, "max-steps": pick(random, [undefined, undefined, 1, 2, 5, 100]) };
  return { tick };
}

/** Steady, noisy or wild frames, with some of no length and some very long. */
function randomReplay(random) {
  const usual = 1000 / pick(random, [24, 30, 60, 75, 144, 240]);
  const spread = pick(random, [0, 0.05, 0.9]);
  const frame = () => {
    if (random() < 0.03) return pick(random, [0, 200, between(random, 50, 250), between(random, 250, 6000)]);
    return between(random, usual * (1 - spread), usual * (1 + spread));
  };
  return { pairs: { frames: Array.from({ length: 400 }, frame).join() }, update: 0, stalls: [] };
}

/** A machine on which updates cost time, with a hitch and a hidden tab in either order. */
function randomMachine(random) {
  const update = pick(random, [between(random, 0, 1), between(random, 1, 8), between(random, 8, 25)]);
  const clock = pick(random, [undefined, undefined, 0.1, 1]);
  const stalls = pick(random, [
    ["hitch", "hidden"],
    ["hidden", "hitch"],
  ]).map((key, i) => ({ key, at: between(random, 100 + i * 4000, 3000 + i * 4000), length: between(random, 5, 900) }));
  const pairs = {
    update,
    clock,
    render: between(random, 1, 20),
    refresh: pick(random, [30, 59.94, 60, 144]),
    vsync: pick(random, ["on", "on", "off"]),
    duration: "12s",
    ...Object.fromEntries(stalls.map(({ key, at, length }) => [key, `${length}ms@${at}ms`])),
  };
  return { pairs, update, clock, stalls };
}

/** What the library does in frames that start at `starts`: each one's updates, and the game time after it. */
function runLibrary(name, settings, { update, clock, stalls }, starts) {
  const spells = stalls.map(({ key, at, length }) => ({ key, from: nanoseconds(at), to: nanoseconds(at + length) }));
  const read = (ns) => (ns - (clock ? ns % nanoseconds(clock) : 0) + PAGE_AGE_NS) / NS_IN_MS;
  let [now, updates, gameMs] = [0, 0, 0];
  const page = scriptedPage(read(0), (dt) => {
    let end = now + nanoseconds(update);
    for (const { from, to } of spells) if (now < to && from < end) end += to - Math.max(from, now);
    [now, page.now, updates, gameMs] = [end, read(end), updates + 1, gameMs + dt];
  });
  return inPage(page, () => {
    LIBRARIES[name].start(settings, page);
    return starts.slice(1).map((start, i) => {
      for (const { key, to } of spells) {
        if (key !== "hidden" || to <= starts[i] || to > start) continue;
        page.now = read(to);
        page.onVisible();
      }
      [now, page.now, updates] = [start, read(start), 0];
      page.animate(page.now);
      return { updates, gameMs };
    });
  });
}

function scenarioOf(pairs) {
  const given = Object.entries(pairs).filter(([, value]) => value !== undefined);
  const unit = (key, value) => (IN_MS.includes(key) && value !== "off" ? "ms" : "");
  return given.map(([key, value]) => `${key}=${value}${unit(key, value)}`).join(" ");
}

async function compare(name, seed, randomWorkload) {
  const random = seeded(seed);
  const [settings, workload] = [randomSettings(name, random), randomWorkload(random)];
  const scenario = scenarioOf({ loop: name, ...settings, ...workload.pairs });
  const [{ rows }] = (await simulate(scenario, { rows: true })).lanes;
  assert.ok(rows.length > 1, scenario);
  const starts = rows.map((row) => nanoseconds(row.startMs));
  let updatesSoFar = 0;
  for (const [i, real] of runLibrary(name, settings, workload, starts).entries()) {
    const { updates, gameMs } = rows[i + 1];
    updatesSoFar += updates;
    // The model's steps are whole nanoseconds.
    const agrees = updates === real.updates && Math.abs(gameMs - real.gameMs) <= (updatesSoFar + 1) / NS_IN_MS;
    if (!agrees) assert.fail(`frame ${i + 1}: ${JSON.stringify({ model: { updates, gameMs }, real })} in ${scenario}`);
  }
}

const { loops } = JSON.parse(readFileSync("build/catalogue.json", "utf8"));

test("the engines said to be checked against their libraries are these, at these versions", () => {
  const claimed = loops.filter(({ engine }) => engine?.evidence === "library");
  assert.deepEqual(
    Object.fromEntries(claimed.map(({ name, engine }) => [name, engine.version])),
    Object.fromEntries(Object.entries(LIBRARIES).map(([name, { version }]) => [name, version])),
  );
});

for (const name of Object.keys(LIBRARIES)) {
  test(`${name} matches its library on random frames and settings`, async () => {
    for (let seed = 1; seed <= RUNS; seed++) await compare(name, seed, randomReplay);
  });

  test(`${name} matches its library with random costs, a hitch and a hidden tab`, async () => {
    for (let seed = 1; seed <= RUNS; seed++) await compare(name, seed, randomMachine);
  });
}
