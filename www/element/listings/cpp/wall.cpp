// A very small game. Put yours in its place.
// x where the ball first touches the wall
const double front = 474;
const double back = 494; // and where it last does //? overlap
const double edge = 720; // of the picture
double speed = 480; // pixels a second
double x = 0;
double before = 0; //? render(alpha)

void turn(double at) {
    x = 2 * at - x;
    speed = -speed;
}

void bounce() {
    while (x < 0 || x > front) turn(x < 0 ? 0 : front);
}

void serve() {
    x = 0;
    before = 0; //? render(alpha)
}

void update(double dt) {
    if (x > edge) return serve();
    before = x; //? render(alpha)
    double from = x; //? swept
    x += speed * dt;
    if (x < 0) turn(0);
    bool hit = x > front && x <= back; // only where it lands //? overlap
    bool hit = from <= front && x > front; // the whole path //? swept
    if (hit) bounce();
}
