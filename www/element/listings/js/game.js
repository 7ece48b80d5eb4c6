//= loop

//= rules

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

//? wall
const wall = document.createElement("div");
wall.style.cssText = "float: left; border: solid; height: 1lh";
wall.style.translate = `${front + 16}px`;
document.body.prepend(wall);

function drawBall(at) {
  ball.style.translate = `${at % edge}px`;
}
