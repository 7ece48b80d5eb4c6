//! What goes on once the keys are let go. Friction that goes by frame shows only then, and so does a way back.

use super::pace::{Pace, around};
use super::recording::{Kind, Recording};
use super::reference::{Reference, Witness};
use super::trial::{Change, Needs, REFERENCE_HZ, RELEASED};
use super::verdict::Verdict;
use super::warp::Warp;
use crate::judge::measures::median;
use crate::number::rounded;
use crate::words::say;

const DISPLAYS: [f64; 2] = [144.0, 240.0];
/// Longer steps make a slide that goes by time a little longer or shorter, but not by this much.
const DIFFERENT: f64 = 1.3;
/// It takes in one frame at 60 Hz.
const LATE_MS: f64 = 20.0;

/// The other displays are tried only if something goes on moving at 60 Hz.
pub(super) fn fault_on_release<'a>(reference: &'a Reference<'a>) -> Needs<Option<Verdict>> {
    let is_held = |it: &&Witness| {
        it.is_player() || it.is_steered && it.series.kind == Kind::Look && it.series.is_rooted()
    };
    let mut parts: Vec<&Witness> = reference.witnesses.iter().filter(is_held).collect();
    if parts.is_empty() {
        return Ok(None);
    }
    let usual = reference.run(Change::Released(REFERENCE_HZ))?;
    // What the release does not change has been measured already.
    parts.retain(|witness| {
        usual.find(&witness.series.id).is_some_and(|series| {
            series.steps(&RELEASED).len() > 4
                && series.reach(&RELEASED) > witness.series.grain() * 4.0
                && !series.agrees_with(witness.series, &RELEASED)
        })
    });
    let fault = match wrong_slide(reference, usual, parts.clone())? {
        None => wrong_speed(reference, usual, parts)?,
        slide => slide,
    };
    let times = RELEASED.start - 300.0..RELEASED.end;
    Ok(fault.map(|verdict| verdict.shown_by(Change::Released(DISPLAYS[0]), times)))
}

fn slide(witness: &Witness, run: &Recording) -> Option<f64> {
    let series =
        run.find(&witness.series.id).filter(|series| series.life().end >= RELEASED.end - 50.0)?;
    Some(series.reach(&RELEASED))
}

fn wrong_slide<'a>(
    reference: &Reference,
    usual: &Recording,
    mut players: Vec<&'a Witness<'a>>,
) -> Needs<Option<Verdict>> {
    players.retain(|witness| {
        let differs = |slid: f64| (slid - witness.series.reach(&RELEASED)).abs() > slid * 0.1;
        witness.is_player() && slide(witness, usual).is_some_and(differs)
    });
    let mut ratios = Vec::new();
    for hz in DISPLAYS {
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
    }))
}

/// What goes back to where it rests, as a hook or a gauge does, goes as far on every display.
fn wrong_speed<'a>(
    reference: &Reference,
    usual: &Recording,
    mut parts: Vec<&'a Witness<'a>>,
) -> Needs<Option<Verdict>> {
    for hz in DISPLAYS {
        if parts.is_empty() {
            return Ok(None);
        }
        let run = reference.run(Change::Released(hz))?;
        // By frame, it would soon outrun what was seen at 60 Hz.
        let by_frame = hz / REFERENCE_HZ;
        let times = RELEASED.start..RELEASED.start + (RELEASED.end - RELEASED.start) / by_frame;
        parts.retain(|Witness { series, .. }| {
            let anchors = |speed| around(RELEASED.start..RELEASED.start, speed);
            let pair = usual.find(&series.id).zip(run.find(&series.id));
            let warp = pair.and_then(|(usual, own)| Warp::new(usual, own, &times, anchors));
            Pace::of(warp, by_frame, false).is_by_frame(hz)
        });
    }
    Ok((!parts.is_empty()).then(|| {
        Verdict::failed(say!(
            "On a 144 Hz monitor, when the keys are let go, part of your game runs about {0} times too fast.",
            rounded(DISPLAYS[0] / REFERENCE_HZ, 1)
        ))
        .adding(say!(
            "Something goes back by the same amount or the same share in each frame. Multiply an amount by the seconds since the last frame, and in place of v *= 0.9, write v *= 0.9 ** (60 * seconds)."
        ))
        .about(parts)
    }))
}
