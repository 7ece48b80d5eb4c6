//! Things that push each other about go their own ways on another display, and some of those ways look like speeds.

use super::pace::Pace;
use super::part::{FAST, FASTEST, Part, SLOW};
use crate::judge::measures::is_near;
use crate::judge::thresholds::too_slow::GAME_SHARE;

/// One mistake sends all that it touches astray in a few ways. Chaos has this many.
const CHAOTIC_WAYS: usize = 6;
/// On a logarithmic scale, what goes by frame is 1.58 times as far off at 240 Hz as at 144. The error of a step is 1.29 times.
const FURTHER_OFF: f64 = 1.4;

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

impl Part<'_> {
    /// The further a display is from 60 Hz, the further it is off, as chance seldom has it.
    pub(super) fn follows_display(&self) -> bool {
        let [Pace::Off(fast), Pace::Off(fastest)] = [FAST, FASTEST].map(|at| self.paces[at]) else {
            return false;
        };
        let against_fast = |speed: f64| libm::log(speed) / libm::log(fast);
        against_fast(fastest) > FURTHER_OFF
            && matches!(self.paces[SLOW], Pace::Off(slow) | Pace::Near(slow) if against_fast(slow) < 0.0)
    }
}
