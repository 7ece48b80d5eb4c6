const step = 1 / 60; // in seconds
const clamp = 0.1; // seconds a frame, at most
let previous;

function frame(time) {
  const now = time / 1000;
  previous ??= now;
  readInput();
  const elapsed = Math.min(now - previous, clamp);
  previous = now;
  const nearest = Math.round(elapsed / step) * step;
  const off = Math.abs(elapsed - nearest);
  const isNoise = nearest >= step && off < step / 4;
  const dt = isNoise ? nearest : elapsed;
  update(dt);
  render();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
