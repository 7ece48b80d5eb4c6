// Sound loops, put together by chance from the ways in which people write them, and the mistakes that break them.
// A loop is a set of parts. A mutation makes one part wrong, and names a check that must then fail.

const FIXED_RATES = [20, 30, 50, 60, 64, 100, 120, 240];

const CLOCKS = {
  timestamp: { first: "undefined", now: "timestamp" },
  // Its first step is negative.
  timestampAfterNow: { first: "performance.now()", now: "timestamp" },
  performance: { first: "performance.now()", now: "performance.now()" },
  date: { first: "Date.now()", now: "Date.now()" },
};

const CLAMPED = "lag += Math.min(elapsed, 0.25);";
const PAYING = "while (lag >= step) { lab.update(step); lag -= step; }";
const atMost = (steps) => `for (let n = 0; n < ${steps} && lag >= step; n++) { lab.update(step); lag -= step; }`;
const BLENDED = "lab.render(lag / step);";

const STEPPING = {
  variable: () => ({ update: "lab.update(Math.min(elapsed, 0.1));", render: "lab.render();" }),
  subdivided: () => ({
    update: "for (let left = Math.min(elapsed, 0.25); left > 0; left -= 0.02) lab.update(Math.min(left, 0.02));",
    render: "lab.render();",
  }),
  clamped: () => ({ update: `${CLAMPED} ${PAYING}`, render: BLENDED }),
  limited: (hz) => ({ update: `lag += elapsed; ${atMost(Math.ceil(hz / 8))} lag %= step;`, render: BLENDED }),
  divided: () => ({
    update: `${CLAMPED} const steps = Math.max(0, Math.floor(lag / step)); lag -= steps * step;
      for (let n = 0; n < steps; n++) lab.update(step);`,
    render: BLENDED,
  }),
};

const ASK = "request = requestAnimationFrame(frame);";
const onVisibility = (hidden, shown) =>
  `document.addEventListener("visibilitychange", () => { if (document.hidden) { ${hidden} } else { ${shown} } });`;
const onFocus = (blur, focus, options = "") =>
  `addEventListener("blur", () => { ${blur} }); addEventListener("focus", () => { ${focus} }${options});`;
const CANCEL = "cancelAnimationFrame(request);";

const PAUSING = {
  never: "",
  byCancelling: onVisibility(CANCEL, `last = undefined; ${ASK}`),
  byFlag: onFocus("isPaused = true;", "isPaused = false;"),
  byBoth: onVisibility(CANCEL, CANCEL + ASK) + onFocus(CANCEL, CANCEL + ASK),
  byHasFocus: `const watcher = { handleEvent() { isPaused = !document.hasFocus(); } };
    for (const type of ["blur", "focus"]) addEventListener(type, watcher, { passive: true });`,
};

const STARTS = [
  ASK,
  `onload = () => { ${ASK} };`,
  `setTimeout(() => { last = undefined; ${ASK} }, 2300);`,
  `isPaused = true; setTimeout(() => { isPaused = false; }, 1700); ${ASK}`,
];

const textOf = ({ hz, clock, elapsed, update, render, asksFirst, drawsFirst, ask, pausing, start }) => `
const step = 1 / ${hz};
let last = ${clock.first}, lag = 0, request, isPaused = false, frames = 0, played = 0;
function frame(timestamp) {
  ${asksFirst ? ask : ""}
  const now = ${clock.now};
  let elapsed = (now - (last ?? now)) / 1000;
  last = now;
  ${elapsed}
  ${drawsFirst ? render : ""}
  if (!isPaused) { ${update} }
  ${drawsFirst ? "" : render}
  ${asksFirst ? "" : ask}
}
${pausing}
${start}
`;

function soundParts(random) {
  const pick = (choices) => Object.values(choices)[Math.floor(random() * Object.values(choices).length)];
  const hz = pick(FIXED_RATES);
  return {
    hz,
    ...pick(STEPPING)(hz),
    clock: pick(CLOCKS),
    elapsed: "",
    asksFirst: random() < 0.5,
    drawsFirst: random() < 0.25,
    ask: ASK,
    pausing: pick(PAUSING),
    start: pick(STARTS),
  };
}

