//! What the three other displays, taken together, say of one series' speed.

use super::pace::Pace;
use super::recording::{Kind, Recording};
use super::reference::{WATCHED, Witness};
use super::trial::{CONTROLS_MS, OTHER_DISPLAYS};
use crate::judge::measures::{is_near, median};
use crate::judge::thresholds::too_slow::GAME_FAULT_SHARE;
use std::ops::Range;

/// Places in [`OTHER_DISPLAYS`].
pub(super) const FAST: usize = 0;
pub(super) const FASTEST: usize = 1;
pub(super) const SLOW: usize = 2;

/// A witness, and how it did on each of the other displays.
pub(super) struct Part<'a> {
    pub witness: &'a Witness<'a>,
    pub paces: [Pace; 3],
    /// How far it went just after the controls were pressed, against the reference.
    pub reaches: [Option<f64>; 3],
}

const JUMP: Range<f64> = CONTROLS_MS..CONTROLS_MS + 600.0;
/// On a logarithmic scale, what goes by frame is 1.58 times as far off at 240 Hz as at 144. The error of a step is 1.29 times.
const FURTHER_OFF: f64 = 1.4;

impl<'a> Part<'a> {
    pub(super) fn of(witness: &'a Witness<'a>, runs: [&Recording; 3]) -> Part<'a> {
        let others = runs.map(|run| run.find(&witness.series.id));
        let pace =
            |at: usize| others[at].map_or(Pace::Unknown, |it| witness.pace(it, OTHER_DISPLAYS[at]));
        let usual = witness.series.reach(&JUMP);
        let is_far = usual > witness.series.grain() * 20.0;
        Part {
            witness,
            paces: [FAST, FASTEST, SLOW].map(pace),
            reaches: others.map(|other| Some(other?.reach(&JUMP) / usual).filter(|_| is_far)),
        }
    }

    /// Among hundreds of things that may be mistaken for each other, two fits can be chance. So none may disagree.
    pub(super) fn is_by_frame(&self) -> bool {
        let count = (0..3).filter(|&at| self.paces[at].is_by_frame(OTHER_DISPLAYS[at])).count();
        let unknown = self.paces.iter().filter(|pace| **pace == Pace::Unknown).count();
        count >= 2 && (self.witness.is_full() || count + unknown == 3)
    }

    pub(super) fn strays(&self, at: usize) -> bool {
        self.witness.is_full() && !matches!(self.paces[at], Pace::OnTime(_) | Pace::Unknown)
    }

    fn is_off_twice(&self) -> bool {
        self.witness.is_full()
            && self.paces.iter().filter(|pace| matches!(pace, Pace::Off(_))).count() >= 2
    }

    /// It takes another path, and the more so the faster the display. Gravity that goes by frame does that.
    pub(super) fn is_bent(&self) -> bool {
        let [Some(fast), Some(fastest), Some(slow)] = self.reaches else { return false };
        let in_order = |a: f64, b: f64, c: f64| a < 1.0 / 1.03 && b > 1.2 && c > b * 1.03;
        self.witness.is_steered
            && self.witness.series.kind == Kind::Position
            && self.is_unexplained()
            && (in_order(slow, fast, fastest) || in_order(1.0 / slow, 1.0 / fast, 1.0 / fastest))
    }

    /// It fits another speed sharply on this display, whatever it does on the others. Of the player, a near one counts.
    pub(super) fn is_suspect(&self, at: usize) -> bool {
        self.witness.is_full()
            && match self.paces[at] {
                Pace::Off(_) => self.lasts(),
                Pace::Near(_) => self.witness.is_player(),
                _ => false,
            }
    }

    /// The further a display is from 60 Hz, the further it is off, as chance seldom has it.
    pub(super) fn follows_display(&self) -> bool {
        let [Pace::Off(fast), Pace::Off(fastest)] = [FAST, FASTEST].map(|at| self.paces[at]) else {
            return false;
        };
        let against_fast = |speed: f64| libm::log(speed) / libm::log(fast);
        against_fast(fastest) > FURTHER_OFF
            && matches!(self.paces[SLOW], Pace::Off(slow) | Pace::Near(slow) if against_fast(slow) < 0.0)
    }

    pub(super) fn is_on_pixels(&self) -> bool {
        self.witness.series.steps(&WATCHED).iter().all(|step| step.ms.fract() == 0.0)
    }

    pub(super) fn lasts(&self) -> bool {
        self.witness.series.life().end >= WATCHED.end
    }

    /// Longer steps at 30 Hz bend any curve a little, so that display alone proves nothing.
    pub(super) fn is_unexplained(&self) -> bool {
        self.strays(FAST) && self.strays(FASTEST)
    }
}

/// One fit can be chance. It takes two displays, or most of the game on one, and in chaos more than that.
pub(super) fn surely_off(
    parts: &[Part],
    at: usize,
    is_random: bool,
    is_chaotic: bool,
) -> Vec<usize> {
    let speed =
        |part: &Part| part.paces[at].speed().filter(|_| matches!(part.paces[at], Pace::Off(_)));
    let full =
        || parts.iter().filter(|part| part.witness.is_full() && part.paces[at] != Pace::Unknown);
    let speeds: Vec<f64> = full().filter_map(speed).collect();
    let (is_most, usual) = (speeds.len() * 2 > full().count(), median(&speeds));
    let is_like_most =
        |part: &Part| speed(part).is_some_and(|it| is_near(it, usual, GAME_FAULT_SHARE));
    // With random numbers in each frame, a thing may have been given another speed.
    let is_sure = |part: &Part| {
        part.is_by_frame() && part.paces[at].is_by_frame(OTHER_DISPLAYS[at])
            || part.witness.is_full() && is_most && (!is_chaotic || is_like_most(part))
            || part.is_off_twice() && !is_random && (!is_chaotic || part.follows_display())
    };
    (0..parts.len())
        .filter(|&place| speed(&parts[place]).is_some() && is_sure(&parts[place]))
        .collect()
}
