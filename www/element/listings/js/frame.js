const step = 1 / 60; // in seconds

function frame() {
  readInput();
  update(step); // whatever the clock says
  render();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
