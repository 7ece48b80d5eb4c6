//! A stream's numbers, whatever they stand for, as frame times in milliseconds.

use super::clock::timer_interval_ms;
use super::error::{Read, ask, reject};
use super::format::Meaning;
use super::numbers::TimeUnit;
use super::rising::{Headed, guess_meaning};
use super::units::{self, Unit};
use crate::number::brief;
use crate::words::say;

const LONGEST_FRAME_MS: f64 = 3_600_000.0;

/// What the file or the visitor said of the numbers.
pub(super) struct Clues {
    pub meaning: Option<Meaning>,
    /// Whether the visitor, or a column of frame numbers, says that each row is a frame.
    pub are_frames: bool,
    pub headed: Headed,
    pub unit: Option<TimeUnit>,
    /// How many carried their own unit, and so are in ms already.
    pub with_unit: usize,
}

/// The frame times, and the unit in which the numbers were read.
pub(super) fn in_ms(
    mut values: Vec<f64>,
    clues: &Clues,
    warnings: &mut Vec<String>,
) -> Read<(Vec<f64>, Unit)> {
    let stated = if clues.with_unit > 0 { Some(TimeUnit::Millis) } else { clues.unit };
    let meaning = match clues.meaning {
        Some(meaning) => meaning,
        None => guess_meaning(&values, clues.headed, stated, warnings)?,
    };
    let unit = if meaning == Meaning::Rates {
        invert(&mut values, warnings);
        Unit::Rate
    } else {
        if clues.with_unit > 0 && clues.with_unit < values.len() {
            warnings.push(say!(
                "Some numbers have a unit and some do not. Those without were read as ms."
            ));
        }
        if meaning == Meaning::RunningTimes {
            values = gaps(&values)?;
            if !clues.are_frames {
                refuse_timer(&values, stated)?;
            }
        }
        let may_be_rates = meaning == Meaning::Lengths
            && clues.meaning.is_none()
            && clues.headed != Headed::Lengths;
        let unit = match stated {
            Some(unit) => unit,
            None => units::guess(&values, may_be_rates, warnings)?,
        };
        values.iter_mut().for_each(|value| *value = unit.in_ms(*value));
        Unit::Time(unit)
    };
    if let Some(place) = values.iter().position(|ms| *ms > LONGEST_FRAME_MS) {
        reject!(
            "Frame {0} would last over an hour. Check the column, and the unit: it was read as {1}.",
            place + 1,
            unit.symbol()
        );
    }
    if values.iter().all(|ms| *ms == 0.0) {
        reject!("There are no frames in this capture.");
    }
    Ok((values, unit))
}

/// The moments at which a logger woke say nothing of the frames between them.
fn refuse_timer(gaps: &[f64], unit: Option<TimeUnit>) -> Read<()> {
    let Some(ms) = timer_interval_ms(gaps, unit) else { return Ok(()) };
    let message = say!(
        "These moments come evenly, one every {0} ms, as a logger's samples do. Name the column that has frame times or rates. If each moment really is a frame, choose the format running-times.",
        brief(ms)
    );
    ask(message, "format", &["running-times"])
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
