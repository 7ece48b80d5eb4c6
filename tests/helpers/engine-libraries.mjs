// The four JavaScript engines themselves, on a scripted clock.
// Each `start` takes settings and a page, starts its engine at `page.now`, and leaves `page.animate` to run a frame.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { runInNewContext } from "node:vm";

const require = createRequire(import.meta.url);
/** By path, because the packages export only entry points that need a whole browser. */
const load = (path) => require(`../../node_modules/${path}`);

/** A page with one clock, which the test moves. `update` is told of each update that the engine runs. */
export function scriptedPage(now, update) {
  const page = { now, update, onVisible() {} };
  page.window = {
    performance: { now: () => page.now },
    requestAnimationFrame: (callback) => (page.animate = callback),
    cancelAnimationFrame() {},
  };
  return page;
}

/** For the libraries that look for `window` among the globals. */
export function inPage(page, work) {
  globalThis.window = page.window;
  try {
    return work();
  } finally {
    delete globalThis.window;
  }
}

const mainLoopSource = readFileSync(require.resolve("mainloop.js"), "utf8");
const { Ticker } = load("pixi.js/lib/ticker/Ticker.js");
const Matter = require("matter-js");
const TimeStep = load("phaser/src/core/TimeStep.js");
const World = load("phaser/src/physics/arcade/World.js");

// It warns on the console whenever it puts updates off.
Matter.Common.logLevel = 0;

function mainloop({ tick }, page) {
  // It is a singleton, so each run needs its own copy.
  const scope = { window: page.window, module: { exports: {} } };
  runInNewContext(mainLoopSource, scope);
  const loop = scope.module.exports.setUpdate(page.update);
  if (tick) loop.setSimulationTimestep(1000 / tick);
  loop.start();
  page.animate(page.now);
}

function pixi({ clamp }, page) {
  const ticker = new Ticker();
  if (clamp) ticker.minFPS = clamp === "off" ? 0 : 1000 / clamp;
  ticker.update(page.now);
  ticker.add(() => page.update(ticker.deltaMS));
  page.animate = (time) => ticker.update(time);
}

function matter({ tick, "max-steps": maxUpdates }, page) {
  const runner = Matter.Runner.create({ ...(tick && { delta: 1000 / tick }), ...(maxUpdates && { maxUpdates }) });
  Matter.Events.on(runner, "afterUpdate", () => page.update(runner.delta));
  Matter.Runner.run(runner, Matter.Engine.create());
}

function phaser({ tick }, page) {
  const world = new World({ sys: { scale: { width: 1, height: 1 } } }, tick ? { fps: tick } : {});
  // An empty world does not step.
  world.bodies.add({ enable: false });
  world.on("worldstep", (seconds) => page.update(seconds * 1000));
  const loop = new TimeStep({}, {});
  // What Phaser.Game does on `visibilitychange`.
  page.onVisible = () => loop.resume();
  loop.start((time, delta) => world.update(time, delta));
}

export const LIBRARIES = {
  mainloop: { start: mainloop, version: load("mainloop.js/package.json").version },
  pixi: { start: pixi, version: load("pixi.js/package.json").version },
  matter: { start: matter, version: load("matter-js/package.json").version },
  phaser: { start: phaser, version: load("phaser/package.json").version },
};
