// A very small game. Put yours in its place.
// It stands in for the figure's game, which does more. //? stand-in
void Update(double dt)
{
    before = x; //? Render(alpha)
    x += speed * dt;
}

const double speed = 120; // pixels a second
double x = 0;
double before; //? Render(alpha)
