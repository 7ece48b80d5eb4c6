const clamp = 0.1; // seconds a frame, at most
let previous;

function frame(time) {
  const now = time / 1000;
  previous ??= now;
  readInput();
  const elapsed = Math.min(now - previous, clamp);
  previous = now;
  update(elapsed); // however long that is
  render();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
