//! What the scenes that are played with one button say of its presses.

use crate::metrics::{Judgement, Verdict};
use crate::sim::PressCounts;
use crate::words::say;

pub(super) fn tally(PressCounts { caught, lost, .. }: PressCounts) -> String {
    say!("caught {0} of {1}", caught, caught + lost)
}

pub(super) fn lost_presses(judged: &Judgement) -> Option<Verdict> {
    let presses = judged.recent.presses;
    (presses.lost > 0).then(|| Verdict::bad(say!("Loses presses"), tally(presses)).of("lost-press"))
}
