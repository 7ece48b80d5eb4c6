// A browser on a scripted machine. Times are in seconds, and the page's clock is one second ahead of the machine's.
import { runInNewContext } from "node:vm";

/** Runs a listing or a starter, and returns what it did: a name and a number for each event. */
export function runInBrowser(code, { end, updateCost, renderCost, hitchAt, hitchLength, refreshes }, step) {
  const events = [];
  let [now, next] = [0, undefined];
  const work = (cost) => (now += cost + (now <= hitchAt && hitchAt < now + cost ? hitchLength : 0));
  const wake = (time) => (hitchAt <= time && time < hitchAt + hitchLength ? hitchAt + hitchLength : time);
  const doing = (what, cost) => (value) => {
    events.push([what, value]);
    work(cost);
  };
  const [update, draw] = [doing("update", updateCost), doing("draw", renderCost)];
  const clock = () => (1 + now) * 1000;
  let isStarting = true;
  const page = {
    performance: { now: clock },
    requestAnimationFrame(callback) {
      next = { callback, at: isStarting ? 0 : wake(refreshes.find((time) => time > now)) };
    },
    setTimeout(callback, ms) {
      next = { callback, at: wake(now + Math.max(0, ms) / 1000) };
    },
  };
  const game = step
    ? { lab: { step, update, render: draw } }
    : { probe: update, document: { createElement: () => ({ style: {} }), body: { prepend() {} } } };
  const world = { ...page, ...game };
  runInNewContext(code, world);
  if (!step) {
    const { drawBall } = world;
    world.readInput = () => events.push(["input", now]);
    world.drawBall = (at) => {
      drawBall(at);
      draw(at);
    };
  }
  isStarting = false;
  while (next && next.at <= end) {
    const { callback, at } = next;
    [now, next] = [at, undefined];
    callback(clock());
  }
  return events;
}
