public void Run()
{
    const double step = 1.0 / 60; // in seconds
    const double clamp = 0.25; // seconds a frame, at most
    double previous = Seconds();
    double left = 0;

    while (Running())
    {
        ReadInput();
        double now = Seconds();
        left += Math.Min(now - previous, clamp);
        previous = now;
        while (left > 0)
        {
            double dt = Math.Min(left, step);
            Update(dt);
            left -= dt;
        }
        Render();
        Present();
    }
}
