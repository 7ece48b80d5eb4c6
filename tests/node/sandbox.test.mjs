// A visitor's own code under Node: the browser that it finds, and what it cannot do.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { renderSvg, simulate } from "../../dist/looplab.js";
import {
  accumulating,
  eachFrame,
  FRAME_BASED,
  HOSTILE,
  INTRICATE,
  LONG_AND_HOSTILE,
  SOUND,
  VARIABLE,
} from "../helpers/loops.mjs";
import { told } from "../helpers/told.mjs";

const { keys } = JSON.parse(readFileSync("build/catalogue.json", "utf8"));
const QUICK = "update=1ms render=2ms";

/** The times of the first `count` calls to `note`, from the start of the run. */
const timesOf = (count, code, scenario) =>
  told(
    `const times = [], start = performance.now(); const note = (time = performance.now() - start) => times.push(+time.toFixed(2)) === ${count} && tell(times);${code}`,
    scenario,
  );

test("an animation callback comes as soon as a refresh has passed, with that refresh's time", async () => {
  const frames = (noted) =>
    `requestAnimationFrame(function f(now) { note(${noted}); lab.render(); requestAnimationFrame(f); });`;
  const code = frames("now - 1000");
  assert.deepEqual(await timesOf(3, code, "refresh=100 render=1ms"), [0, 10, 20]);
  assert.deepEqual(await timesOf(4, code, "refresh=100 render=25ms"), [0, 20, 50, 70]);
  assert.deepEqual(await timesOf(4, frames(""), "refresh=100 render=25ms"), [0, 25, 50, 75]);
  assert.deepEqual(await timesOf(3, code, "refresh=60 render=1ms clock=1ms"), [0, 16, 33]);
  assert.deepEqual(await timesOf(3, code, "frames=5,40,7,9"), [0, 5, 45]);
});

test("timers run when they are due and the thread is free, and nested ones are held to 4 ms", async () => {
  assert.deepEqual(await timesOf(3, "setInterval(() => { note(); lab.render(); }, 16.9);", "render=2ms"), [16, 32, 48]);
  assert.deepEqual(await timesOf(3, "setInterval(() => { note(); lab.render(); }, 10);", "render=25ms"), [10, 35, 60]);
  const nested = "setTimeout(function f() { note(); setTimeout(f); });";
  assert.deepEqual(await timesOf(8, nested), [0, 0, 0, 0, 0, 0, 4, 8]);
});

test("callbacks keep a browser's order, and cancelled ones never run", async () => {
  const code = `const seen = [];
    const note = (what) => () => { seen.push(what); Promise.resolve().then(() => seen.push(what + " job")); };
    requestAnimationFrame(() => { note("frame")(); cancelAnimationFrame(doomed); });
    const doomed = requestAnimationFrame(note("cancelled"));
    setTimeout(note("late"), 9); setTimeout(note("soon"), 3); clearTimeout(setTimeout(note("cleared")));
    addEventListener("load", note("load"));
    setTimeout(() => tell(seen.join()), 50);`;
  assert.equal(await told(code), "load,load job,frame,frame job,soon,soon job,late,late job");
});

test("a hidden tab has no frames, a timer a second, and says so", async () => {
  const code = `const seen = []; let frames = 0, ticks = 0;
    requestAnimationFrame(function f() { frames += document.hidden; requestAnimationFrame(f); });
    setInterval(() => { ticks += document.hidden; }, 10);
    document.addEventListener("visibilitychange", () => {
      seen.push(document.visibilityState, performance.now());
      if (!document.hidden) tell([...seen, frames, ticks]);
    });`;
  assert.deepEqual(await told(code, "hidden=5s@2s"), ["hidden", 3000.5, "visible", 8000.5, 0, 5]);
  const [away, hitched] = await Promise.all(["hidden", "hitch"].map((key) => simulate(`loop=variable ${key}=3s@1s`)));
  assert.deepEqual(away.lanes, hitched.lanes);
});

test("the code finds the language, the simulated browser, and nothing else", async () => {
  const language =
    /^(Object|Function|Array|String|Number|Boolean|Symbol|BigInt|Math|JSON|Reflect|Proxy|Promise|RegExp|Date|Iterator|Map|Set|Weak\w+|FinalizationRegistry|\w*Error|\w+Array|\w*ArrayBuffer|DataView|eval|globalThis|undefined|NaN|Infinity|parse\w+|is(NaN|Finite)|(en|de)codeURI\w*|(un)?escape|__(at|watch|escaped|returned|begin))$/;
  const names = await told(
    `tell(Object.getOwnPropertyNames(globalThis).filter((name) => !${language}.test(name) && !/Event|Element|^on/.test(name)).sort().join())`,
  );
  assert.equal(
    names,
    "AbortController,CanvasRenderingContext2D,Image,Intl,cancelAnimationFrame,clearInterval,clearTimeout,console,devicePixelRatio,document,innerHeight,innerWidth,lab,navigator,performance,queueMicrotask,requestAnimationFrame,screen,self,setInterval,setTimeout,window",
  );
  const escapes = ["lab.update", "setTimeout", "performance.now", "console.log", "Date"].map(
    (door) =>
      `${door}.constructor("return typeof process + typeof fetch + typeof postMessage + typeof importScripts")()`,
  );
  assert.deepEqual(await told(`tell([...new Set([${escapes}])])`), ["undefined".repeat(4)]);
  await assert.rejects(
    simulate("loop=yours", { code: "const name = 'node:fs';\nawait import(name);" }),
    /no such module/,
  );
  assert.equal(await told("tell(typeof leak)"), "undefined");
  await told("globalThis.leak = 1; tell(1)");
  assert.equal(await told("tell(typeof leak)"), "undefined");
});

