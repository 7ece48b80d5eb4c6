//! A stream's numbers, whatever they stand for, as frame times in milliseconds.

use super::error::{Read, reject};
use super::format::Meaning;
use super::numbers::TimeUnit;
use crate::words::say;

/// Lengths wobble, so this many that never fall are a clock.
pub(super) const ENOUGH_FOR_A_CLOCK: usize = 20;
/// Fewer will do if the first could hardly be a length.
const ENOUGH_FOR_AN_EVIDENT_CLOCK: usize = 5;
const LONGEST_FRAME_MS: f64 = 3_600_000.0;
pub(super) const RATE_SYMBOL: &str = "fps";

/// What the file or the visitor said of the numbers.
pub(super) struct Clues {
    pub meaning: Option<Meaning>,
    pub is_headed_as_lengths: bool,
    pub unit: Option<TimeUnit>,
    /// How many carried their own unit, and so are in ms already.
    pub with_unit: usize,
}

/// The frame times, and the unit in which the numbers were read.
pub(super) fn in_ms(
    mut values: Vec<f64>,
    clues: &Clues,
    warnings: &mut Vec<String>,
) -> Read<(Vec<f64>, &'static str)> {
    let meaning = match clues.meaning {
        Some(meaning) => meaning,
        None => guess_meaning(&values, clues, warnings)?,
    };
    let symbol = if meaning == Meaning::Rates {
        invert(&mut values, warnings);
        RATE_SYMBOL
    } else {
        if clues.with_unit > 0 && clues.with_unit < values.len() {
            warnings.push(say!(
                "Some numbers have a unit and some do not. Those without were read as ms."
            ));
        }
        if meaning == Meaning::RunningTimes {
            values = gaps(&values)?;
        }
        let stated = if clues.with_unit > 0 { Some(TimeUnit::Millis) } else { clues.unit };
        let unit = stated.unwrap_or_else(|| guess_unit(&values, warnings));
        values.iter_mut().for_each(|value| *value = unit.in_ms(*value));
        unit.symbol()
    };
    if let Some(place) = values.iter().position(|ms| *ms > LONGEST_FRAME_MS) {
        reject!(
            "Frame {0} would last over an hour. Check the column, and the unit: it was read as {1}.",
            place + 1,
            symbol
        );
    }
    if values.iter().all(|ms| *ms == 0.0) {
        reject!("There are no frames in this capture.");
    }
    Ok((values, symbol))
}

fn is_clock(values: &[f64], clues: &Clues) -> bool {
    let [first, .., last] = *values else { return false };
    let count = |step: fn(&[f64]) -> bool| values.windows(2).filter(|pair| step(pair)).count();
    let (rises, falls) = (count(|pair| pair[1] > pair[0]), count(|pair| pair[1] < pair[0]));
    let is_evident = (first == 0.0 || first > 1000.0) && rises + 1 == values.len();
    let enough = if is_evident { ENOUGH_FOR_AN_EVIDENT_CLOCK } else { ENOUGH_FOR_A_CLOCK };
    // A coarse clock repeats itself. One that was reset is still a clock, and is refused as one.
    let keeps_rising = rises * 4 >= values.len() * 3 && falls <= (values.len() / 100).min(3);
    // Frames that slow down steadily rise too, though not tenfold, and not from a second each.
    let could_be_as_headed = clues.is_headed_as_lengths && last <= first * 10.0 && !is_evident;
    values.len() >= enough && keeps_rising && !could_be_as_headed
}

fn guess_meaning(values: &[f64], clues: &Clues, warnings: &mut Vec<String>) -> Read<Meaning> {
    if !is_clock(values, clues) {
        return Ok(Meaning::Lengths);
    }
    if values.windows(2).all(|pair| pair[1] - pair[0] == 1.0) {
        reject!(
            "These numbers only count up by one, as frame numbers do. The frame times must be in another column."
        );
    }
    warnings.push(say!(
        "The numbers only rise, so they were read as running times and not as lengths."
    ));
    Ok(Meaning::RunningTimes)
}

fn gaps(values: &[f64]) -> Read<Vec<f64>> {
    if let Some(place) = values.windows(2).position(|pair| pair[1] < pair[0]) {
        reject!(
            "These should be running times, but entry {0} is earlier than the one before it.",
            place + 2
        );
    }
    // Rounded, because a difference of two large decimals is otherwise not the decimal that it should be.
    Ok(values.windows(2).map(|pair| ((pair[1] - pair[0]) * 1e9).round() / 1e9).collect())
}

fn invert(rates: &mut Vec<f64>, warnings: &mut Vec<String>) {
    warnings.push(say!(
        "These are frame rates, and each was read as one frame. If they are averages, such as one a second, they hide hitches."
    ));
    let count = rates.len();
    rates.retain(|rate| *rate > 0.0);
    if rates.len() < count {
        warnings.push(say!("Rates of 0 left out: {0}.", count - rates.len()));
    }
    rates.iter_mut().for_each(|rate| *rate = 1000.0 / *rate);
}

fn guess_unit(values: &[f64], warnings: &mut Vec<String>) -> TimeUnit {
    let mut sample = values
        .iter()
        .step_by(values.len() / 1000 + 1)
        .map(|value| value.to_bits())
        .collect::<Vec<_>>();
    // The bits of numbers that are not negative sort as the numbers do.
    sample.sort_unstable();
    let unit =
        TimeUnit::likely(sample.get(sample.len() / 2).map_or(1.0, |&bits| f64::from_bits(bits)));
    let name = [say!("seconds"), say!("milliseconds"), say!("microseconds"), say!("nanoseconds")];
    warnings.push(say!(
        "No unit is given. From the size of the numbers, they were read as {0} ({1}).",
        name[unit as usize],
        unit.symbol()
    ));
    unit
}
