// No lesson uses a term before the one that teaches it, and one thing has one name.
import assert from "node:assert/strict";
import { test } from "node:test";
import { renderSvg } from "../../dist/looplab.js";
import { readLessons, readStory } from "../../scripts/lessons.mjs";
import { englishStrings } from "../../scripts/strings.mjs";
import { loadBuiltCore } from "../../scripts/tables.mjs";

const TERMS = [
  ...["frame rate", "refresh", "budget", "frame-based", "step", "variable step", "fixed rate", "catch-up", "tick rate"],
  ...["hitch", "tunnelling", "swept", "substeps", "spiral of death", "clamp", "step limit", "semi-fixed", "vsync"],
  ...[
    "stutter",
    "judder",
    "interpolation",
    "extrapolation",
    "flag",
    "latch",
    "area of interest",
    "snapping",
    "smoothing",
  ],
  ...["mailbox", "buffers", "swap chain", "in flight", "variable refresh", "gpu-bound"],
];
const STORY_TERMS = ["update", "frame", "step", "variable step", "hitch", "fixed rate", "catch-up", "tick rate"].concat(
  ["spiral of death", "clamp", "stutter", "interpolation"],
);
const OTHER_NAMES = /update rate|fixed step|hiccup|\bstalls?\b|limiter|uncapped|capped loop|Hz screen/i;

const { keys } = (await loadBuiltCore()).catalogue();

/** All that a reader meets: its words, its controls' labels, and the words in its figure. */
async function wordsOf({ scenario, fields, paragraphs, hints, choices }) {
  const { title, summary, challenge, ask, controls = "", panels, measure, verdict } = fields;
  const labels = controls.split(" ").map((name) => keys.find((key) => key.name === name.split(":")[0])?.label);
  const svg = scenario && (await renderSvg(scenario, { panels, measure, verdict }));
  // A lane's line of code is no prose.
  const drawn = [...svg.matchAll(/<text(?![^>]*monospace)[^>]*>([^<]*)/g)].map((match) => match[1]);
  const passages = [...paragraphs.flat(), ...hints, ...choices].map(({ text }) => text.replace(/\]\(.*?\)/g, "]"));
  return [title, summary, challenge, ask, ...passages, ...labels, ...drawn].join("\n").toLowerCase();
}

for (const [name, texts, terms] of [
  ["course", readLessons().filter((lesson) => lesson.chapter), TERMS],
  ["story", readStory(), STORY_TERMS],
]) {
  test(`each term of the ${name} is first met where it is taught`, async () => {
    const words = await Promise.all(texts.map(wordsOf));
    for (const term of terms) {
      const [taught, met] = [`\\*\\*${term}\\*\\*`, `\\b${term}`].map(
        (pattern) => texts[words.findIndex((text) => new RegExp(pattern).test(text))]?.id,
      );
      assert.ok(taught, `${term} is taught`);
      assert.equal(met, taught, term);
    }
  });
}

test("nothing that a visitor reads uses another name for the same thing", () => {
  assert.deepEqual(
    englishStrings().filter((text) => OTHER_NAMES.test(text)),
    [],
  );
});