test("a run depends on its seed, and not on the computer's clock or time zone", async () => {
  const dates =
    "[Date.now(), new Date().getHours(), String(new Date()), +new Date(2001, 1, 3), Date.parse('2001-02-03T04:05'), +new Date('Feb 3 2001')]";
  const code = `lab.update(0); throw JSON.stringify(${dates})`;
  const script = `import("./dist/looplab.js").then((lab) => lab.simulate("loop=yours update=0ms", { code: ${JSON.stringify(code)} })).catch((e) => console.log(e.message))`;
  const inZone = (TZ) => execFileSync("node", ["-e", script], { env: { ...process.env, TZ }, encoding: "utf8" });
  assert.equal(inZone("Asia/Kolkata"), inZone("UTC"));
  assert.match(inZone("America/Lima"), /\[1735689601000,0,.*,981158400000,981173100000,981158400000\]/);
  const run = async (seed) => (await simulate(`loop=yours seed=${seed}`, { code: INTRICATE })).lanes;
  assert.deepEqual(await run(1), await run(1));
  assert.notDeepEqual(await run(1), await run(2));
});

test("code beyond the limits is refused with its cause and its line, and the next run is sound", async () => {
  const { lanes } = await simulate("loop=yours", { code: SOUND });
  for (const [code, cause, line] of [...HOSTILE, ...LONG_AND_HOSTILE]) {
    const error = await simulate("loop=catch-up,yours", { code }).then(
      () => assert.fail(code),
      (e) => e,
    );
    assert.deepEqual([error.name, error.line], ["LoopError", line], `${code.slice(0, 80)}: ${error.message}`);
    assert.match(error.message, cause);
  }
  assert.deepEqual((await simulate("loop=yours", { code: SOUND })).lanes, lanes);
});

test("a spiral, a late frame and lost time are found whatever the order of the calls", async () => {
  const laneOf = async (code, scenario) => (await simulate(`loop=yours ${scenario}`, { code })).lanes[0];
  const drawsFirst = (code) => code.replace(/(lag \+=.*)(lab.render.*?;)/s, "$2 $1");
  const onTimer = `let last = performance.now();
    setInterval(() => { lab.update((performance.now() - last) / 1000); last = performance.now(); }, 4);
    requestAnimationFrame(function draw() { lab.render(); requestAnimationFrame(draw); });`;
  for (const code of [drawsFirst(SOUND), onTimer]) {
    assert.ok(!(await laneOf(code, QUICK)).findings.includes("low-rate"));
    assert.ok((await laneOf(code, "update=12ms render=10ms")).findings.includes("low-rate"));
  }
  for (const trouble of [
    "refresh=24 duration=1.2s",
    "render=100ms",
    "refresh=24 render=60ms duration=5s",
    "hitch=150ms@770ms duration=1.5s",
  ]) {
    const { findings } = await laneOf(drawsFirst(SOUND), trouble);
    assert.ok(!findings.some((id) => /^(slow|fast|behind|lost-time)$/.test(id)), `${trouble}: ${findings}`);
  }
  const spiral = await laneOf(drawsFirst(accumulating({ clamp: 1e9 })), "update=25ms");
  assert.deepEqual([spiral.findings[0], spiral.discardedMs], ["spiral", 0]);
});

test("the time that the code throws away is what the same loop in Rust throws away", async () => {
  const keeping = eachFrame(
    "lag += elapsed; for (let n = 0; n < 2 && lag >= 1 / 60; n++, lag -= 1 / 60) lab.update(1 / 60); lab.render();",
    "let lag = 0;",
  );
  const pairs = [
    [SOUND, "interpolate clamp=250ms"],
    [eachFrame("lab.update(Math.min(elapsed, 0.1)); lab.render();"), "variable clamp=100ms"],
    [VARIABLE, "variable"],
    [FRAME_BASED, "frame"],
    [keeping, "variable"],
  ];
  for (const [code, model] of pairs) {
    for (const trouble of ["refresh=144 clock=1ms", "hitch=2s@2s", "hitch=400ms@1s,2s@2s refresh=75", "hidden=3s@1s"]) {
      const { lanes } = await simulate(`loop=yours,${model} vsync=on update=0.2ms render=1ms ${trouble}`, { code });
      const [own, built] = lanes.map((lane) => lane.discardedMs);
      assert.ok(built === 0 ? own === 0 : Math.abs(own - built) < 50, `${model} ${trouble}: ${own}, ${built}`);
    }
  }
});

