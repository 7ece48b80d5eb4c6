//! Every scenario key. The parser, the controls and the reference page all read this table.

use super::quantity::{Quantity, Unit, Unit::*};
use crate::lists::Lists;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Number(Quantity),
    Choice(&'static [&'static str]),
    Loop,
    Scene,
    Hitches,
    Loads,
    Frames,
    Actions,
}

pub(crate) struct Spec {
    pub name: &'static str,
    pub label: &'static str,
    pub group: &'static str,
    pub kind: Kind,
    pub default: &'static str,
    pub help: &'static str,
    /// One value for all lanes.
    pub shared: bool,
    /// Can change in mid-run; any other key starts the run again.
    pub live: bool,
    pub may_be_off: bool,
    /// The useful stretch of a slider: minimum, maximum and step.
    pub slider: Option<[f32; 3]>,
}

const fn key(
    name: &'static str,
    label: &'static str,
    kind: Kind,
    default: &'static str,
    help: &'static str,
) -> Spec {
    let help = if cfg!(feature = "tools") { help } else { "" };
    Spec {
        name,
        label,
        group: "",
        kind,
        default,
        help,
        shared: false,
        live: false,
        may_be_off: false,
        slider: None,
    }
}

impl Spec {
    const fn shared(self) -> Spec {
        Spec { shared: true, ..self }
    }

    const fn live(self) -> Spec {
        Spec { live: true, ..self }
    }

    const fn or_off(self) -> Spec {
        Spec { may_be_off: true, ..self }
    }

    const fn slider(self, min: f32, max: f32, step: f32) -> Spec {
        Spec { slider: Some([min, max, step]), ..self }
    }
}

const fn number(unit: Unit, min: f64, max: f64) -> Kind {
    Kind::Number(Quantity::new(unit, min, max))
}

pub(super) const HOUR_MS: f64 = 3_600_000.0;
const RATE: Kind = number(Rate, 1.0, 1000.0);
const COST: Kind = number(Cost, 0.0, 10_000.0);
const SWITCH: Kind = Kind::Choice(&["off", "on"]);

