public void Run()
{
    const double budget = 1.0 / 60; // in seconds
    double last = -budget;

    while (Running())
    {
        while (Seconds() - last < budget)
        {
            WaitForRefresh(); // too early: skip this one
        }
        last = Seconds(); // forgets how late it is
        ReadInput();
        Update(budget);
        Render();
        Present();
    }
}
