//! How far the game has moved on when it is first seen after an obstacle.

use super::recording::{Kind, Recording, Series};
use super::reference::{Reference, Witness};
use super::speed::Speeds;
use super::trial::{OBSTACLE_MS, Obstacle, REFERENCE_END_MS};
use crate::judge::measures::{is_near, median};
use std::ops::Range;

/// A game that was paused is first seen to move within this long.
const WAKING_MS: f64 = 300.0;
/// Two frames.
const TIMING_MS: f64 = 35.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Leap {
    /// It moved on by this much, which is within the limit.
    Held(f64),
    Leapt(f64),
    /// It is somewhere that the reference never was.
    Strayed,
}

/// What the whole game did.
pub(super) enum Outcome<'a> {
    /// With the most that it moved on by.
    Held(f64),
    Leapt(f64, Vec<&'a Witness<'a>>),
    /// Some things held back, and these did not.
    Mixed(Vec<&'a Witness<'a>>),
    /// It went on in plain sight, while another window had the focus.
    WentOn,
    Unknown,
}

/// The first moment of `times` at which the series has this value.
fn first_at(series: &Series, value: f64, times: Range<f64>) -> Option<f64> {
    let samples = series.during(&times);
    let pairs = samples.first().map(|first| [first, first]).into_iter();
    pairs.chain(samples.windows(2).map(|pair| [&pair[0], &pair[1]])).find_map(|[from, to]| {
        let is_between = series.glides(from, to) && (value - from.ms) * (to.ms - value) > 0.0;
        let passes =
            is_between.then(|| from.at + (to.at - from.at) * (value - from.ms) / (to.ms - from.ms));
        passes.or(((to.ms - value).abs() <= series.grain() / 10.0).then_some(to.at))
    })
}

fn leap(reference: &Series, other: &Series, obstacle: Obstacle, limit_ms: f64) -> Option<Leap> {
    let away = obstacle.times();
    if other.life().end <= away.end {
        return None;
    }
    let first_move = other.steps(&(away.end..away.end + WAKING_MS)).first().map(|step| step.at);
    let seen_ms = first_move.unwrap_or(away.end + 1.0);
    let (before, after) = (other.shown_at(away.start)?, other.shown_at(seen_ms)?);
    let from_ms = away.start - 5.0 + (seen_ms - away.end).floor();
    let moved_ms = first_at(reference, after, away.start - TIMING_MS..seen_ms + TIMING_MS)
        .map(|at| at - from_ms);
    let is_level = first_at(reference, after, seen_ms - TIMING_MS..seen_ms + TIMING_MS).is_some();
    let speed = (before - other.shown_at(away.start - 50.0)?) / 50.0;
    // One long step goes straight on, through whatever the reference bounced off.
    let went_straight = speed != 0.0 && is_near((after - before) / speed, obstacle.lasts_ms(), 0.1);
    // Something else that is taken for it would not go on at its speed.
    let next = (other.shown_at(seen_ms + 100.0)? - after).abs();
    let goes_on_at = |speed: f64| {
        next == 0.0 || (next - speed.abs() * 100.0).abs() <= next * 0.25 + other.grain()
    };
    let goes_on_from = |ms: f64| {
        let (from, to) = (reference.value_at(ms), reference.value_at(ms + 100.0));
        from.zip(to).is_some_and(|(from, to)| {
            goes_on_at((to - from) / 100.0) || goes_on_at((to - from) / 50.0)
        })
    };
    // One step, such as a timer may have made meanwhile, is no leap.
    let has_travelled = reference.steps(&away).len() >= 3;
    let is_found =
        |ms: f64| reference.turns(&(away.start..from_ms + ms)) == 0 && goes_on_from(from_ms + ms);
    Some(match moved_ms {
        Some(ms) if ms <= limit_ms => (!is_level).then_some(Leap::Held(ms.max(0.0)))?,
        _ if !has_travelled => return None,
        _ if is_level && goes_on_from(seen_ms) => Leap::Leapt(obstacle.lasts_ms()),
        Some(ms) if is_found(ms) => Leap::Leapt(ms),
        _ if went_straight && goes_on_at(speed) => Leap::Leapt(obstacle.lasts_ms()),
        _ => Leap::Strayed,
    })
}

/// What sways to and fro is often drawn from the clock itself, which does no harm.
fn sways(witness: &Witness) -> bool {
    witness.series.turns(&(0.0..REFERENCE_END_MS)) >= 2
}

pub(super) fn outcome<'a>(
    reference: &'a Reference<'a>,
    speeds: &Speeds,
    run: &Recording,
    obstacle: Obstacle,
    limit_ms: f64,
) -> Outcome<'a> {
    let times = OBSTACLE_MS - 100.0..obstacle.times().end;
    let witnesses = reference.witnesses.iter().filter(|witness| {
        let series = witness.series;
        series.kind == Kind::Position
            && series.life().start < times.start + 50.0
            && series.moves_during(&times)
    });
    let pairs = witnesses.filter_map(|witness| Some((witness, run.find(&witness.series.id)?)));
    let (going, stopped): (Vec<_>, Vec<_>) = pairs.partition(|(_, other)| {
        obstacle == Obstacle::LostFocus && other.goes_on_during(&obstacle.times())
    });
    let leaps: Vec<(&Witness, Leap)> = stopped
        .iter()
        .filter_map(|&(it, other)| Some((it, leap(it.series, other, obstacle, limit_ms)?)))
        .collect();
    let having = |size: fn(Leap) -> Option<f64>| -> (Vec<&Witness>, Vec<f64>) {
        leaps.iter().filter_map(|&(witness, leap)| Some((witness, size(leap)?))).unzip()
    };
    let (leapt, leapt_ms) = having(|leap| if let Leap::Leapt(ms) = leap { Some(ms) } else { None });
    let (held, held_ms) = having(|leap| if let Leap::Held(ms) = leap { Some(ms) } else { None });
    let (strayed, _) = having(|leap| (leap == Leap::Strayed).then_some(0.0));
    // What moves by frame cannot leap, and what stood still may have been blocked, so neither shows a clamp.
    let clamped: Vec<&Witness> = held
        .iter()
        .zip(&held_ms)
        .filter(|(it, ms)| **ms > 5.0 && !speeds.is_by_frame(it))
        .map(|it| *it.0)
        .collect();
    let travellers: Vec<&Witness> = leapt.iter().copied().filter(|it| !sways(it)).collect();
    let is_steered = |parts: &[&Witness]| parts.iter().any(|part| part.is_steered);
    let is_outnumbered = clamped.len() * 4 <= leapt.len() && !is_steered(&clamped);
    if is_steered(&travellers) || is_outnumbered && (!travellers.is_empty() || is_steered(&leapt)) {
        Outcome::Leapt(median(&leapt_ms), leapt)
    } else if !travellers.is_empty() || !leapt.is_empty() && clamped.is_empty() {
        Outcome::Mixed(leapt)
    } else if going.len() >= stopped.len().max(1) {
        Outcome::WentOn
    } else if held.is_empty()
        || strayed.len() > held.len()
        || is_steered(&strayed) && !is_steered(&held)
    {
        Outcome::Unknown
    } else {
        let moved: Vec<f64> = held_ms.into_iter().filter(|ms| *ms > 5.0).collect();
        Outcome::Held(median(&moved))
    }
}
