//! How far the game has moved on when it is first seen after an obstacle.

use super::recording::{Kind, Recording, Series};
use super::reference::{Reference, Witness};
use super::speed::Speeds;
use super::trial::{OBSTACLE_MS, Obstacle, REFERENCE_END_MS};
use crate::judge::measures::{is_near, median};
use std::ops::Range;

/// A game that was paused is first seen to move within this long.
const WAKING_MS: f64 = 300.0;
/// An animation that is over sooner is an effect, such as a panel that slides in.
const CARRIED_MS: f64 = 1000.0;
/// A camera moves many things, and fewer may have been taken for their neighbours.
const FEWEST_DISPLACED: usize = 3;
/// Two frames.
pub(super) const TIMING_MS: f64 = 35.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Leap {
    /// It moved on by this much, which is within the limit.
    Held(f64),
    Leapt(f64),
    /// It is somewhere that the reference never was.
    Strayed,
    /// It is where it was, and has lost its speed.
    Stopped,
}

/// What the whole game did.
pub(super) enum Outcome<'a> {
    /// With how far it moved on.
    Held(f64),
    Leapt(f64, Vec<&'a Witness<'a>>),
    /// Some things held back, and these did not.
    Mixed(Vec<&'a Witness<'a>>),
    /// What follows the player is where it never was in the reference, as a camera that eases is after one long step.
    Displaced(Vec<&'a Witness<'a>>),
    /// The player stayed where it was, and lost its speed.
    Stopped(Vec<&'a Witness<'a>>),
    /// It went on in plain sight, while another window had the focus.
    WentOn,
    Unknown,
}

/// The moments of `times` at which the series has this value.
fn moments_at(series: &Series, value: f64, times: Range<f64>) -> impl Iterator<Item = f64> {
    let samples = series.during(&times);
    let pairs = samples.first().map(|first| [first, first]).into_iter();
    pairs.chain(samples.windows(2).map(|pair| [&pair[0], &pair[1]])).filter_map(
        move |[from, to]| {
            let is_between = series.glides(from, to) && (value - from.ms) * (to.ms - value) > 0.0;
            let passes = is_between
                .then(|| from.at + (to.at - from.at) * (value - from.ms) / (to.ms - from.ms));
            passes.or(((to.ms - value).abs() <= series.grain() / 10.0).then_some(to.at))
        },
    )
}

/// The speed, with its sign, just after a moment.
fn velocity(series: &Series, ms: f64) -> Option<f64> {
    Some((series.shown_at(ms + 100.0)? - series.shown_at(ms)?) / 100.0)
}

/// A game that skips a long frame goes on at its old speed. One that takes it as a step may meet a wall, and be put back.
fn is_stopped(reference: &Series, other: &Series, away: &Range<f64>) -> bool {
    let way = |series: &Series, ms: f64| series.reach(&(ms..ms + 50.0));
    let usual = way(reference, away.start);
    !other.moves_during(&(away.start..away.end + 10.0))
        && usual > reference.grain() * 2.0
        && way(other, away.end + 10.0) < usual * 0.4
}

fn leap(reference: &Series, other: &Series, obstacle: Obstacle, limit_ms: f64) -> Option<Leap> {
    let away = obstacle.times();
    if other.life().end <= away.end {
        return None;
    }
    // After a switch, a game may well have forgotten the keys.
    if obstacle == Obstacle::Hitch && is_stopped(reference, other, &away) {
        return Some(Leap::Stopped);
    }
    let first_move = other.steps(&(away.end..away.end + WAKING_MS)).first().map(|step| step.at);
    let seen_ms = first_move.unwrap_or(away.end + 1.0);
    let (before, after) = (other.shown_at(away.start)?, other.shown_at(seen_ms)?);
    let from_ms = away.start - 5.0 + (seen_ms - away.end).floor();
    // A ball that is lost and served again may be somewhere on its old path by chance, going the other way.
    let way = |series: &Series, ms: f64| {
        series.steps(&(ms..ms + 50.0)).first().map_or(0.0, |step| step.ms)
    };
    let found_ms = moments_at(reference, after, away.start - TIMING_MS..seen_ms + TIMING_MS)
        .find(|&ms| way(reference, ms) * way(other, seen_ms) >= 0.0);
    let is_level =
        moments_at(reference, after, seen_ms - TIMING_MS..seen_ms + TIMING_MS).next().is_some();
    if let Some(ms) = found_ms.map(|ms| ms - from_ms).filter(|ms| *ms <= limit_ms) {
        return (!is_level).then_some(Leap::Held(ms.max(0.0)));
    }
    // Standing still is no leap. Nor is one step, such as a timer may have made, or a digit that is drawn from a sheet.
    if first_move.is_none() || reference.steps(&away).len() < 3 + reference.turns(&away) * 4 {
        return None;
    }
    // Something else that is taken for it would not go on at its speed, or at that of a second loop.
    let speed = velocity(other, seen_ms)?.abs();
    let is_like = |usual: f64| {
        speed == 0.0 || (speed - usual.abs()).abs() <= speed * 0.25 + other.grain() / 100.0
    };
    let goes_on_from = |ms: f64| {
        velocity(reference, ms).is_some_and(|usual| is_like(usual) || is_like(usual * 2.0))
    };
    // One long step goes straight on, through whatever the reference bounced off.
    let earlier = (before - other.shown_at(away.start - 50.0)?) / 50.0;
    let went_straight =
        is_near((after - before) / earlier, obstacle.lasts_ms(), 0.1) && is_like(earlier);
    Some(match found_ms.filter(|&ms| reference.turns(&(away.start..ms)) == 0 && goes_on_from(ms)) {
        _ if is_level && goes_on_from(seen_ms) => Leap::Leapt(obstacle.lasts_ms()),
        Some(ms) => Leap::Leapt(ms - from_ms),
        None if went_straight => Leap::Leapt(obstacle.lasts_ms()),
        None => Leap::Strayed,
    })
}

