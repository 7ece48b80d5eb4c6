// Every lesson's claims, text and challenge, run against the built package over the whole range of its controls.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { course, story, symptoms } from "../../build/course.js";
import { lessons, simulate } from "../../dist/looplab.js";
import { compileExpression, readLessons, readStory, readSymptoms } from "../../scripts/lessons.mjs";
import { loadBuiltCore } from "../../scripts/tables.mjs";
import { clearsWall, MEANINGS, REPLACEMENTS } from "../helpers/meanings.mjs";
import { seeded } from "../helpers/seeded.mjs";

const importSource = (source) => import(`data:text/javascript,${encodeURIComponent(source)}`);
const { lessonScope, numbersOf, numbersOfAll, settingsAmong } = await importSource(
  buildSync({ entryPoints: ["www/site/parts/course/scope.ts"], bundle: true, format: "esm", write: false })
    .outputFiles[0].text,
);
const { Stepper, catalogue } = await loadBuiltCore();
const { keys } = catalogue();

function withStepper(scenario, question) {
  const stepper = new Stepper(scenario);
  const answer = question(stepper);
  stepper.free();
  return answer;
}
const outcomeOf = async (scenario) => ({
  report: await simulate(scenario),
  snapshot: withStepper(scenario, (stepper) => stepper.snapshot()),
});

/** Each notch of a control: its amount or word, and the text that it sets. */
function notchesOf(id, { name, slider, unit, ends_in_off, choices }) {
  // A lesson has no code, so its menus leave `yours` out.
  if (!slider) return choices.filter((choice) => choice !== "yours").map((choice) => [choice, choice]);
  const steps = (min, max, step) =>
    Array.from({ length: Math.round((max - min) / step) + 1 }, (_, i) => Number((min + i * step).toFixed(6)));
  if (id === "unity-timestep" && name === "tick")
    return steps(1, 50, 1).map((ms) => [ms, `${(1000 / ms).toFixed(6)}Hz`]);
  const amounts = steps(slider.min, slider.max, slider.step).map((amount) => [amount, amount + unit]);
  return ends_in_off ? [...amounts, ["off", "off"]] : amounts;
}

/** The lesson's sliders and menus. */
const controlsOf = (source) =>
  source.fields.controls.split(" ").flatMap((control) => {
    const [name, lane] = control.split(":");
    const key = keys.find((key) => key.name === name);
    return key && name !== "hitch" ? [{ name, lane, notches: notchesOf(source.id, key) }] : [];
  });

/** The lesson once each of `moves` has set a control. */
function scopeAfter(lesson, moves) {
  const chosen = withStepper(lesson.scenario, (stepper) => {
    for (const { name, lane, text } of moves) stepper.edit(`${name}=${text}`, lane && lane - 1);
    return settingsAmong(stepper.attributes().scenario);
  });
  return lessonScope(lesson, chosen, outcomeOf);
}

/** The lesson under each notch of each control, the others being as they start. */
async function* sweep(source, lesson) {
  for (const { name, lane, notches } of controlsOf(source))
    for (const [value, text] of notches) yield { name, value, scope: await scopeAfter(lesson, [{ name, lane, text }]) };
}

const SAMPLES = 60;

/** A lesson that has several controls, with all of them set at random. */
async function* sample(source, lesson) {
  const [controls, random] = [controlsOf(source), seeded(1)];
  // An end is often a case of its own, such as no noise or no loss, so it comes up more often.
  const pick = (notches) => notches[random() < 0.2 ? 0 : Math.floor(random() * notches.length)];
  for (let i = 0; controls.length > 1 && i < SAMPLES; i++) {
    const moves = controls.map(({ name, lane, notches }) => ({ name, lane, text: pick(notches)[1] }));
    yield { where: moves.map(({ name, text }) => `${name}=${text}`).join(" "), scope: await scopeAfter(lesson, moves) };
  }
}

/**
 * What each challenge's words ask of a control, worked out apart from the lesson's own test of it.
 * `undefined` leaves a value open, where it hangs on luck or on a rounding.
 */
