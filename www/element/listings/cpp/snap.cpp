void run() {
    const double step = 1.0 / 60; // in seconds
    const double clamp = 0.1; // seconds a frame, at most
    double previous = seconds();

    while (running()) {
        readInput();
        double now = seconds();
        double elapsed = std::min(now - previous, clamp);
        previous = now;
        double nearest = std::round(elapsed / step) * step;
        double off = std::abs(elapsed - nearest);
        bool isNoise = nearest >= step && off < step / 4;
        double dt = isNoise ? nearest : elapsed;
        update(dt);
        render();
        present();
    }
}
