//! Numbers that only rise are a clock, or the frames of a game that is grinding to a halt.

use super::error::{Read, ask, reject};
use super::format::Meaning;
use super::numbers::TimeUnit;
use super::units::typical;
use crate::number::brief;
use crate::words::say;

/// Lengths wobble, so this many that never fall may be a clock.
pub(super) const ENOUGH_FOR_A_CLOCK: usize = 20;
/// Fewer will do if the first could hardly be a length.
const ENOUGH_FOR_AN_EVIDENT_CLOCK: usize = 5;
/// A game that slows down begins with a frame no longer than this.
const LONGEST_FIRST_FRAME_MS: f64 = 200.0;
/// A clock that stops before this has recorded next to nothing.
const SHORTEST_CLOCK_MS: f64 = 500.0;
/// Under a heading that says so, frames may well grow to the first of these, and possibly to the second.
const LONGEST_HEADED_MS: [f64; 2] = [1000.0, 10_000.0];
/// A spiral's growth speeds up by this much, within this many frames.
const SPIRAL: (f64, usize) = (3.0, 200);

/// What the heading calls the numbers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Headed {
    Lengths,
    Clock,
    Neither,
}

fn keeps_rising(values: &[f64], headed: Headed) -> bool {
    let [first, .., last] = *values else { return false };
    let count = |step: fn(&[f64]) -> bool| values.windows(2).filter(|pair| step(pair)).count();
    let (rises, falls) = (count(|pair| pair[1] > pair[0]), count(|pair| pair[1] < pair[0]));
    let is_evident = (first == 0.0 || first > 1000.0) && rises + 1 == values.len();
    let enough = if is_evident { ENOUGH_FOR_AN_EVIDENT_CLOCK } else { ENOUGH_FOR_A_CLOCK };
    // A coarse clock repeats itself. One that was reset is still a clock, and is refused as one.
    let rises_throughout = rises * 4 >= values.len() * 3 && falls <= (values.len() / 100).min(3);
    let is_mild = headed == Headed::Lengths && last <= first * 10.0 && !is_evident;
    values.len() >= enough && rises_throughout && !is_mild
}

/// `None` if these rising numbers are as likely to be the one as the other.
fn likely_meaning(values: &[f64], headed: Headed, unit: Option<TimeUnit>) -> Option<Meaning> {
    let steps = values.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect::<Vec<_>>();
    let unit = unit.unwrap_or_else(|| TimeUnit::likely(typical(&steps)));
    let third = steps.len().div_ceil(3);
    let (early, late) = (typical(&steps[..third]), typical(&steps[steps.len() - third..]));
    // A clock and a delta may both begin with 0, so the next number is the one that tells.
    let begins_at_zero = values[0] == 0.0;
    let first = values[usize::from(begins_at_zero)];
    let last_ms = unit.in_ms(values[values.len() - 1]);
    let begins_as_clock = first <= early * 1.5;
    let spirals = late > early * SPIRAL.0 && values.len() <= SPIRAL.1;
    let [likely_ms, possible_ms] = LONGEST_HEADED_MS;
    let clock = Some(Meaning::RunningTimes);
    match headed {
        _ if unit.in_ms(first) > LONGEST_FIRST_FRAME_MS => clock,
        Headed::Lengths if begins_as_clock => {
            clock.filter(|_| begins_at_zero || last_ms > likely_ms)
        }
        Headed::Lengths if spirals || last_ms <= likely_ms => Some(Meaning::Lengths),
        Headed::Lengths => clock.filter(|_| last_ms > possible_ms),
        Headed::Neither if !begins_as_clock && !begins_at_zero => {
            clock.filter(|_| !spirals && last_ms > SHORTEST_CLOCK_MS)
        }
        Headed::Neither | Headed::Clock => clock,
    }
}

pub(super) fn guess_meaning(
    values: &[f64],
    headed: Headed,
    unit: Option<TimeUnit>,
    warnings: &mut Vec<String>,
) -> Read<Meaning> {
    if !keeps_rising(values, headed) {
        return Ok(Meaning::Lengths);
    }
    let meaning = likely_meaning(values, headed, unit);
    if meaning == Some(Meaning::Lengths) {
        warnings.push(say!(
            "The numbers only rise. They were read as frame times, as the heading says, and not as running times."
        ));
        return Ok(Meaning::Lengths);
    }
    if values.windows(2).all(|pair| pair[1] - pair[0] == 1.0) {
        reject!(
            "These numbers only count up by one, as frame numbers do. The frame times must be in another column."
        );
    }
    if meaning.is_none() {
        let message = say!(
            "The numbers only rise, from {0} to {1}. Choose the format: frame-times if each is the length of a frame, or running-times if each is the moment of one.",
            brief(values[0]),
            brief(values[values.len() - 1])
        );
        return ask(message, "format", &["frame-times", "running-times"]);
    }
    warnings.push(say!(
        "The numbers only rise, so they were read as running times and not as lengths."
    ));
    Ok(Meaning::RunningTimes)
}
