public void Run()
{
    const double step = 1.0 / 60; // in seconds
    const double clamp = 0.25; // seconds a frame, at most
    const int maxSteps = 5; // updates a frame, at most
    double previous = Seconds();
    double lag = 0;

    while (Running())
    {
        ReadInput();
        double now = Seconds();
        lag += Math.Min(now - previous, clamp);
        previous = now;
        int steps = 0; //? maxSteps
        while (lag >= step && steps++ < maxSteps)
        {
            Update(step);
            lag -= step;
        }
        lag %= step; // if cut short //? maxSteps
        Render(lag); // along the velocity
        Present();
    }
}
