// A very small game. Put yours in its place.
// It stands in for the figure's game, which does more. //? stand-in
function update(dt) {
  before = x; //? render(alpha)
  x += speed * dt;
}

const speed = 120; // pixels a second
const edge = 300; // of the picture
let x = 0;
let before = 0; //? render(alpha)