const ANSWERS = {
  anatomy: { render: (ms) => 4 + ms === 1000 / 25 },
  // 2.5 s of frames that cost 40 ms at full speed, each worth 1 px.
  "fast-and-slow": { cpu: (percent) => (62.5 * percent) / 100 >= 100 },
  tunnelling: { tick: (hz) => (hz >= 24 ? false : hz >= 10 ? clearsWall(480 / hz) : undefined) },
  substeps: { substeps: (count) => clearsWall(48 / count) },
  "busy-cpu": { fps: (hz) => hz * 5 <= 100 },
  // Within the 2% that counts as keeping time.
  "catch-up": { render: (ms) => 25 / (ms + 3) >= 0.98 },
  spiral: { update: () => false, tick: (hz) => (hz === 49 ? undefined : 1000 / hz > 20) },
  // A picture is drawn up to a step, less what the step shares with a refresh, past the last update.
  // At 40 and 50 Hz the bounces repeat a few positions within a step, which happen to be harmless.
  interpolation: {
    tick: (hz) => (hz === 60 || hz >= 96 ? true : hz < 60 && hz !== 40 && hz !== 50 ? false : undefined),
  },
  vsync: { render: (ms) => ms > 100 / 3 && ms <= 50 },
  beat: { tick: (hz) => hz % 60 === 0 },
  // Only a frame within a quarter of a step of 1/60 s is snapped, and noise of 4 ms blurs both ends.
  "noisy-clock": {
    noise: () => false,
    refresh: (hz) => (hz >= 68 && hz <= 80 ? true : hz <= 65 || hz >= 110 ? false : undefined),
  },
  // The delay is one step, and 144 renders take 28.8% of each second.
  "tick-rate": { tick: (hz) => 1000 / hz < 10 && 28.8 + hz / 10 < 41.99, refresh: () => false },
  // A frame takes the fewest refreshes that last longer than 1/60 s. Exactly as long is not enough, once rounded.
  "raf-cap": { refresh: (hz) => hz % 60 !== 0 && hz / Math.ceil(hz / 60) >= 59 },
  tearing: { gpu: (ms) => ms === 16 },
  buffers: { gpu: (ms) => ms === 32 },
  // A full queue takes four refreshes less the GPU's time. An empty one takes two frames and half a refresh.
  "vsync-lag": {
    gpu: (ms) => (ms === 21 ? undefined : ms <= 16 ? 64 - ms < 50 : 2 * ms + 8 < 50),
    buffers: () => false,
    "in-flight": () => false,
  },
  "cap-below": { fps: (hz) => hz === 59 },
  // Over 72 Hz the driver cannot help, and the frame of 30 ms may come during a repeat, which lasts 1/144 s.
  "variable-refresh": {
    gpu: () => false,
    vrr: (hz) => (hz === 100 ? false : hz > 72 && 30 % (1000 / hz) < 1000 / 144),
  },
  "late-start": { gpu: (ms) => ms <= 16 && 4 + ms > 16 },
  "gpu-bound": { gpu: (ms) => ms === 16.5 },
  sleep: { timer: (ms) => ms === "off" || (ms < 15.6 && 1000 / (Math.ceil(16 / ms - 1e-9) * ms) >= 58) },
  // Euler overshoots by half a step at the take-off speed.
  jump: { fps: (hz) => 900 / 2 / hz <= 5 },
  camera: {
    loop: (name) =>
      ["variable", "interpolate", "capped"].includes(name)
        ? true
        : ["catch-up", "frame", "unity", "godot", "bevy"].includes(name)
          ? false
          : undefined,
  },
  lifecycle: { setup: (where) => where === "start" },
  "unity-timestep": { tick: (ms) => ms > 2.5 && ms < 5, clamp: () => false },
  "slow-or-late": { players: (count) => (count <= 150 ? true : count >= 220 ? false : undefined) },
  // A press waits half a frame, crosses in whole ticks each way, waits a tick for a snapshot, and shows a frame later.
  "three-nows": { ping: (ms) => ms === 30, loss: () => false },
  // A turn is unknown for five ticks, and one more for each further tick between snapshots. Each is 12 px.
  "late-wrong-frozen": {
    ping: () => false,
    send: (hz) => (hz >= 30 ? true : hz <= 20 && 60 % hz === 0 ? false : undefined),
  },
  // Two send intervals ride out a single loss, and this run has no two in a row.
  "dry-buffer": {
    interp: (ms) => (ms > 110 || ms < 80 ? false : ms >= 100 ? true : undefined),
    send: (hz) => (hz <= 30 ? false : undefined),
    loss: (share) => (share <= 5 || share > 10 ? false : undefined),
    "ping-jitter": () => false,
  },
  rollback: { "delay-ticks": (ticks) => 4 + (4 - ticks + 1) * 4 <= 50 / 3 && ticks <= 2, update: () => false },
  // Four ticks for the link and three for the hitch must be fewer than the window.
  "time-sync": { "rollback-window": (ticks) => ticks === 8, drift: () => false },
  // They run 14 px in 39 ms, and the aim is a frame and a tick older than the buffer.
  "lag-compensation": { ping: () => false, interp: (ms) => ms + 25 < 39 },
  // An input takes nine ticks, which the window and the delay together must exceed.
  "racing-vs-mmo": { "delay-ticks": (ticks) => 8 + ticks > 9, "rollback-window": (ticks) => ticks + 1 > 9 },
  // Two players a frame are soon enough, and three are too many.
  "sliced-loading": { "load-budget": (ms) => Math.floor(ms / 4) === 2 },
  aoi: { radius: (px) => (px === "off" || px < 150 || px >= 200 ? false : px >= 165 && px <= 170 ? true : undefined) },
};

/** Each passage as it reads in `scope`, or "" if it is struck out or hidden. */
function liveTexts(lesson, scope) {
  const passages = lesson.paragraphs.flat();
  return numbersOfAll(passages, scope).map((numbers, i) =>
    numbers ? passages[i].text.replace(/\{(\d+)\}/g, (_, slot) => numbers[slot]) : "",
  );
}

