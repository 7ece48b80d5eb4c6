//! The keys of the run, the loops and the machine. A scene declares its own.

use super::key::{Key, choices};
use super::quantity::{HOUR_MS, Unit};
use super::settings::Settings;
use super::spec::List;
use crate::sim::{InputMode, LaneConfig, Scene, Vsync};
use crate::time::{Instant, Rate, Span};
use std::rc::Rc;

choices!(bool { "off" => false, "on" => true });
choices!(InputMode { "flag" => InputMode::Flag, "latch" => InputMode::Latch });
choices!(Vsync {
    "off" => Vsync::Off,
    "on" => Vsync::Every(1),
    "2" => Vsync::Every(2),
    "3" => Vsync::Every(3),
    "4" => Vsync::Every(4),
});

pub(crate) static DURATION: Key<Option<Span>> = Key::time("duration", "Duration", [1.0, HOUR_MS])
    .or_off()
    .shared()
    .help("How long the run lasts. Off is endless on a page, and 10 s elsewhere.");
pub(crate) static SEED: Key<u32> = Key::count("seed", "Seed", [0.0, 4_294_967_295.0])
    .usually(1.0)
    .shared()
    .help("Picks the luck behind jitter, clock noise and crowds.");

pub(crate) static FPS: Key<Option<Rate>> = Key::rate("fps", "Frame rate cap").usually(60.0).or_off().live().slider(5.0, 150.0, 1.0).help("The frame rate aimed at. One over it is the frame budget. Off lifts an engine's cap; a textbook loop that caps then aims at the display's rate.");
pub(crate) static TICK: Key<Rate> = Key::rate("tick", "Tick rate")
    .usually(60.0)
    .live()
    .slider(5.0, 150.0, 1.0)
    .help("Fixed updates a second. One over it is the step.");
pub(crate) static CLAMP: Key<Option<Span>> = Key::time("clamp", "Clamp", [0.001, HOUR_MS])
    .or_off()
    .live()
    .slider(20.0, 1000.0, 10.0)
    .help("The most elapsed time that one frame accepts. The rest is thrown away.");
pub(crate) static MAX_STEPS: Key<Option<u32>> =
    Key::count("max-steps", "Step limit", [1.0, 100_000.0])
        .or_off()
        .live()
        .slider(1.0, 30.0, 1.0)
        .help("The most updates in one frame. Whole steps beyond it are thrown away, though MainLoop.js keeps them and matter-js may keep one. When it is off, matter-js works out a limit of its own.");
pub(crate) static SUBSTEPS: Key<u32> = Key::count("substeps", "Substeps", [1.0, 1000.0])
    .usually(4.0)
    .live()
    .slider(1.0, 12.0, 1.0)
    .help("Updates in each frame of the substep loop.");
pub(crate) static TIME_SCALE: Key<f64> =
    Key::amount("time-scale", "Time scale", Unit::Factor, [0.0, 10.0])
        .usually(1.0)
        .live()
        .slider(0.0, 3.0, 0.1)
        .help("Game seconds for each real second, in Unity, Godot and Bevy.");
pub(crate) static INTERPOLATION: Key<bool> = Key::switch("interpolation", "Interpolation")
    .live()
    .help("Draws between the last two updates, in Unity, Godot, Bevy and MainLoop.js. It cures stutter, and the picture is one step late.");

pub(crate) static UPDATE: Key<Span> = Key::cost("update", "Update cost", [0.0, 10_000.0])
    .usually(2.0)
    .live()
    .slider(0.5, 30.0, 0.5)
    .help("What one update costs.");
pub(crate) static RENDER: Key<Span> = Key::cost("render", "Render cost", [0.0, 10_000.0])
    .usually(9.0)
    .live()
    .slider(1.0, 60.0, 0.5)
    .help("What drawing one frame costs.");
pub(crate) static CPU: Key<f64> = Key::amount("cpu", "CPU speed", Unit::Percent, [1.0, 10_000.0])
    .usually(100.0)
    .live()
    .slider(10.0, 300.0, 5.0)
    .help("Every cost but the GPU's is divided by this.");
pub(crate) static JITTER: Key<f64> = Key::amount("jitter", "Jitter", Unit::Percent, [0.0, 100.0])
    .usually(0.0)
    .live()
    .slider(0.0, 100.0, 5.0)
    .help("Each cost varies at random by up to this much, either way.");

pub(crate) static REFRESH: Key<Rate> = Key::rate("refresh", "Refresh rate")
    .usually(60.0)
    .slider(24.0, 240.0, 1.0)
    .help("How often the display shows a picture.");
pub(crate) static VSYNC: Key<Vsync> = Key::switch("vsync", "Vsync").live().help(
    "Whether a frame waits for a refresh. A number holds each frame for that many refreshes, so 3 is a third of the refresh rate. Triple buffering is three buffers, under GPU.",
);

