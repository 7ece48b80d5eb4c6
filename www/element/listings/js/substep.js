const budget = 1 / 60; // in seconds
const substeps = 4;

function frame() {
  const start = performance.now() / 1000;
  readInput();
  for (let i = 0; i < substeps; i++) {
    update(budget / substeps);
  }
  render();
  const work = performance.now() / 1000 - start;
  setTimeout(frame, (budget - work) * 1000); // if any is left
}
setTimeout(frame, 0);
