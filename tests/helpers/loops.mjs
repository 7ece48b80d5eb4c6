// Visitors' loops, for the tests of the sandbox, the checks and the page.

/** `body` runs in every animation frame, with `now` and `elapsed` (in seconds) to hand. */
export const eachFrame = (body, top = "") => `${top}let before = performance.now();
requestAnimationFrame(function frame(now) {
  const elapsed = (now - before) / 1000;
  before = now;
  ${body}
  requestAnimationFrame(frame);
});`;

export const accumulating = ({ clamp = 0.25, alpha = "lag / step", step = "1 / 60" } = {}) =>
  eachFrame(
    `lag += Math.min(elapsed, ${clamp});
  while (lag >= step) {
    lab.update(step);
    lag -= step;
  }
  lab.render(${alpha});`,
    `const step = ${step};\nlet lag = 0;\n`,
  );

export const SOUND = accumulating();
export const VARIABLE = eachFrame("lab.update(elapsed);\n  lab.render();");
export const FRAME_BASED = eachFrame("lab.update(1 / 60);\n  lab.render();");

/** Luck, a heap, promises, timers and `Date`: all that a rewind or another machine could get wrong. */
export const INTRICATE = `
class Ring { #items = []; add(x) { this.#items = [...this.#items.slice(-7), x]; return this.#items.reduce((a, b) => a + b) / this.#items.length; } }
const ring = new Ring();
let last = Date.now(), bonus = 0;
setInterval(() => { bonus = Math.sin(Math.random() * new Date().getHours() + bonus + 1) / 1e3; }, 70);
for (;;) {
  await new Promise(requestAnimationFrame);
  lab.update(Math.abs(ring.add((Date.now() - last) / 1000) + bonus));
  last = Date.now();
  lab.render(Math.random());
}`;

/** Code that must be stopped, the words of its cause, and its line. */
export const HOSTILE = [
  ["let a = 1;\nlet = = 2;", /not valid JavaScript/, 2],
  ["\nimport x from 'https://example.org/x.js';", /cannot be imported/, 2],
  [eachFrame("lab.update(0); lab.render();\n  if (now > 4000) null.x;"), /threw TypeError/, 6],
  [
    "async function go() {\n  await new Promise(requestAnimationFrame);\n  throw 7;\n}\ngo();",
    /nothing handled it: 7/,
    3,
  ],
  ["Promise.resolve().then(() => {\n  throw new Error('late');\n});", /nothing handled it: Error: late/, 2],
  ["\nfetch('/')", /'fetch' is not defined. The page here is blank/, 2],
  ["\ndocument.querySelector('canvas')", /document.querySelector is not a function. The page here is blank/, 2],
  ["const 界 = { a: {} };\nconst x = '界😀' + 界.a.b.c;", /property 'c' of undefined \(界.a.b\)$/, 2],
  ["const game = {};\ngame.start(lab.step);", /game.start is not a function$/, 2],
  [
    "function frame() {\n  while (lab.step) {\n    lab.render();\n  frame();\n}\nframe();\n",
    /a { that is never closed/,
    2,
  ],
  ["\nrequestAnimationFrame(() => {\n  if (lab) {\n    lab.render();\n});\n", /a { that is never closed/, 3],
  ["\nfunction frame(now: number) {\n  lab.render();\n\n", /a { that is never closed/, 2],
  ["let a = 1;\nfoo(", /a \( that is never closed/, 2],
  ["let a = 1;\nlet b =\n\n", /not valid JavaScript/, 2],
  [
    "interface Game { step: number }\nenum State { On }\nconst game = null as Game | null;\ngame!.step;",
    /threw TypeError/,
    4,
  ],
  ["let a: number;\nnamespace Game { lab.render(); }", /namespace/, 2],
  ["addEventListener('keydown', () => {});", /never reaches lab.update or/, undefined],
  ["\naddEventListener('keydown', () => lab.render());", /listens for keydown/, undefined],
  ["\nlab.updat(1)", /but no updat$/, 2],
  ["\nlab.update(dtt)", /'dtt' is not defined$/, 2],
  ["\nfor (;;) {}", /never yields/, 2],
  ["\nfor (;;) try { for (;;); } catch {}", /never yields/, 2],
  ["\nwhile (true) { lab.update(0.01); lab.render(); }", /never yields/, 2],
  ["\n(async () => { for (;;) await 0; })();", /yield/, 2],
  ["\n/(a*)*b/.test('a'.repeat(60));", /yield|no further/, 2],
  ["\nconst f = () => { setTimeout(f); setTimeout(f); }; f();", /yield|memory/, 2],
  ["let a = 1;\n[].includes.call({ length: 2 ** 53 }, 1);", /no further in 2 s of real time/, 2],
  ["const all = [];\nfor (;;) all.push(new Float64Array(1e5));", /memory. The limit is 32 MB/, 2],
  ["const all = [];\nfor (;;) try { all.push('x'.repeat(1e5) + all.length, {}); } catch {}", /memory|yield/, 2],
  ["\nnew ArrayBuffer(2e9);", /memory/, 2],
  ["\nconst down = () => down() + 1;\ndown();", /stack/, 2],
  ["let a = []; for (let i = 0; i < 1e5; i++) a = [a];\nJSON.stringify(a);", /stack/, 2],
  ["\nlab.update(1 / 0);", /lab.update was given Infinity/, 2],
  ["\nlab.update('16');", /lab.update was given "16"/, 2],
  ["const dt = () => {\n  return -1;\n};\nlab.update(dt());", /lab.update was given -1/, 4],
  ["\nlab.render(NaN);", /lab.render was given NaN/, 2],
  ["setInterval(() => {}, 10);", /never reaches lab.update or lab.render/, undefined],
  ["", /never reaches lab.update or lab.render/, undefined],
];

/** As `HOSTILE`, but too long for a figure. */
export const LONG_AND_HOSTILE = [
  [`/*${" ".repeat(300_000)}*/\nfor (;;) {}`, /never yields/, 2],
  [`/*${" ".repeat(300_000)}*/\nlab.update(NaN);`, /was given NaN/, 2],
  [`//${"界".repeat(5_400_000)}`, /16,200,002 bytes long, and the limit is 16,000,000/, undefined],
];
