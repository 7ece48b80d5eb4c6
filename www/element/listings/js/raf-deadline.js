const budget = 1 / 60; // in seconds
let due;

function frame(time) {
  const now = time / 1000;
  due ??= now;
  if (now < due) {
    requestAnimationFrame(frame); // too early: skip this one
    return;
  }
  due = Math.max(now, due + budget);
  readInput();
  update(budget);
  render();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
