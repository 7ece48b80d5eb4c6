// The parts of a game's check that need no browser: its input, and following things from frame to frame.
import assert from "node:assert/strict";
import { test } from "node:test";
import { seeded } from "../helpers/seeded.mjs";
import { importSource } from "../helpers/source.mjs";

const { Layer } = await importSource("www/game/probe/tracks.ts");
const { scriptOf } = await importSource("www/game/script.ts");
const { keyCode, readInputs } = await importSource("www/game/inputs.ts");
const { english } = await importSource("www/core/words.ts");

test("things are followed as others come and go, and across a long frame of any clamp", () => {
  for (let seed = 1; seed <= 30; seed++) {
    const [random, layer, owners] = [seeded(seed), new Layer({}), new Map()];
    const make = () => ({ x: random() * 800, y: random() * 600, vx: random() * 6 - 3, vy: random() * 6 - 3 });
    let [things, atMs] = [Array.from({ length: 30 }, make), 0];
    for (let frame = 0; frame < 40; frame++) {
      const isLong = frame === 30;
      const steps = isLong ? [0, 1, 6, 15, 30][seed % 5] : 1;
      atMs += isLong ? 500 : 1000 / 60;
      if (frame % 4 === 1) things = [...things.toSpliced(random() * 20, 1), make()];
      for (const thing of things)
        Object.assign(thing, { x: thing.x + thing.vx * steps, y: thing.y + thing.vy * steps });
      layer.addFrame(
        atMs,
        things.map(({ x, y }) => ({ values: [x, y] })),
      );
      for (const [index, track] of layer.alive.entries()) {
        assert.equal(owners.get(things[index]) ?? track, track, `seed ${seed}, frame ${frame}`);
        owners.set(things[index], track);
      }
    }
    assert.equal(layer.tracks.length, owners.size);
  }
});

test("things that are sorted by depth are followed as they pass each other", () => {
  for (let seed = 1; seed <= 30; seed++) {
    const [random, layer] = [seeded(seed), new Layer({})];
    const things = Array.from({ length: 30 }, (_, place) => ({ x: place * 8, y: random() * 60, vy: random() * 4 - 2 }));
    for (let frame = 0; frame < 40; frame++) {
      for (const thing of things) thing.y += thing.vy;
      const marks = things.toSorted((a, b) => a.y - b.y).map(({ x, y }) => ({ values: [x, y] }));
      layer.addFrame(frame * 16, marks);
    }
    assert.equal(layer.tracks.length, things.length, `seed ${seed}`);
    for (const { changes, mark } of layer.tracks) assert.equal(mark.values[0], changes[1], `seed ${seed}`);
  }
});

test("things that shift by more places than can be followed are new, and not their neighbours", () => {
  const column = (from) =>
    Array.from({ length: 200 }, (_, place) => ({ values: [9, (from + place) * 4 + from / 100] }));
  for (let shift = 1; shift <= 12; shift++) {
    const layer = new Layer({});
    layer.addFrame(0, column(0));
    layer.addFrame(16, column(shift));
    const origin = layer.alive[100].firstFrame === 0 ? layer.alive[100].place : "new";
    assert.equal(origin, shift <= 6 ? 100 + shift : "new", `a shift of ${shift}`);
  }
});

test("strips keep their places while their looks pass along them, and a thing that moves among them is followed", () => {
  for (const axis of [0, 1])
    for (const shift of [1, 3, 20]) {
      let [layer, last] = [new Layer({}), new Map()];
      for (let frame = 0; frame < 9; frame++) {
        // Some strips show nothing, and that gap passes along them too.
        const places = [...Array(200).keys()].filter((place) => (place + frame * shift) % 100 > 5);
        const things = places.map((place) => [
          place,
          place * 2,
          ((place + frame * shift) * 7) % 9,
          (place + frame * shift) * 9,
        ]);
        things.push(["walker", 0.5 + frame * 3, 300, 0]);
        layer.addFrame(
          frame * 16,
          things.map(([, along, across, look]) => ({ values: axis ? [across, along, look] : [along, across, look] })),
        );
        const now = new Map(layer.alive.map((track, index) => [things[index][0], track]));
        for (const [name, track] of now)
          assert.ok((last.get(name) ?? track) === track, `${name}, at a shift of ${shift} in frame ${frame}`);
        last = now;
      }
      assert.equal(layer.alive.at(-1).frames, 9);
    }
});