export const soundLoop = (random) => textOf(soundParts(random));

const fixed = (update, render = BLENDED) => ({ update, render });
const alone = (pausing) => ({ pausing });

/** For each check: the name of a mistake, the parts that it replaces, and what the check must say. */
export const MUTATIONS = {
  speed: [
    ["a step for each frame", fixed("lab.update(1 / 60);", "lab.render();"), /400% .* keep the remainder/],
    ["milliseconds", fixed("lab.update(Math.min(elapsed, 0.1) * 1000);", "lab.render();"), /milliseconds\?/],
    ["divided twice", fixed("lab.update(elapsed / 1000);", "lab.render();"), /1,000 twice/],
    ["the wrong way round", fixed("lab.update(-Math.min(elapsed, 0.1));", "lab.render();"), /steps are negative/],
    [
      "whole milliseconds, rounded down",
      { elapsed: "elapsed = Math.floor(elapsed * 1000 - 0.5) / 1000;" },
      /do not add up|keep the remainder/,
    ],
    [
      "a clamp of one frame",
      { elapsed: "elapsed = Math.min(elapsed, 1 / 60);" },
      /30 Hz display, .* (49|50).* (No step is longer than 16.7 ms|keep the remainder)/,
    ],
    ["a least step", { elapsed: "elapsed = Math.max(elapsed, 1 / 120);" }, /240 Hz display, .* (199|200)/],
    ["the remainder dropped", fixed(`${CLAMPED} if (lag >= step * 1.1) { lab.update(step); lag = 0; }`), /remainder/],
    [
      "a second of slow motion",
      { elapsed: "if ((played += elapsed) > 4 && played < 5.5) elapsed /= 4;" },
      /slow motion/,
    ],
    [
      "first frames held back",
      { elapsed: "if (++frames < 120) elapsed = Math.min(elapsed, 1 / 60);", start: ASK },
      /keeps time from 5 s on/,
    ],
    ["no next frame", { ask: "" }, /has stopped .* in every frame/],
    ["a game over", { elapsed: "if (++frames > 900) isPaused = true;" }, /stands still .* game is over/],
    ["drawing given up", { render: "if (++frames < 900) lab.render();" }, /nothing is drawn/],
  ],
  smooth: [
    ["no alpha", { ...fixed(`${CLAMPED} ${PAYING}`, "lab.render();"), hz: 50 }, /Draw between/],
    ["alpha backwards", { ...fixed(`${CLAMPED} ${PAYING}`, "lab.render(1 - lag / step);"), hz: 50 }, /Check alpha/],
    ["a step too many", fixed(`${CLAMPED} while (lag > 0) { lab.update(step); lag -= step; }`), /alpha reaches -/],
    [
      "a timer before each frame",
      { ...STEPPING.variable(), clock: CLOCKS.timestamp, ask: `setTimeout(() => { ${ASK} }, 16);`, pausing: "" },
      /start late in a refresh/,
    ],
    [
      "a cap with no tolerance",
      {
        ...STEPPING.variable(),
        clock: CLOCKS.timestamp,
        asksFirst: true,
        pausing: "",
        elapsed: "if ((played += elapsed) <= 1 / 30 + 1e-6) return; elapsed = played; played = 0;",
      },
      /a hair early/,
    ],
    ["frames that breed", { ask: ASK + ASK, pausing: "" }, /several times in one refresh/],
    ["started twice", { start: ASK + ASK, pausing: "" }, /several times in one refresh/],
    [
      "two frames asked for",
      {
        ask: "request = requestAnimationFrame(() => requestAnimationFrame(frame));",
        pausing: "",
        ...STEPPING.clamped(),
      },
      /15 frames in a second.* same share/,
    ],
    ["a timer", { clock: CLOCKS.performance, ask: "setTimeout(frame, 16);", pausing: "" }, /A timer counts/],
  ],
  "slow-machine": [
    ["a clamp of 35 ms", { elapsed: "elapsed = Math.min(elapsed, 0.035);" }, /45 ms, the game runs at/],
    ["two steps at most", { ...fixed(`${CLAMPED} ${atMost(2)} lag %= step;`), hz: 60 }, /catch up on at least/],
  ],
  hitch: [
    [
      "a first step from 0",
      {
        ...fixed("lab.update(frames++ ? Math.min(elapsed, 0.1) : elapsed);", "lab.render();"),
        clock: { first: 0, now: "timestamp" },
        start: ASK,
      },
      /first step is 1000 ms/,
    ],
    ["a step back", fixed("lab.update(elapsed > 0.1 ? -0.1 : elapsed);", "lab.render();"), /back in time/],
    ["no clamp", fixed("lab.update(elapsed);", "lab.render();"), /Clamp the elapsed time/],
    [
      "only very long frames skipped",
      fixed("if (elapsed < 0.3) lab.update(elapsed);", "lab.render();"),
      /hitch of 150 ms/,
    ],
    ["a long frame ends it", { elapsed: "if (elapsed > 0.3) return;", asksFirst: false, start: ASK }, /has stopped/],
    ["a long frame pauses it", { elapsed: "isPaused ||= elapsed > 0.3;", start: ASK }, /stands still/],
  ],
  "hidden-tab": [
    ["the time away played", { ...fixed(`lag += elapsed; ${PAYING}`), pausing: "" }, /moves on by/],
    [
      "a pause that is played afterwards",
      { ...fixed(PAYING, "lab.render(Math.min(lag / step, 1));"), elapsed: CLAMPED, pausing: PAUSING.byFlag },
      /another window, the game moves on by 1[12]/,
    ],
    [
      "one long step at the return",
      { ...STEPPING.variable(), pausing: onVisibility("", "lab.update(2);") },
      /another tab, the longest step is 2000/,
    ],
    [
      "updates doubled",
      {
        ...STEPPING.variable(),
        clock: CLOCKS.performance,
        pausing: onFocus(
          "",
          "setInterval(() => { lab.update((performance.now() - last) / 1000); last = performance.now(); }, 16);",
        ),
      },
      /it updates 12\d times/,
    ],
    [
      "a countdown at each return",
      alone(
        onFocus("isPaused = true; clearTimeout(played);", "played = setTimeout(() => { isPaused = false; }, 3000);"),
      ),
      /stands still for 3 s/,
    ],
    ["never unpaused", alone(onVisibility("isPaused = true;", "")), /another tab, the game stands still/],
    ["never restarted", alone(onVisibility(CANCEL, "")), /has stopped/],
    ["restarted without a cancel", alone(onVisibility("", ASK)), /120 times a second .* Another loop/],
    ["restarted by both events", alone(onVisibility(CANCEL, ASK) + onFocus(CANCEL, ASK)), /Another loop/],
    [
      "paused by one event, resumed by another",
      alone(onFocus(CANCEL, "") + onVisibility("", ASK)),
      /another window, the loop has stopped/,
    ],
    [
      "resumed only once",
      alone(onFocus("isPaused = true;", "isPaused = false;", ", { once: true }")),
      /twice, the game stands still/,
    ],
    ["a toggle", alone(onFocus("isPaused = !isPaused;", "")), /stands still/],
    [
      "focus heard on the document",
      alone(`onblur = () => { isPaused = true; }; document.onfocus = () => { isPaused = false; };`),
      /stands still/,
    ],
    [
      "resumed only if in sight at the focus",
      alone(onFocus("isPaused = true;", "isPaused = document.hidden;")),
      /twice, the game stands still/,
    ],
    [
      "waits for a key",
      alone(`${onFocus("isPaused = true;", "")} onkeydown = () => { isPaused = false; };`),
      /listens for keydown/,
    ],
  ],
  overload: [
    ["a spiral", fixed(`lag += elapsed; ${PAYING}`), /spiral of death/],
    [
      "the debt kept",
      fixed(`${CLAMPED} ${atMost("0.08 / step")}`, "lab.render(Math.min(lag / step, 1));"),
      /fast-forwards/,
    ],
    ["a clamp of seconds", fixed(`lag += Math.min(elapsed, 2); ${PAYING}`), /without a new picture/],
  ],
};

export const mutatedLoop = (random, parts) => textOf({ ...soundParts(random), ...parts });
