//! Numbers as spreadsheets and profilers in any locale write them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum TimeUnit {
    Seconds,
    Millis,
    Micros,
    Nanos,
}

impl TimeUnit {
    pub(super) fn named(name: &str) -> Option<TimeUnit> {
        Some(match name.to_ascii_lowercase().as_str() {
            "s" | "sec" | "secs" | "seconds" | "秒" | "с" => TimeUnit::Seconds,
            "ms" | "msec" | "milliseconds" | "毫秒" | "мс" => TimeUnit::Millis,
            "us" | "µs" | "μs" | "microseconds" | "微秒" | "мкс" => TimeUnit::Micros,
            "ns" | "nanoseconds" | "纳秒" | "нс" => TimeUnit::Nanos,
            _ => return None,
        })
    }

    pub(super) fn symbol(self) -> &'static str {
        ["s", "ms", "us", "ns"][self as usize]
    }

    /// The unit that is a thousandth of this one.
    pub(super) fn finer(self) -> Option<TimeUnit> {
        [TimeUnit::Millis, TimeUnit::Micros, TimeUnit::Nanos].get(self as usize).copied()
    }

    pub(super) fn in_ms(self, value: f64) -> f64 {
        match self {
            TimeUnit::Seconds => value * 1e3,
            TimeUnit::Millis => value,
            TimeUnit::Micros => value / 1e3,
            TimeUnit::Nanos => value / 1e6,
        }
    }

    /// The unit in which `median` is a likely frame time: 0.5 ms to half a second, or a little more in ms.
    pub(super) fn likely(median: f64) -> TimeUnit {
        match median {
            ..0.5 => TimeUnit::Seconds,
            ..=1000.0 => TimeUnit::Millis,
            ..1e6 => TimeUnit::Micros,
            _ => TimeUnit::Nanos,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Number {
    pub value: f64,
    /// Digits after the decimal mark.
    pub places: usize,
    pub unit: Option<TimeUnit>,
    /// Whether its one mark was read as grouping digits, and could have been a decimal mark.
    pub is_ambiguous: bool,
}

impl Number {
    pub(super) fn bare(value: f64) -> Number {
        Number { value, places: 0, unit: None, is_ambiguous: false }
    }
}

/// The ASCII twin of a full-width character, as East Asian keyboards type them.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        _ => c,
    }
}

/// Whether a column's cells use a comma as their decimal mark, by a vote.
pub(super) fn has_decimal_commas<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let (mut commas, mut points, mut wholes, mut could_all_group) = (0, 0, 0, true);
    for cell in cells {
        match cell.rfind([',', '.']).map(|place| cell.as_bytes()[place]) {
            Some(b',') => {
                commas += 1;
                could_all_group &= parse(cell, false).is_some_and(|number| number.is_ambiguous);
            }
            Some(_) => points += 1,
            None => wholes += 1,
        }
    }
    // A rare 1,250 among whole numbers is a large whole number.
    commas > points && !(could_all_group && wholes > commas)
}

/// A number that is not negative. The other mark, spaces and apostrophes may group its digits in threes.
pub(super) fn parse(cell: &str, decimal_comma: bool) -> Option<Number> {
    if !cell.is_ascii() && cell.chars().any(|c| narrow(c) != c) {
        return parse(&cell.chars().map(narrow).collect::<String>(), decimal_comma);
    }
    let cell = cell.trim().trim_start_matches(['+', '\'']);
    let digits = cell.trim_end_matches(|c: char| c.is_ascii_alphabetic() || matches!(c, 'µ' | 'μ'));
    let unit = if digits.len() < cell.len() {
        Some(TimeUnit::named(&cell[digits.len()..])?)
    } else {
        None
    };
    let (digits, exponent) = match digits.trim_end().split_once(['e', 'E']) {
        Some((digits, exponent)) => (digits, i32::from(exponent.parse::<i8>().ok()?)),
        None => (digits.trim_end(), 0),
    };
    let (mark, other) = if decimal_comma { (',', '.') } else { ('.', ',') };
    let is_grouped = |whole: &str| {
        let mut groups = whole.split([other, ' ', '\'', '’', '\u{a0}', '\u{202f}']);
        let first = groups.next().unwrap_or_default();
        first.len() == whole.len()
            || ((1..=3).contains(&first.len())
                && first != "0"
                && groups.all(|group| group.len() == 3))
    };
    let (whole, fraction) = match digits.split_once(mark) {
        Some(parts) => parts,
        None if is_grouped(digits) => (digits, ""),
        // One cell typed with the other mark.
        None => digits.split_once(other)?,
    };
    let is_plain = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouper = |c: char| c == other || c.is_whitespace() || matches!(c, '\'' | '’');
    if !is_plain(fraction)
        || !(is_plain(whole)
            || (is_grouped(whole) && whole.chars().all(|c| c.is_ascii_digit() || is_grouper(c))))
    {
        return None;
    }
    // An exact integer divided once by a power of ten rounds as a full float parser would.
    let kept = fraction[..fraction.len().min(18)].trim_end_matches('0');
    let all = whole.bytes().chain(kept.bytes()).filter(u8::is_ascii_digit);
    let mantissa = all.fold(0.0, |sum, digit| sum * 10.0 + f64::from(digit - b'0'));
    let shift = exponent - kept.len() as i32;
    let power = (0..shift.abs()).fold(1.0, |power, _| power * 10.0);
    let value = if shift < 0 { mantissa / power } else { mantissa * power };
    (whole.len() + fraction.len() > 0 && value.is_finite()).then_some(Number {
        value,
        places: fraction.len(),
        unit,
        is_ambiguous: whole.len() == digits.len() && whole.matches(other).count() == 1,
    })
}
