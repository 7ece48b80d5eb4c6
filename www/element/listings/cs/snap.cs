public void Run()
{
    const double step = 1.0 / 60; // in seconds
    const double clamp = 0.1; // seconds a frame, at most
    double previous = Seconds();

    while (Running())
    {
        ReadInput();
        double now = Seconds();
        double elapsed = Math.Min(now - previous, clamp);
        previous = now;
        double nearest = Math.Round(elapsed / step) * step;
        double off = Math.Abs(elapsed - nearest);
        bool isNoise = nearest >= step && off < step / 4;
        double dt = isNoise ? nearest : elapsed;
        Update(dt);
        Render();
        Present();
    }
}
