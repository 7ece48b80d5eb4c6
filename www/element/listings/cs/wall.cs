// A very small game. Put yours in its place.
void Update(double dt)
{
    if (x > edge) { Serve(); return; }
    before = x; //? Render(alpha)
    double from = x; //? swept
    x += speed * dt;
    if (x < 0) Turn(0);
    bool hit = x > front && x <= back; // only where it lands //? overlap
    bool hit = from <= front && x > front; // the whole path //? swept
    if (hit) Bounce();
}

// x where the ball first touches the wall
const double front = 474;
const double back = 494; // and where it last does //? overlap
const double edge = 720; // of the picture
double speed = 480; // pixels a second
double x = 0;
double before; //? Render(alpha)

void Turn(double at)
{
    x = 2 * at - x;
    speed = -speed;
}

void Bounce()
{
    while (x < 0 || x > front) Turn(x < 0 ? 0 : front);
}

void Serve()
{
    x = 0;
    before = 0; //? Render(alpha)
}