pub(crate) static HITCH: Key<List> = Key::list("hitch", "Hitches", List::Hitches)
    .help("Freezes of the machine, each a length and a start: 150ms@900ms,1s@4s.");
pub(crate) static HIDDEN: Key<List> = Key::list("hidden", "Hidden tab", List::Hidden)
    .help("Times out of sight, written as hitches are: 30s@2s. Your own loop gets no animation frames, and timers once a second. To the others it is a hitch, after which Phaser starts slowly again.");
pub(crate) static LOAD: Key<List> = Key::list("load", "Load", List::Loads)
    .help("Stretches in which costs are multiplied: 4x@5s..10s.");
pub(crate) static FRAMES: Key<List> = Key::list("frames", "Recorded frames", List::Frames)
    .help("Frame times to replay in place of costs, hitches and vsync: 16.7,16.7,80.");
pub(crate) static PRESS_EVERY: Key<Option<Span>> =
    Key::time("press-every", "Press every", [20.0, HOUR_MS])
        .or_off()
        .shared()
        .slider(100.0, 1000.0, 25.0)
        .help("Scripted key presses. They stop at the first press among the actions.");
pub(crate) static ACTIONS: Key<List> = Key::list("actions", "Actions", List::Actions)
    .help("What the player does, and when: press@1s,disable-b@2s.");

pub(crate) static TIMER: Key<Option<Span>> = Key::time("timer", "Sleep timer", [0.001, 1000.0])
    .or_off()
    .live()
    .slider(0.2, 20.0, 0.2)
    .help("A sleep can end only on a multiple of this.");
pub(crate) static CLOCK: Key<Option<Span>> = Key::time("clock", "Clock step", [0.001, 1000.0])
    .or_off()
    .slider(1.0, 100.0, 1.0)
    .help("The loop reads the time rounded down to a multiple of this, so elapsed time can be 0.");
pub(crate) static NOISE: Key<Span> = Key::time("noise", "Clock noise", [0.0, 100.0])
    .usually(0.0)
    .slider(0.0, 8.0, 0.5)
    .help("Each time that the loop reads is off by a random amount, up to this. The frames themselves are not delayed.");
pub(crate) static INPUT: Key<InputMode> = Key::choice("input", "Input", "flag")
    .live()
    .help("A flag lasts one frame. A latch keeps a press until an update takes it.");
pub(crate) static INPUT_DELAY: Key<Span> = Key::time("input-delay", "Input delay", [0.0, 1000.0])
    .usually(0.0)
    .slider(0.0, 300.0, 5.0)
    .help("How long a press takes to reach the game, as from a wireless controller.");
pub(crate) static RENDER_THREAD: Key<bool> = Key::switch("render-thread", "Render thread")
    .help("Draws each frame on a second thread while the next is updated.");
pub(crate) static SCRIPTS: Key<u32> = Key::count("scripts", "Scripts", [0.0, 1_000_000.0])
    .usually(0.0)
    .live()
    .slider(0.0, 50_000.0, 1000.0)
    .help("Callbacks that the engine calls once a frame, empty or not.");
pub(crate) static CALL_COST: Key<Span> =
    Key::time("call-cost", "Cost a call (assumed)", [0.0, 10.0])
        .usually(0.0005)
        .live()
        .slider(0.0001, 0.002, 0.0001)
        .help("What calling one empty callback costs. An assumption: measure your own target.");

/// What the keys say. What follows from the loop is left to the caller.
pub(crate) fn lane_config(settings: &Settings, scene: Rc<dyn Scene>) -> LaneConfig {
    LaneConfig {
        program: 0,
        replays_calls: false,
        since: Instant::START,
        cap: None,
        aim: Span::ZERO,
        fps: settings.get(&FPS),
        tick: settings.get(&TICK),
        clamp: settings.get(&CLAMP),
        max_steps: settings.get(&MAX_STEPS),
        substeps: settings.get(&SUBSTEPS),
        interpolates: false,
        time_scale: settings.get(&TIME_SCALE),
        update_cost: settings.get(&UPDATE),
        render_cost: settings.get(&RENDER),
        callbacks_cost: settings.get(&CALL_COST) * i64::from(settings.get(&SCRIPTS)),
        cpu_percent: settings.get(&CPU),
        jitter_percent: settings.get(&JITTER),
        seed: settings.get(&SEED),
        refresh: settings.get(&REFRESH),
        vsync: settings.get(&VSYNC),
        gpu: None,
        render_thread: settings.get(&RENDER_THREAD),
        timer: settings.get(&TIMER),
        clock: settings.get(&CLOCK),
        noise: settings.get(&NOISE),
        input: settings.get(&INPUT),
        input_delay: settings.get(&INPUT_DELAY),
        scene,
    }
}
