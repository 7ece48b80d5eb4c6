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

/// Prints a count of 10^-`places` exactly, without trailing zeros.
pub(crate) fn print_decimal(value: i64, places: u32) -> String {
    let mut text = String::from(if value < 0 { "-" } else { "" });
    let (size, mut unit) = (value.unsigned_abs(), 10_u64.pow(places));
    text += &(size / unit).to_string();
    let mut rest = size % unit;
    if rest > 0 {
        text.push('.');
    }
    while rest > 0 {
        unit /= 10;
        text.push(char::from(b'0' + (rest / unit) as u8));
        rest %= unit;
    }
    text
}

/// `value` to at most `places` decimals.
pub(crate) fn rounded(value: f64, places: u32) -> String {
    print_decimal((value * 10_u64.pow(places) as f64).round() as i64, places)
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
