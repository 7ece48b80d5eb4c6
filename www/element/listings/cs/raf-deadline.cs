public void Run()
{
    const double budget = 1.0 / 60; // in seconds
    double due = Seconds();

    while (Running())
    {
        while (Seconds() < due)
        {
            WaitForRefresh(); // too early: skip this one
        }
        due = Math.Max(Seconds(), due + budget);
        ReadInput();
        Update(budget);
        Render();
        Present();
    }
}
