public void Run()
{
    const double clamp = 0.1; // seconds a frame, at most
    double previous = Seconds();

    while (Running())
    {
        ReadInput();
        double now = Seconds();
        double elapsed = Math.Min(now - previous, clamp);
        previous = now;
        Update(elapsed); // however long that is
        Render();
        Present();
    }
}