macro_rules! keys {
    ($($group:literal { $($variant:ident = $spec:expr;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Key { $($($variant),*),* }

        impl Key {
            pub(crate) const ALL: &[Key] = &[$($(Key::$variant),*),*];
        }

        static SPECS: &[Spec] = &[$($(Spec { group: $group, ..$spec }),*),*];
    };
}

impl Key {
    pub(crate) fn spec(self) -> &'static Spec {
        &SPECS[self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        self.spec().name
    }

    pub(crate) fn names() -> Vec<&'static str> {
        SPECS.iter().map(|spec| spec.name).listed()
    }
}

keys! {
    "Run" {
        Scene = key("scene", "Scene", Kind::Scene, "race", "The game that every lane plays.").shared();
        Duration = key("duration", "Duration", number(Time, 1.0, HOUR_MS), "off", "How long the run lasts. Off is endless on a page, and 10 s elsewhere.").shared().or_off();
        Seed = key("seed", "Seed", number(Count, 0.0, 4_294_967_295.0), "1", "Picks the luck behind jitter and crowds.").shared();
    }
    "Loop" {
        Loop = key("loop", "Loop", Kind::Loop, "catch-up", "The game loop.");
        Fps = key("fps", "Frame rate cap", RATE, "60Hz", "The frame rate aimed at. One over it is the frame budget; off makes the budget one refresh.").live().or_off().slider(5.0, 150.0, 1.0);
        Tick = key("tick", "Tick rate", RATE, "60Hz", "Fixed updates a second. One over it is the step.").live().slider(5.0, 150.0, 1.0);
        Clamp = key("clamp", "Clamp", number(Time, 0.001, HOUR_MS), "off", "The most elapsed time that one frame accepts. The rest is thrown away.").live().or_off().slider(20.0, 1000.0, 10.0);
        MaxSteps = key("max-steps", "Step limit", number(Count, 1.0, 100_000.0), "off", "The most updates in one frame. Whole steps beyond it are thrown away.").live().or_off().slider(1.0, 30.0, 1.0);
        Substeps = key("substeps", "Substeps", number(Count, 1.0, 1000.0), "4", "Updates in each frame of the substep loop.").live().slider(1.0, 12.0, 1.0);
        TimeScale = key("time-scale", "Time scale", number(Factor, 0.0, 10.0), "1x", "Game seconds for each real second, in Unity, Godot and Bevy.").live().slider(0.0, 3.0, 0.1);
    }
    "Machine" {
        Update = key("update", "Update cost", COST, "2ms", "What one update costs.").live().slider(0.5, 30.0, 0.5);
        Render = key("render", "Render cost", COST, "9ms", "What drawing one frame costs.").live().slider(1.0, 60.0, 0.5);
        Cpu = key("cpu", "CPU speed", number(Percent, 1.0, 10_000.0), "100%", "Every cost is divided by this.").live().slider(10.0, 300.0, 5.0);
        Jitter = key("jitter", "Jitter", number(Percent, 0.0, 100.0), "0%", "Each cost varies at random by up to this much, either way.").live().slider(0.0, 100.0, 5.0);
    }
    "Display" {
        Refresh = key("refresh", "Refresh rate", RATE, "60Hz", "How often the display shows a picture.").slider(24.0, 240.0, 1.0);
        Vsync = key("vsync", "Vsync", Kind::Choice(&["off", "on", "2", "3", "4"]), "off", "Whether a frame waits for a refresh. A number holds each frame for that many refreshes.").live();
    }
    "Workload" {
        Hitch = key("hitch", "Hitches", Kind::Hitches, "off", "Stalls, each a length and a start: 150ms@900ms,1s@4s.").shared().or_off();
        Load = key("load", "Load", Kind::Loads, "off", "Stretches in which costs are multiplied: 4x@5s..10s.").shared().or_off();
        Frames = key("frames", "Recorded frames", Kind::Frames, "off", "Frame times to replay in place of costs, hitches and vsync: 16.7,16.7,80.").shared().or_off();
        PressEvery = key("press-every", "Press every", number(Time, 20.0, HOUR_MS), "off", "Scripted key presses. They stop at the first press among the actions.").shared().or_off().slider(100.0, 1000.0, 25.0);
        Actions = key("actions", "Actions", Kind::Actions, "off", "What the player does, and when: press@1s,disable-b@2s.").shared().or_off();
    }
    "System" {
        Timer = key("timer", "Sleep timer", number(Time, 0.001, 1000.0), "off", "A sleep can end only on a multiple of this.").live().or_off().slider(0.2, 20.0, 0.2);
        Clock = key("clock", "Clock step", number(Time, 0.001, 1000.0), "off", "The loop reads the time rounded down to a multiple of this, so elapsed time can be 0.").or_off().slider(1.0, 100.0, 1.0);
        Input = key("input", "Input", Kind::Choice(&["flag", "latch"]), "flag", "A flag lasts one frame. A latch keeps a press until an update takes it.").live();
        RenderThread = key("render-thread", "Render thread", SWITCH, "off", "Draws each frame on a second thread while the next is updated.");
        Scripts = key("scripts", "Scripts", number(Count, 0.0, 1_000_000.0), "0", "Callbacks that the engine calls once a frame, empty or not.").live().slider(0.0, 50_000.0, 1000.0);
        CallCost = key("call-cost", "Cost a call (assumed)", number(Time, 0.0, 10.0), "0.5us", "What calling one empty callback costs. An assumption: measure your own target.").live().slider(0.0001, 0.002, 0.0001);
    }
    "Scene" {
        Speed = key("speed", "Speed", number(Speed, 0.001, 100_000.0), "480px/s", "How fast the ball moves.").slider(10.0, 2000.0, 10.0);
        Ball = key("ball", "Ball size", number(Length, 0.0, 1000.0), "12px", "The ball's diameter.").slider(2.0, 40.0, 1.0);
        Wall = key("wall", "Wall thickness", number(Length, 0.0, 10_000.0), "8px", "How thick the wall is.").slider(1.0, 100.0, 1.0);
        WallAt = key("wall-at", "Wall distance", number(Length, 1.0, 1_000_000.0), "480px", "Where the wall's near face stands.").slider(100.0, 1000.0, 10.0);
        Collision = key("collision", "Collision test", Kind::Choice(&["overlap", "swept"]), "overlap", "Overlap tests where a step ends. Swept tests the whole path.").live();
        Jump = key("jump", "Jump speed", number(Speed, 1.0, 100_000.0), "900px/s", "The speed at take-off.").slider(300.0, 1500.0, 50.0);
        Gravity = key("gravity", "Gravity", number(Acceleration, 1.0, 1_000_000.0), "1500px/s2", "The pull towards the ground.").slider(500.0, 5000.0, 100.0);
        Integrator = key("integrator", "Integrator", Kind::Choice(&["euler", "semi-implicit", "verlet"]), "semi-implicit", "How one step moves the jumper.");
        Camera = key("camera", "Camera clock", Kind::Choice(&["update", "frame"]), "update", "The clock that the camera runs on. Its target moves each update.");
        Easing = key("easing", "Easing", Kind::Choice(&["linear", "exp"]), "linear", "The share of the gap that the camera closes: 20*dt, or 1-exp(-20*dt).");
        Game = key("game", "Game", Kind::Choice(&["racing", "online"]), "racing", "An online world must also keep up with its server's clock.");
        Patience = key("patience", "Patience (assumed)", number(Time, 1.0, 10_000.0), "70ms", "The longest delay that this game's players accept. An assumption.").live().slider(20.0, 400.0, 10.0);
        Players = key("players", "Players", number(Count, 0.0, 500.0), "40", "Other players in the world.").slider(0.0, 300.0, 5.0);
        PlayerCost = key("player-cost", "Cost a player", number(Time, 0.0, 100.0), "0.05ms", "What each loaded player adds to every update.").live().slider(0.01, 0.5, 0.01);
        Arrive = key("arrive", "Players arrive at", number(Time, 0.0, HOUR_MS), "500ms", "When the other players join.");
        LoadCost = key("load-cost", "Cost to load one", number(Time, 0.0, 1000.0), "4ms", "What loading one player costs.").live().slider(0.0, 20.0, 0.5);
        LoadBudget = key("load-budget", "Loading budget", number(Time, 0.0, 10_000.0), "off", "The most that a frame spends on loading. It always loads at least one player.").live().or_off().slider(4.0, 80.0, 2.0);
        Radius = key("radius", "Area of interest", number(Length, 0.0, 1000.0), "off", "Only players this close are loaded. The world is 600 by 400 px.").live().or_off().slider(20.0, 360.0, 5.0);
        Setup = key("setup", "A uses B in", Kind::Choice(&["awake", "start"]), "start", "The callback in which script A first uses what script B sets up in Awake.");
    }
}
