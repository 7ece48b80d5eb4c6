const budget = 1 / 60; // in seconds
let last = -budget;

function frame(time) {
  const now = time / 1000;
  if (now - last < budget) {
    requestAnimationFrame(frame); // too early: skip this one
    return;
  }
  last = now; // forgets how late it is
  readInput();
  update(budget);
  render();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
