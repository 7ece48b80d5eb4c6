//= loop

// A very small game. Put yours in its place.
function update(dt) {
  before = x; //? render(alpha)
  x += speed * dt;
}

const speed = 120; // pixels a second
let x = 0;
let before = 0; //? render(alpha)

//? render()
function render() {
  drawBall(x);
}

//? render(alpha)
function render(alpha) {
  drawBall(before + (x - before) * alpha);
}

//? render(lag)
function render(lag) {
  drawBall(x + speed * lag);
}

function readInput() {}

const ball = document.createElement("div");
ball.textContent = "●";
document.body.prepend(ball);

function drawBall(at) {
  ball.style.translate = `${at % 300}px`;
}
