void run() {
    const double clamp = 0.1; // seconds a frame, at most
    double previous = seconds();

    while (running()) {
        readInput();
        double now = seconds();
        double elapsed = std::min(now - previous, clamp);
        previous = now;
        update(elapsed); // however long that is
        render();
        present();
    }
}
