import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { englishStrings } from "../../scripts/strings.mjs";

for (const file of readdirSync("www/lang")) {
  test(`${file} has every string and no other, each with its numbers and marks`, () => {
    const { words } = JSON.parse(readFileSync(`www/lang/${file}`, "utf8"));
    const english = englishStrings();
    assert.deepEqual(
      english.filter((text) => !words[text]),
      [],
      "missing",
    );
    assert.deepEqual(
      Object.keys(words).filter((text) => !english.includes(text)),
      [],
      "no longer used",
    );
    const slots = (text) => [...new Set(text.match(/\{\d+\}|\]\(.+?\)|`.+?`|<\/?[a-z][^>]*>/g))].sort();
    for (const text of english) assert.deepEqual(slots(words[text]), slots(text), text);
  });
}
