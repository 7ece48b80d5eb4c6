void run() {
    const double budget = 1.0 / 60; // in seconds
    double last = -budget;

    while (running()) {
        while (seconds() - last < budget) {
            waitForRefresh(); // too early: skip this one
        }
        last = seconds(); // forgets how late it is
        readInput();
        update(budget);
        render();
        present();
    }
}
