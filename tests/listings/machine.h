// A scripted machine, as in browser.mjs. It reads a script from a line of stdin, and prints what a listing does on it.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <vector>

struct Machine {
    double now, end, updateCost, renderCost, hitchAt, hitchLength;
    bool vsync;
    std::vector<double> refreshes;

    void load() {
        size_t count;
        std::cin >> end >> updateCost >> renderCost >> hitchAt >> hitchLength >> vsync >> count;
        refreshes.resize(count);
        for (double& time : refreshes) std::cin >> time;
        now = 0;
        note("run", 0);
    }
    void note(const char* what, double value) { std::printf("%s %.17g\n", what, value); }
    void work(double cost) { now += cost + (now <= hitchAt && hitchAt < now + cost ? hitchLength : 0); }
    void wake(double time) { now = hitchAt <= time && time < hitchAt + hitchLength ? hitchAt + hitchLength : time; }
    void waitForRefresh() { wake(*std::upper_bound(refreshes.begin(), refreshes.end() - 1, now)); }
} machine;

void probe(double dt) {
    machine.note("update", dt);
    machine.work(machine.updateCost);
}

// Each listing is in a namespace of its own, and declares these there.
#define HOOKS \
    bool running() { return machine.now <= machine.end; } \
    double seconds() { return 1 + machine.now; } \
    void readInput() { machine.note("input", machine.now); } \
    void drawBall(double at) { machine.note("draw", at), machine.work(machine.renderCost); } \
    void present() { if (machine.vsync) machine.waitForRefresh(); } \
    void sleepFor(double length) { machine.wake(machine.now + length); } \
    void waitForRefresh() { machine.waitForRefresh(); }
