//! What the scenes that are played with one button say of its presses.

use crate::judge::{Judgement, Verdict};
use crate::sim::PressCounts;
use crate::words::say;

pub(super) fn stats(PressCounts { caught, lost, .. }: PressCounts) -> String {
    say!("caught {0} of {1}", caught, caught + lost)
}

pub(super) fn lost_presses(judged: &Judgement) -> Option<Verdict> {
    let presses = judged.recent.presses;
    (presses.lost > 0).then(|| Verdict::bad(say!("Loses presses"), stats(presses)).of("lost-press"))
}