/// What sways to and fro is often drawn from the clock itself, which does no harm.
fn sways(witness: &Witness) -> bool {
    witness.series.turns(&(0.0..REFERENCE_END_MS)) >= 2
}

/// What the browser carries across the screen keeps to the clock, even if it came too late to meet the obstacle.
fn is_carried(witness: &Witness) -> bool {
    let (series, life) = (witness.series, witness.series.life());
    series.kind == Kind::Animation
        && series.turns(&life) == 0
        && series.moves_during(&(life.start + CARRIED_MS..life.end))
}

/// `lacks_clamp` says that the game did not hold back at a hitch, so it is not excused a leap of what sways.
pub(super) fn outcome<'a>(
    reference: &'a Reference<'a>,
    speeds: &Speeds,
    run: &Recording,
    obstacle: Obstacle,
    limit_ms: f64,
    lacks_clamp: bool,
) -> Outcome<'a> {
    let times = OBSTACLE_MS - 100.0..obstacle.times().end;
    let witnesses = reference.witnesses.iter().filter(|witness| {
        let series = witness.series;
        matches!(series.kind, Kind::Position | Kind::Animation)
            && series.life().start < times.start + 50.0
            && series.moves_during(&times)
    });
    let pairs = witnesses.filter_map(|witness| Some((witness, run.find(&witness.series.id)?)));
    let (going, stopped): (Vec<_>, Vec<_>) = pairs.partition(|(witness, other)| {
        let away = obstacle.times();
        obstacle == Obstacle::LostFocus
            && (other.goes_on_during(&away) || other.agrees_with(witness.series, &away))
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
    let players = |wanted: Leap| -> Vec<&Witness> {
        leaps.iter().filter(|(it, leap)| *leap == wanted && it.is_player()).map(|it| it.0).collect()
    };
    let (blocked, displaced) = (players(Leap::Stopped), players(Leap::Strayed));
    // What moves by frame cannot leap, and what stood still may have been blocked, so neither shows a clamp.
    let (clamped, clamped_ms): (Vec<&Witness>, Vec<f64>) = (held.iter().zip(&held_ms))
        .filter(|(it, ms)| **ms > 5.0 && !speeds.is_by_frame(it))
        .map(|(it, ms)| (*it, *ms))
        .unzip();
    let travellers: Vec<&Witness> = leapt.iter().copied().filter(|it| !sways(it)).collect();
    let is_steered = |parts: &[&Witness]| parts.iter().any(|part| part.is_steered);
    // One shot may be taken for the next, so the player's leap counts only if it is not outnumbered by far.
    let timed = held.iter().filter(|witness| !speeds.is_by_frame(witness)).count();
    let is_players = is_steered(&travellers) && leapt.len() * 2 >= timed;
    let is_most = leapt.len() >= timed * 4
        && !is_steered(&clamped)
        && (!travellers.is_empty() || is_steered(&leapt));
    // The browser's own animations always keep to the clock, and are often only scenery.
    let is_own = leapt.iter().any(|witness| witness.series.kind == Kind::Position);
    let carried: Vec<&Witness> = reference.witnesses.iter().filter(|it| is_carried(it)).collect();
    if is_own && (is_players || is_most) {
        Outcome::Leapt(median(&leapt_ms), leapt)
    } else if !blocked.is_empty() {
        Outcome::Stopped(blocked)
    } else if obstacle == Obstacle::Hitch && displaced.len() >= FEWEST_DISPLACED {
        Outcome::Displaced(displaced)
    } else if !travellers.is_empty() || !leapt.is_empty() && (clamped.is_empty() || lacks_clamp) {
        Outcome::Mixed(leapt)
    } else if going.len() >= stopped.len().max(1) {
        Outcome::WentOn
    } else if held.is_empty()
        || strayed.len() >= held.len()
        || is_steered(&strayed) && !is_steered(&held)
    {
        Outcome::Unknown
    } else if !carried.is_empty() {
        Outcome::Mixed(carried)
    } else {
        let moved: Vec<f64> = held_ms.into_iter().filter(|ms| *ms > 5.0).collect();
        Outcome::Held(median(if clamped.is_empty() { &moved } else { &clamped_ms }))
    }
}
