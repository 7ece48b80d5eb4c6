// A scripted machine, as in browser.mjs. It reads a script from a line of stdin, and prints what a listing does on it.
using System;
using System.Globalization;
using System.Linq;

static class Machine
{
    static double now, end, updateCost, renderCost, hitchAt, hitchLength;
    static bool vsync;
    static double[] refreshes;

    public static void Load()
    {
        var script = Console.ReadLine().Split(' ').Select(word => double.Parse(word, CultureInfo.InvariantCulture)).ToArray();
        end = script[0];
        updateCost = script[1];
        renderCost = script[2];
        hitchAt = script[3];
        hitchLength = script[4];
        vsync = script[5] == 1;
        refreshes = script.Skip(7).ToArray();
        now = 0;
        Note("run", 0);
    }

    static void Note(string what, double value) =>
        Console.WriteLine(what + " " + value.ToString("G17", CultureInfo.InvariantCulture));
    static void Work(double cost) => now += cost + (now <= hitchAt && hitchAt < now + cost ? hitchLength : 0);
    static void Wake(double time) => now = hitchAt <= time && time < hitchAt + hitchLength ? hitchAt + hitchLength : time;

    public static void Probe(double dt) { Note("update", dt); Work(updateCost); }
    public static bool Running() => now <= end;
    public static double Seconds() => 1 + now;
    public static void ReadInput() => Note("input", now);
    public static void DrawBall(double at) { Note("draw", at); Work(renderCost); }
    public static void Present() { if (vsync) WaitForRefresh(); }
    public static void Sleep(double seconds) => Wake(now + seconds);
    public static void WaitForRefresh() => Wake(refreshes.Where(time => time > now).DefaultIfEmpty(now).First());
}
