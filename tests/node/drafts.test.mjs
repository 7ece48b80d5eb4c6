// Drafts and progress in a browser's storage, which several tabs share and which may fill up.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { seeded } from "../helpers/seeded.mjs";

const contents = ["your-loop/drafts", "your-loop/exercises", "course/progress"]
  .map((name) => `export * from "./www/site/parts/${name}.ts";`)
  .join("");
const [{ text }] = buildSync({
  stdin: { contents, resolveDir: "." },
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles;
const { Drafts, EXERCISES, hasDone, OWN } = await import(`data:text/javascript,${encodeURIComponent(text)}`);

/** With room for `quota` characters. */
function storageOf(entries = {}, quota = Number.POSITIVE_INFINITY) {
  const items = new Map(Object.entries(entries));
  return {
    items,
    quota,
    get length() {
      return items.size;
    },
    key: (place) => [...items.keys()][place] ?? null,
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if ([...new Map(items).set(key, value)].flat().join("").length > this.quota)
        throw new Error("QuotaExceededError");
      items.set(key, value);
    },
  };
}

const tabOn = (storage) => new Drafts(undefined, () => storage);

test("what the first release stored opens whole, and an eleventh earlier draft drops none", () => {
  const released = JSON.parse(readFileSync("tests/fixtures/storage-v1.json", "utf8"));
  globalThis.localStorage = storageOf(released);
  const tab = new Drafts();
  for (const slot of [OWN, ...EXERCISES.map(({ id }) => id)])
    assert.equal(tab.open(slot), released[`looplab.draft.${slot}`] ?? assert.fail(slot));
  const shelves = Array.from({ length: 10 }, (_, place) => released[`looplab.draft.shelf-${place}`]);
  assert.deepEqual(tab.earlier(), shelves);
  assert.ok(hasDone("read", "beat") && hasDone("solved", "spiral") && hasDone("solved", "mend-leap"));
  assert.ok(!hasDone("solved", "beat"));
  for (const code of ["a", "b", "c"]) assert.ok(tab.replace(OWN, code));
  assert.deepEqual(new Drafts().earlier(), ["b", "a", released["looplab.draft.own"], ...shelves]);
  tab.removeEarlier(shelves[0]);
  assert.deepEqual(new Drafts().earlier().slice(3), shelves.slice(1));
});

test("typing in an older tab keeps the other's draft, once", () => {
  const storage = storageOf();
  const [older, newer] = [tabOn(storage), tabOn(storage)];
  for (const tab of [older, newer]) tab.open("spiral");
  assert.deepEqual(
    [newer.keep("spiral", "an hour's work"), older.keep("spiral", "x"), older.keep("spiral", "xy")],
    [false, true, false],
  );
  assert.deepEqual([tabOn(storage).open("spiral"), tabOn(storage).earlier()], ["xy", ["an hour's work"]]);
});

test("with storage refused, drafts last as long as the page, which knows that", () => {
  const tab = new Drafts(undefined, () => assert.fail("SecurityError"));
  tab.keep(OWN, "first");
  tab.replace(OWN, "second");
  assert.deepEqual([tab.open(OWN), tab.earlier(), tab.hasUnsaved], ["second", ["first"], true]);
});

test("however tabs take turns and storage fills, a text is stored, or its tab warns, until its author edits it", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const random = seeded(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const storage = storageOf();
    const tabs = Array.from({ length: 3 }, () => ({ drafts: tabOn(storage), shown: undefined }));
    /** Each text that must not be lost, and the tab that it was typed in. */
    const owed = new Map();
    for (let turn = 0; turn < 40; turn++) {
      const [tab, code] = [pick(tabs), `text ${turn}`];
      const action = pick(["open", "keep", "keep", "replace", "fill"]);
      if (action === "fill") storage.quota = pick([0, 150, 400, Number.POSITIVE_INFINITY]);
      else if (action === "open") tab.shown = tab.drafts.open(OWN);
      else {
        if (action === "keep") owed.delete(tab.shown);
        tab.drafts[action](OWN, code);
        owed.set(code, tab);
        tab.shown = code;
      }
      const stored = [...storage.items.values()];
      for (const [text, { drafts, shown }] of owed) {
        const isAtHand = drafts.hasUnsaved && (shown === text || drafts.earlier().includes(text));
        assert.ok(stored.includes(text) || isAtHand, `seed ${seed}, turn ${turn}: ${text}`);
      }
    }
  }
});
