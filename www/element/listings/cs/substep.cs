public void Run()
{
    const double budget = 1.0 / 60; // in seconds
    const int substeps = 4;

    while (Running())
    {
        double start = Seconds();
        ReadInput();
        for (int i = 0; i < substeps; i++)
        {
            Update(budget / substeps);
        }
        Render();
        Present();
        double work = Seconds() - start;
        if (work < budget) Sleep(budget - work);
    }
}
