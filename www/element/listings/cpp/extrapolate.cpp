void run() {
    const double step = 1.0 / 60; // in seconds
    const double clamp = 0.25; // seconds a frame, at most
    const int maxSteps = 5; // updates a frame, at most
    double previous = seconds();
    double lag = 0;

    while (running()) {
        readInput();
        double now = seconds();
        lag += std::min(now - previous, clamp);
        previous = now;
        int steps = 0; //? maxSteps
        while (lag >= step && steps++ < maxSteps) {
            update(step);
            lag -= step;
        }
        lag = std::fmod(lag, step); // if cut short //? maxSteps
        render(lag); // along the velocity
        present();
    }
}
