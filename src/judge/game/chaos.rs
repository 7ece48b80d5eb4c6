//! Things that push each other about go their own ways on another display, and some of those ways look like speeds.

use super::pace::Pace;
use super::part::Part;
use crate::judge::measures::is_near;
use crate::judge::thresholds::too_slow::GAME_SHARE;

/// One mistake sends all that it touches astray in a few ways. Chaos has this many.
const CHAOTIC_WAYS: usize = 6;

/// Whether things that no key steers go astray in many ways.
pub(super) fn is_chaotic(parts: &[Part]) -> bool {
    let is_erratic = |part: &&Part| {
        (0..3).any(|at| part.strays(at))
            && !(part.witness.is_steered || part.is_on_pixels() || part.follows_display())
    };
    let mut ways: Vec<[Pace; 3]> = Vec::new();
    for Part { paces, .. } in parts.iter().filter(is_erratic) {
        if !ways.iter().any(|way| (0..3).all(|at| are_alike(way[at], paces[at]))) {
            ways.push(*paces);
        }
    }
    ways.len() >= CHAOTIC_WAYS
}

fn are_alike(a: Pace, b: Pace) -> bool {
    a.speed().zip(b.speed()).map_or(a == b, |(a, b)| a == b || is_near(a, b, GAME_SHARE))
}
