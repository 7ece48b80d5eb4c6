//! How far things slide once the keys are let go. Friction that goes by frame shows only then.

use super::recording::Recording;
use super::reference::{Reference, Witness};
use super::trial::{Change, Needs, REFERENCE_HZ, RELEASED};
use super::verdict::Verdict;
use crate::judge::measures::median;
use crate::number::rounded;
use crate::words::say;

/// Longer steps make a slide that goes by time a little longer or shorter, but not by this much.
const DIFFERENT: f64 = 1.3;
/// It takes in one frame at 60 Hz.
const LATE_MS: f64 = 20.0;

fn slide(witness: &Witness, run: &Recording) -> Option<f64> {
    let series =
        run.find(&witness.series.id).filter(|series| series.life().end >= RELEASED.end - 50.0)?;
    Some(series.reach(&RELEASED))
}

/// The other displays are tried only if something slides at 60 Hz.
pub(super) fn wrong_slide<'a>(reference: &'a Reference<'a>) -> Needs<Option<Verdict>> {
    let mut players: Vec<&Witness> =
        reference.witnesses.iter().filter(|it| it.is_player()).collect();
    if players.is_empty() {
        return Ok(None);
    }
    let usual = reference.run(Change::Released(REFERENCE_HZ))?;
    // What the release does not change has been measured already.
    players.retain(|witness| {
        let glides =
            usual.find(&witness.series.id).is_some_and(|series| series.steps(&RELEASED).len() > 4);
        let slid =
            slide(witness, usual).filter(|slid| glides && *slid > witness.series.grain() * 4.0);
        slid.is_some_and(|slid| (slid - witness.series.reach(&RELEASED)).abs() > slid * 0.1)
    });
    let mut ratios = Vec::new();
    for hz in [144.0, 240.0] {
        if players.is_empty() {
            return Ok(None);
        }
        let run = reference.run(Change::Released(hz))?;
        let ratio = |witness: &Witness| {
            slide(witness, run).zip(slide(witness, usual)).map_or(1.0, |(own, usual)| own / usual)
        };
        players.retain(|witness| {
            // An engine may answer a key a frame late, and a frame is longer at 60 Hz.
            let late = witness.series.travel(&(RELEASED.start - LATE_MS..RELEASED.start));
            let difference =
                slide(witness, usual).unwrap_or_default() * (ratio(witness) - 1.0).abs();
            !(1.0 / DIFFERENT..DIFFERENT).contains(&ratio(witness)) && difference > late * 1.2
        });
        ratios.push(median(&players.iter().map(|witness| ratio(witness)).collect::<Vec<_>>()));
    }
    // The faster display must be further off, in the same direction.
    let is_wrong = !players.is_empty() && (ratios[0] - 1.0) * (ratios[1] - ratios[0]) > 0.0;
    Ok(is_wrong.then(|| {
        Verdict::failed(say!(
            "On a 144 Hz monitor, when the keys are let go, part of your game slides {0} times as far.",
            rounded(ratios[0], 2)
        ))
        .adding(say!(
            "Look for friction or easing that is applied once a frame. In place of v *= 0.9, write v *= 0.9 ** (60 * seconds), or update at a fixed rate."
        ))
        .about(players)
        .shown_by(Change::Released(144.0), RELEASED.start - 300.0..RELEASED.end)
    }))
}
