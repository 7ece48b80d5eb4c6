// A very small game. Put yours in its place.
function update(dt) {
  if (x > edge) return serve();
  before = x; //? render(alpha)
  const from = x; //? swept
  x += speed * dt;
  if (x < 0) turn(0);
  const hit = x > front && x <= back; // only where it lands //? overlap
  const hit = from <= front && x > front; // the whole path //? swept
  if (hit) bounce();
}

const front = 474; // x where the ball first touches the wall
const back = 494; // and where it last does //? overlap
const edge = 720; // of the picture
let speed = 480; // pixels a second
let x = 0;
let before = 0; //? render(alpha)

function turn(at) {
  x = 2 * at - x;
  speed = -speed;
}

function bounce() {
  while (x < 0 || x > front) turn(x < 0 ? 0 : front);
}

function serve() {
  x = 0;
  before = 0; //? render(alpha)
}
