public void Run()
{
    const double step = 1.0 / 60; // in seconds

    while (Running())
    {
        ReadInput();
        Update(step); // whatever the clock says
        Render();
        Present();
    }
}
