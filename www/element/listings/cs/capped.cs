public void Run()
{
    const double budget = 1.0 / 60; // in seconds

    while (Running())
    {
        double start = Seconds();
        ReadInput();
        Update(budget);
        Render();
        Present();
        double work = Seconds() - start;
        if (work < budget) Sleep(budget - work);
    }
}
