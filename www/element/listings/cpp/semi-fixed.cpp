void run() {
    const double step = 1.0 / 60; // in seconds
    const double clamp = 0.25; // seconds a frame, at most
    double previous = seconds();
    double left = 0;

    while (running()) {
        readInput();
        double now = seconds();
        left += std::min(now - previous, clamp);
        previous = now;
        while (left > 0) {
            double dt = std::min(left, step);
            update(dt);
            left -= dt;
        }
        render();
        present();
    }
}
