void run() {
    const double step = 1.0 / 60; // in seconds

    while (running()) {
        readInput();
        update(step); // whatever the clock says
        render();
        present();
    }
}
