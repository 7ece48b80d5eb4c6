const budget = 1 / 60; // in seconds

function frame() {
  const start = performance.now() / 1000;
  readInput();
  update(budget);
  render();
  const work = performance.now() / 1000 - start;
  setTimeout(frame, (work - budget) * 1000); // the bug
}
setTimeout(frame, 0);
