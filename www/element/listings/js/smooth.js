const step = 1 / 60; // in seconds
const clamp = 0.1; // seconds a frame, at most
let previous;
let average = step; // a guess

function frame(time) {
  const now = time / 1000;
  previous ??= now - step;
  readInput();
  const elapsed = Math.min(now - previous, clamp);
  previous = now;
  average += (elapsed - average) / 8;
  update(average);
  render();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
