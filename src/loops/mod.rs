//! One game loop a file. The page shows each file's `run` function, cut out at build time.

mod kind;
mod listing;
mod prelude;

pub(crate) mod capped;
pub(crate) mod catch_up;
pub(crate) mod extrapolate;
pub(crate) mod frame;
pub(crate) mod interpolate;
pub(crate) mod inverted_sleep;
pub(crate) mod raf_cap;
pub(crate) mod raf_deadline;
pub(crate) mod semi_fixed;
pub(crate) mod smooth;
pub(crate) mod snap;
pub(crate) mod substep;
pub(crate) mod variable;

pub(crate) mod engines {
    pub(crate) mod bevy;
    pub(crate) mod godot;
    pub(crate) mod mainloop;
    pub(crate) mod matter;
    pub(crate) mod monogame;
    pub(crate) mod phaser;
    pub(crate) mod pixi;
    pub(crate) mod unity;
}

pub(crate) use kind::{Evidence, Floor, Form, Local, LoopKind, Pace};
