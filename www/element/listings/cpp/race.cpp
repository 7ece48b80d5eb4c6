// A very small game. Put yours in its place.
// It stands in for the figure's game, which does more. //? stand-in
const double speed = 120; // pixels a second
double x = 0;
double before = 0; //? render(alpha)

void update(double dt) {
    before = x; //? render(alpha)
    x += speed * dt;
}
