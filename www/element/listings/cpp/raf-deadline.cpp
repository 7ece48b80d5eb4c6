void run() {
    const double budget = 1.0 / 60; // in seconds
    double due = seconds();

    while (running()) {
        while (seconds() < due) {
            waitForRefresh(); // too early: skip this one
        }
        due = std::max(seconds(), due + budget);
        readInput();
        update(budget);
        render();
        present();
    }
}
