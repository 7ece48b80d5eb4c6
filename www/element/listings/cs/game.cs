using System; //? Math.

abstract class Game
{
    //= loop

    //= rules

    //? Render()
    void Render() => DrawBall(x);

    //? Render(alpha)
    void Render(double alpha) =>
        DrawBall(before + (x - before) * alpha);

    //? Render(lag)
    void Render(double lag) => DrawBall(x + speed * lag);

    // Fill these in for your platform.
    protected abstract bool Running();
    protected abstract double Seconds(); // a steady clock //? Seconds(
    protected abstract void ReadInput();
    protected abstract void DrawBall(double at);
    protected abstract void Present(); // shows the frame
    protected abstract void Sleep(double seconds); //? Sleep(
    protected abstract void WaitForRefresh(); //? WaitForRefresh(
}
