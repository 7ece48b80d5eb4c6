const step = 1 / 60; // in seconds
const clamp = 0.25; // seconds a frame, at most
let previous;
let left = 0;

function frame(time) {
  const now = time / 1000;
  previous ??= now;
  readInput();
  left += Math.min(now - previous, clamp);
  previous = now;
  while (left > 0) {
    const dt = Math.min(left, step);
    update(dt);
    left -= dt;
  }
  render();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
