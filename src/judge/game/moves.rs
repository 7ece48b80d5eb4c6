//! The speed of the moves that the reference did not make. Each direction is often a line of its own in a game's code.

use super::reference::{Reference, Response};
use super::speed::{Ratios, Speeds};
use super::trial::{Controls, Needs};
use super::verdict::Verdict;
use crate::words::say;

/// What keeps `speed` from passing in those moves, with the speeds there.
///
/// They lead wherever they happen to, so only a fault counts, or a player whose path changes with the display.
pub(super) fn other_moves(reference: &Reference) -> Needs<Option<(Verdict, Ratios)>> {
    let mut answered = Vec::new();
    for controls in [Controls::Reverse, Controls::Other] {
        if reference.response != Response::NotNeeded
            && controls != reference.trial.approach.controls
        {
            answered.extend(reference.with_controls(controls)?.map(|it| (controls, it)));
        }
    }
    // Fitting takes time, so it waits until no more trials are needed.
    for (_, reference) in &answered {
        Speeds::runs(reference)?;
    }
    let mut found = Vec::new();
    for (controls, reference) in &answered {
        let speeds = Speeds::of(reference)?;
        let Some(verdict) = speeds.fault(false).or_else(|| speeds.straying_player()) else {
            continue;
        };
        let input = match controls {
            Controls::Reverse => say!("That was with ArrowLeft, ArrowDown, A, S and X held."),
            _ => say!("That was after a click, with the mouse button, ArrowUp, W and Z held."),
        };
        found.push((
            Verdict { controls: Some(*controls), ..verdict.adding(input) },
            speeds.ratios(),
        ));
    }
    Ok(found.into_iter().min_by_key(|(verdict, _)| verdict.holds.is_none()))
}
