//! Keys that several scenes share.

use crate::keys::{Key, Unit, choices};
use crate::time::Span;

pub(super) static SPEED: Key<f64> = Key::amount("speed", "Speed", Unit::Speed, [0.001, 100_000.0])
    .usually(480.0)
    .slider(10.0, 2000.0, 10.0)
    .help("How fast the ball moves.");
pub(super) static PLAYERS: Key<u32> = Key::count("players", "Players", [0.0, 500.0])
    .usually(40.0)
    .slider(0.0, 300.0, 5.0)
    .help("Other players in the world.");
pub(super) static PLAYER_COST: Key<Span> = Key::time("player-cost", "Cost a player", [0.0, 100.0])
    .usually(0.05)
    .live()
    .slider(0.01, 0.5, 0.01)
    .help("What each loaded player adds to every update.");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Collision {
    Overlap,
    Swept,
}

choices!(Collision { "overlap" => Collision::Overlap, "swept" => Collision::Swept });

pub(super) static COLLISION: Key<Collision> = Key::choice("collision", "Collision test", "overlap")
    .live()
    .help("Overlap tests where a step ends. Swept tests the whole path.");
