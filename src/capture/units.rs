//! The unit of numbers that state none, from their size. Where two units are about as likely, the visitor is asked.

use super::error::{Read, ask};
use super::numbers::TimeUnit;
use crate::number::{brief, rounded};
use crate::words::say;
use serde::{Deserialize, Serialize};

/// Frames longer than this are as rare as frames a thousand times shorter.
const LONGEST_LIKELY_MS: f64 = 110.0;
/// Numbers of this size could be frame rates.
const RATES: std::ops::RangeInclusive<f64> = 20.0..=1000.0;
/// From here up, and close to 30, more games have such a rate than such a frame time.
const LEAST_LIKELY_RATE: f64 = 52.0;
const NEAR_30: std::ops::RangeInclusive<f64> = 29.5..=30.5;
/// A hitch is at least this many times the median as a time, and that many times less as a rate.
const HITCH: f64 = 1.5;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Unit {
    Time(TimeUnit),
    Rate,
}

impl Unit {
    pub(super) fn named(name: &str) -> Option<Unit> {
        let is_rate = name.eq_ignore_ascii_case(Unit::Rate.symbol());
        if is_rate { Some(Unit::Rate) } else { TimeUnit::named(name).map(Unit::Time) }
    }

    pub(super) fn symbol(self) -> &'static str {
        match self {
            Unit::Time(unit) => unit.symbol(),
            Unit::Rate => "fps",
        }
    }
}

/// The median of about a thousand values, none of them negative, that are spread evenly through these.
pub(super) fn typical(values: &[f64]) -> f64 {
    let sample = values.iter().step_by(values.len() / 1000 + 1).map(|value| value.to_bits());
    let mut sample = sample.collect::<Vec<_>>();
    // The bits of numbers that are not negative sort as the numbers do.
    sample.sort_unstable();
    sample.get(sample.len() / 2).map_or(1.0, |&bits| f64::from_bits(bits))
}

/// Frame times stray upwards, and frame rates downwards.
fn strays_upwards(values: &[f64], median: f64) -> bool {
    let above = values.iter().filter(|value| **value > median * HITCH).count();
    above > 2 * values.iter().filter(|value| **value < median / HITCH).count()
}

/// `may_be_rates` is false once anything has said that these are times.
pub(super) fn guess(
    values: &[f64],
    may_be_rates: bool,
    warnings: &mut Vec<String>,
) -> Read<TimeUnit> {
    let median = typical(values);
    let unit = TimeUnit::likely(median);
    let ms = unit.in_ms(median);
    let may_be_rates = may_be_rates && RATES.contains(&median);
    let are_likely_rates = may_be_rates
        && (median >= LEAST_LIKELY_RATE || NEAR_30.contains(&median))
        && !strays_upwards(values, median);
    let finer = unit.finer().filter(|_| ms > LONGEST_LIKELY_MS);
    let times = [Some(unit), finer].into_iter().flatten().map(TimeUnit::symbol);
    let rate = may_be_rates.then_some(Unit::Rate.symbol());
    let offered = rate.into_iter().chain(times).collect::<Vec<_>>();
    if are_likely_rates {
        let message = say!(
            "No unit is given, and numbers around {0} could be frame rates or frame times. Choose the unit: fps if the game ran at {0} frames a second, or ms if each frame took {0} ms.",
            brief(median)
        );
        return ask(message, "unit", &offered);
    }
    if let Some(finer) = finer {
        let message = say!(
            "No unit is given, and numbers around {0} could be very slow frames or very fast ones. Choose the unit: {1} if each frame took {2} ms, or {3} if it took {4} ms.",
            rounded(median, 3),
            unit.symbol(),
            brief(ms),
            finer.symbol(),
            rounded(finer.in_ms(median), 3)
        );
        return ask(message, "unit", &offered);
    }
    let name = [say!("seconds"), say!("milliseconds"), say!("microseconds"), say!("nanoseconds")];
    warnings.push(say!(
        "No unit is given. From the size of the numbers, they were read as {0} ({1}).",
        name[unit as usize],
        unit.symbol()
    ));
    if may_be_rates {
        warnings.push(say!("If these numbers are frame rates, choose the unit fps."));
    }
    Ok(unit)
}
