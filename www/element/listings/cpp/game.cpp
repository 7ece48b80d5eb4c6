#include <algorithm>
#include <cmath>

// Fill these in for your platform.
bool running();
double seconds(); // a steady clock //? seconds(
void readInput();
void drawBall(double at);
void present(); // shows the frame
void sleepFor(double seconds); //? sleepFor(
void waitForRefresh(); //? waitForRefresh(

void update(double dt);
void render(); //? render()
void render(double alpha); //? render(alpha)
void render(double lag); //? render(lag)

//= loop

//= rules

//? render()
void render() {
    drawBall(x);
}

//? render(alpha)
void render(double alpha) {
    drawBall(before + (x - before) * alpha);
}

//? render(lag)
void render(double lag) {
    drawBall(x + speed * lag);
}