test("a failure after the run's end, and an error that is caught, are no failure", async () => {
  const late = eachFrame("lab.update(elapsed); lab.render(); if (now > 3100) null.x;");
  assert.equal((await simulate(`loop=yours duration=2s ${QUICK}`, { code: late })).lanes[0].tone, "good");
  const handled = `const fail = async () => null.x; fail().catch(() => {}); (async () => { try { await fail(); } catch {} })();${SOUND}`;
  assert.equal((await simulate(`loop=yours ${QUICK}`, { code: handled })).lanes[0].tone, "good");
});

test("following its lines leaves the meaning of any statement as it was", async () => {
  const cases = {
    "let n = 0\nouter: for (const a of [1, 2]) for (;;) { n += a; continue outer }\nreturn n": 3,
    "if (0) if (1) return 1; else return 2; else return 3": 3,
    "let n = 0; do n++; while (n < 3) return n": 3,
    "switch (2) { case 1: return 1; case 2: case 3: let a = 3; return a }": 3,
    "'use strict'; return (function () { return this === undefined ? 3 : 0 })()": 3,
    "class A { static n; static { A.n = 3 } }\nreturn A.n": 3,
    "try { throw 3 } catch { } finally { return f() }\nfunction f() { return 3 }": 3,
    "return await (async () => ({ n: 3 }))().then(({ n }) => n)": 3,
    "async function* g() { yield 1; yield 2 }\nlet n = 0; for await (const x of g()) n += x\nreturn n": 3,
    "const lab = { sum: (...all) => all.length }; return lab.sum(...[1], (1, 2), () => {})": 3,
    "const f = async () => { if (0) return; return(0, 3) }; return f()": 3,
    "let n = 1 // no end\n;[1, 1].forEach((x) => { n += x })\nreturn n": 3,
  };
  for (const [body, value] of Object.entries(cases))
    assert.equal(await told(`(async function () { ${body} })().then(tell)`), value, body);
});

test("the same loop in JavaScript and in Rust does the same in every scene", async () => {
  for (const scene of keys.find((key) => key.name === "scene").choices) {
    const scenario = `scene=${scene} loop=yours,interpolate clamp=250ms vsync=on refresh=144 hitch=400ms@3s ${QUICK}`;
    const { lanes } = await simulate(scenario, { code: SOUND });
    // A browser makes a few more frames, because it does not wait for a refresh after a long one.
    for (const [field, within] of Object.entries({ frames: 5, updates: 2, gameMs: 34, longestStepMs: 1e-3 }))
      assert.ok(
        Math.abs(lanes[0][field] - lanes[1][field]) <= within,
        `${scene}: ${field} ${lanes.map((lane) => lane[field])}`,
      );
    // A day in one step, steps back in time, and far outside the last two states.
    for (const step of ["86400", "-0.99", "Math.random() - 0.5"])
      await renderSvg(`scene=${scene} loop=yours duration=1s`, {
        code: eachFrame(`lab.update(${step}); lab.render(-1e6);`),
      });
  }
});

test("on a capture's frames, it takes the steps of the same loop in Rust", async () => {
  const scenario = "scene=wall loop=yours,variable frames=16,17,140,3,16,33";
  const { lanes } = await simulate(scenario, { code: VARIABLE, rows: true });
  const [own, built] = lanes.map(({ rows }) => rows.map((row) => [row.startMs, row.gameMs]));
  assert.deepEqual(own, built);
  assert.equal(own.length, 7);
});

test("each lane runs the code for itself, and reads its own step", async () => {
  const { lanes } = await simulate(`loop=yours tick=20Hz,50Hz ${QUICK}`, { code: accumulating({ step: "lab.step" }) });
  assert.deepEqual(
    lanes.map((lane) => lane.longestStepMs),
    [50, 20],
  );
});

test("the tick rate changes nothing for code that does not read it", async () => {
  const { lanes } = await simulate(`loop=yours tick=20Hz,240Hz refresh=144 ${QUICK}`, { code: SOUND });
  assert.deepEqual(lanes[0], lanes[1]);
});

test("a lane without code, and code without a lane, are pointed out", async () => {
  await assert.rejects(simulate("loop=yours"), { name: "ScenarioError", message: /needs code/ });
  await assert.rejects(renderSvg("loop=yours"), { name: "ScenarioError", message: /needs code/ });
  await assert.rejects(renderSvg("loop=yours", { code: "" }), { name: "LoopError" });
  await assert.rejects(simulate("loop=yours", { code: 7 }), /Code is JavaScript as text, not number/);
  assert.match((await simulate("loop=variable", { code: SOUND })).notes.join(), /no lane has loop=yours/);
  const { lanes } = await simulate("loop=yours", { code: "lab.update(0.01); lab.render();" });
  assert.deepEqual(lanes[0].findings, ["stopped"]);
});
