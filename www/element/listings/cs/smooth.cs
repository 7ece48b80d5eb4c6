public void Run()
{
    const double step = 1.0 / 60; // in seconds
    const double clamp = 0.1; // seconds a frame, at most
    double previous = Seconds() - step;
    double average = step; // a guess

    while (Running())
    {
        ReadInput();
        double now = Seconds();
        double elapsed = Math.Min(now - previous, clamp);
        previous = now;
        average += (elapsed - average) / 8;
        Update(average);
        Render();
        Present();
    }
}
