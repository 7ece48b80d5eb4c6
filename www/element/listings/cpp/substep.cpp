void run() {
    const double budget = 1.0 / 60; // in seconds
    const int substeps = 4;

    while (running()) {
        double start = seconds();
        readInput();
        for (int i = 0; i < substeps; i++) {
            update(budget / substeps);
        }
        render();
        present();
        double work = seconds() - start;
        if (work < budget) sleepFor(budget - work);
    }
}
