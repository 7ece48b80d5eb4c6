//! Decimal text through integers: std's float parsing and formatting would add 28 KB to the download.

use crate::time::Span;

/// Reads plain decimal digits as a count of 10^-`places`, rounding the rest. Saturates when too large.
pub(crate) fn parse_decimal(text: &str, places: u32) -> Option<i64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = || whole.bytes().chain(fraction.bytes());
    if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let mut padded = digits().map(|digit| i64::from(digit - b'0')).chain(std::iter::repeat(0));
    let kept = padded.by_ref().take(whole.len() + places as usize);
    let value = kept.fold(0_i64, |sum, digit| sum.saturating_mul(10).saturating_add(digit));
    Some(value.saturating_add(i64::from(padded.next() >= Some(5))))
}

/// Appends a count of 10^-`places` exactly, without trailing zeros.
fn push_decimal(text: &mut String, value: i64, places: u32) {
    // The digits, last first. An i64 has at most 19.
    let (mut digits, mut count, mut rest) = ([0_u8; 20], 0, value.unsigned_abs());
    let places = places as usize;
    while rest > 0 || count <= places {
        digits[count] = (rest % 10) as u8;
        (count, rest) = (count + 1, rest / 10);
    }
    if value < 0 {
        text.push('-');
    }
    let trailing_zeros = digits[..places].iter().take_while(|digit| **digit == 0).count();
    for place in (trailing_zeros..count).rev() {
        if place + 1 == places {
            text.push('.');
        }
        text.push(char::from(b'0' + digits[place]));
    }
}

/// Prints a count of 10^-`places` exactly, without trailing zeros.
pub(crate) fn print_decimal(value: i64, places: u32) -> String {
    let mut text = String::new();
    push_decimal(&mut text, value, places);
    text
}

/// Appends `value` to at most `places` decimals.
pub(crate) fn push_rounded(text: &mut String, value: f64, places: u32) {
    push_decimal(text, (value * 10_u64.pow(places) as f64).round() as i64, places);
}

/// `value` to at most `places` decimals.
pub(crate) fn rounded(value: f64, places: u32) -> String {
    let mut text = String::new();
    push_rounded(&mut text, value, places);
    text
}

/// As [`rounded`], but it agrees with JavaScript's `toFixed` where a value only seems to end in 5, as 1.45 does.
pub(crate) fn to_fixed(value: f64, places: u32) -> String {
    if value == f64::INFINITY {
        return "Infinity".into();
    }
    let scale = 10_u64.pow(places) as f64;
    let scaled = value.abs() * scale;
    let is_false_tie = scaled.fract() == 0.5 && value.abs().mul_add(scale, -scaled) < 0.0;
    let count = if is_false_tie { scaled.floor() } else { scaled.round() };
    print_decimal(count.copysign(value) as i64, places)
}

/// A count, with commas between its thousands.
pub(crate) fn grouped(count: f64) -> String {
    let mut text = rounded(count, 0);
    for place in (1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(place, ',');
    }
    text
}

/// `value` to about three significant digits.
pub(crate) fn brief(value: f64) -> String {
    rounded(value, u32::from(value.abs() < 100.0) + u32::from(value.abs() < 10.0))
}

/// A time for people to read, such as "16.7 ms" or "1.25 s".
pub(crate) fn readable(span: Span) -> String {
    if span.0.abs() < Span::secs(1).0 {
        brief(span.as_ms()) + " ms"
    } else {
        brief(span.as_secs()) + " s"
    }
}

pub(crate) fn percent(share: f64) -> String {
    rounded(share * 100.0, 0) + "%"
}

/// `value` kept between two bounds; `high` wins if they cross.
pub(crate) fn within(value: f64, low: f64, high: f64) -> f64 {
    value.max(low).min(high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_print_exactly_and_read_back() {
        for (value, places, text) in [
            (0, 6, "0"),
            (500, 6, "0.0005"),
            (16_666_666, 6, "16.666666"),
            (120_000_000, 6, "120"),
            (70, 0, "70"),
            (i64::MAX, 9, "9223372036.854775807"),
        ] {
            assert_eq!(print_decimal(value, places), text);
            assert_eq!(parse_decimal(text, places), Some(value));
        }
        assert_eq!(print_decimal(i64::MIN, 1), "-922337203685477580.8");
        assert_eq!(rounded(-0.004, 2), "0");
    }

    #[test]
    fn only_a_true_tie_rounds_away_from_zero() {
        let texts = [1.45, -1.45, 1.25, -1.25, 1.96].map(|value| to_fixed(value, 1));
        assert_eq!(texts, ["1.4", "-1.4", "1.3", "-1.3", "2"]);
    }

    #[test]
    fn thousands_are_set_apart() {
        let texts = [0.0, 999.0, 999.6, 100_000.0, 1_234_567.0].map(grouped);
        assert_eq!(texts, ["0", "999", "1,000", "100,000", "1,234,567"]);
    }
}