test("a layer is lost if its things are scattered in each frame, and not if they are only fast", () => {
  const random = seeded(1);
  const after = (placeOf) => {
    const layer = new Layer({});
    for (let frame = 0; frame < 40; frame++)
      layer.addFrame(
        frame * 16,
        [0, 1, 2].map((thing) => ({ values: placeOf(thing, frame) })),
      );
    return layer.isLost;
  };
  assert.equal(
    after(() => [random() * 800, random() * 400]),
    true,
  );
  for (const step of [1, 11, 49, 51, 300])
    assert.equal(
      after((thing, frame) => [frame * step, thing * 90]),
      false,
    );
});

const TRIAL = {
  start: "usual",
  is_started: true,
  controls: "usual",
  controls_ms: 499,
  release_ms: null,
  refresh_hz: 60,
  series: null,
};
const downs = ({ inputs }) => inputs.filter(({ type }) => /down/.test(type)).map(({ code = "click" }) => code);
const key = (type, code, atMs) => ({ type, code, atMs });

test("named keys come first, then the usual input, and the controls only after the switch", () => {
  const script = scriptOf(TRIAL, { press: ["KeyG", "Digit1"] });
  assert.deepEqual(downs(script), ["KeyG", "Digit1", "click", "Enter", "Space", "ArrowRight", "KeyD", "Space"]);
  assert.deepEqual(downs({ inputs: script.inputs.filter(({ atMs }) => atMs > script.switchMs) }), [
    "ArrowRight",
    "KeyD",
    "Space",
  ]);
  assert.deepEqual(downs(scriptOf({ ...TRIAL, is_started: false, controls: null }, {})), []);
});

test("a release lets go of every key that is held", () => {
  const { inputs, switchMs } = scriptOf({ ...TRIAL, release_ms: 999 }, {});
  assert.deepEqual(
    inputs.filter(({ atMs }) => atMs === switchMs + 999),
    ["ArrowRight", "KeyD", "Space"].map((code) => key("keyup", code, switchMs + 999)),
  );
});

test("recorded play is replayed up to its last press, and the key that was held longest is held again", () => {
  const inputs = [
    key("keydown", "KeyA", 100),
    key("keyup", "KeyA", 400),
    key("keydown", "KeyJ", 3000),
    key("keyup", "KeyJ", 4010),
  ];
  const played = { inputs: [...inputs, { type: "pointermove", x: 1, y: 1, atMs: 9000 }] };
  const script = scriptOf({ ...TRIAL, controls: "held" }, { played });
  assert.deepEqual([script.switchMs, script.inputs], [4150, [...inputs, key("keydown", "KeyJ", 4649)]]);
});

test("a key may be named in any case, or by its letter, digit or direction", () => {
  const names = ["keyg", "g", "1", "UP", "space"];
  assert.deepEqual(
    names.map((name) => keyCode(name, english)),
    ["KeyG", "KeyG", "Digit1", "ArrowUp", "Space"],
  );
});

test("a file of input of version 1 opens, and any other is refused with its cause", () => {
  const stored = `{"version":1,"viewport":{"width":1024,"height":720},"inputs":[{"type":"pointerdown","x":5,"y":6,"isTouch":true,"atMs":20},{"type":"keydown","code":"KeyA","key":"q","atMs":31}]}`;
  assert.deepEqual(readInputs(stored, english), JSON.parse(stored));
  for (const [text, cause] of [
    ["null", /version 1/],
    [stored.slice(0, -9), /not JSON/],
    [stored.replace('"version":1', '"version":2'), /version 1/],
    [stored.replace("1024", "1e9"), /viewport/],
    [stored.replace("31", "-1"), /Input 2 /],
    [stored.replace('"x":5', '"x":"5"'), /Input 1 /],
  ])
    assert.throws(() => readInputs(text, english), cause);
});
