void run() {
    const double budget = 1.0 / 60; // in seconds

    while (running()) {
        double start = seconds();
        readInput();
        update(budget);
        render();
        present();
        double work = seconds() - start;
        if (work > budget) sleepFor(work - budget); // the bug
    }
}
