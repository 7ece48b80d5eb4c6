const step = 1 / 60; // in seconds
const clamp = 0.25; // seconds a frame, at most
const maxSteps = 5; // updates a frame, at most
let previous;
let lag = 0;

function frame(time) {
  const now = time / 1000;
  previous ??= now;
  readInput();
  lag += Math.min(now - previous, clamp);
  previous = now;
  let steps = 0; //? maxSteps
  while (lag >= step && steps++ < maxSteps) {
    update(step);
    lag -= step;
  }
  lag %= step; // if cut short //? maxSteps
  render(lag); // along the velocity
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
