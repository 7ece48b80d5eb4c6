void run() {
    const double step = 1.0 / 60; // in seconds
    const double clamp = 0.1; // seconds a frame, at most
    double previous = seconds() - step;
    double average = step; // a guess

    while (running()) {
        readInput();
        double now = seconds();
        double elapsed = std::min(now - previous, clamp);
        previous = now;
        average += (elapsed - average) / 8;
        update(average);
        render();
        present();
    }
}