const liveText = (lesson, scope) => liveTexts(lesson, scope).join(" ");

/** The passages that are struck out with nothing said in their place. */
function unreplaced(lesson, scope) {
  const [texts, groups] = [liveTexts(lesson, scope), []];
  for (const [i, passage] of lesson.paragraphs.flat().entries())
    if (passage.isElse) groups.at(-1).said += texts[i];
    else groups.push({ text: passage.text, said: texts[i] });
  return groups.filter(({ said }) => !said).map(({ text }) => text);
}

/** The replacements whose places are not among `shown`. A group's last plain `<else>` is a safety net, and may go unused. */
function neverShown(source, shown) {
  const passages = source.paragraphs.flat();
  const isNet = (i) => passages[i].holds === "true" && !passages[i + 1]?.isElse;
  return passages.filter(({ isElse }, i) => isElse && !isNet(i) && !shown.has(i)).map(({ text }) => text);
}

for (const source of [...readLessons(), ...readSymptoms(), ...readStory().filter((step) => step.scenario)]) {
  const lesson = [...course, ...symptoms, ...story].find(({ id }) => id === source.id);

  test(`lesson ${source.id} makes true claims`, async () => {
    const scope = await lessonScope(source, {}, outcomeOf);
    assert.ok(source.claims.length > 0, "it claims something");
    for (const claim of source.claims)
      assert.equal(
        (await importSource(`export default ${compileExpression(source, claim)}`)).default(scope),
        true,
        claim,
      );
    for (const passage of lesson?.paragraphs.flat() ?? [])
      assert.ok(passage.isElse || numbersOf(passage, scope), passage.text);
    if (lesson?.ask)
      assert.equal(lesson.choices.filter((choice) => choice.holds(scope)).length, 1, "one answer is right");
    if (!lesson?.challenge) return;
    assert.equal(lesson.solved(scope), false, "the challenge starts unsolved");
    const solution = Object.fromEntries([source.fields.solution.split("=")]);
    assert.equal(lesson.solved(await lessonScope(lesson, solution, outcomeOf)), true, "it can be solved");
  });

  if (!lesson) continue;
  test(`lesson ${source.id} is right at every notch of its controls, and at some combinations`, async () => {
    const [meanings, replacements] = [MEANINGS, REPLACEMENTS].map((table) => table.filter(([id]) => id === lesson.id));
    const [faults, met, shown] = [[], new Set(), new Set()];
    const read = (where, scope, sentences) => {
      const texts = liveTexts(lesson, scope);
      const text = texts.join(" ");
      for (const [i, words] of texts.entries()) if (words) shown.add(i);
      if (/NaN|undefined|∞| -\d/.test(text)) faults.push(`${where}: ${text}`);
      for (const struck of unreplaced(lesson, scope)) faults.push(`${where}: nothing replaces "${struck}"`);
      for (const [, sentence, isSo] of sentences) {
        const [said, ...numbers] = sentence.exec(text) ?? [];
        if (said) met.add(sentence);
        if (said && !isSo(scope, ...numbers)) faults.push(`${where}: "${said}"`);
      }
    };
    for await (const { where, scope } of sample(source, lesson)) read(where, scope, replacements);
    for await (const { name, value, scope } of sweep(source, lesson)) {
      read(`${name}=${value}`, scope, [...meanings, ...replacements]);
      const wanted = lesson.challenge && ANSWERS[lesson.id][name](value);
      if (wanted !== undefined && lesson.solved(scope) !== wanted)
        faults.push(`${name}=${value} is ${wanted ? "refused" : "accepted"}`);
    }
    for (const text of neverShown(source, shown)) faults.push(`no setting shows "${text}"`);
    assert.deepEqual(faults, []);
    assert.equal(met.size, meanings.length + replacements.length, "each sentence under test is in the text");
  });
}

test("the story says that catch-up stutters at every tick rate at which it does", async () => {
  const [source, step] = [readStory(), story].map((steps) => steps.find(({ id }) => id === "in-between"));
  for await (const { value, scope } of sweep(source, step))
    assert.equal(/moves further at some/.test(liveText(step, scope)), value % 60 !== 0, `${value} Hz`);
});

test("lessons() lists every lesson file, each with a scenario that stands alone", async () => {
  const listed = await lessons();
  const files = readdirSync("src/lessons").filter((file) => file.endsWith(".md"));
  assert.deepEqual(listed.map(({ id }) => `${id}.md`).sort(), files.sort());
  // Only the lesson itself has a topic for its verdicts.
  const figures = ({ lanes, ...rest }) => ({ ...rest, lanes: lanes.map(({ verdict, ...lane }) => lane) });
  for (const { id, scenario } of listed)
    assert.deepEqual(figures(await simulate(scenario)), figures(await simulate(`lesson=${id}`)));
});
