const budget = 1 / 60; // in seconds

function frame() {
  const start = performance.now() / 1000;
  readInput();
  update(budget);
  render();
  const work = performance.now() / 1000 - start;
  setTimeout(frame, (budget - work) * 1000); // if any is left
}
setTimeout(frame, 0);
