//! What a heading says of the numbers under it. A name here is a heading that has been through [`plain`].

use super::format::Meaning;
use super::numbers::TimeUnit;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

type Names = LazyLock<Vec<String>>;

/// Where one begins another, the longer is first.
static LENGTHS: Names = LazyLock::new(|| {
    names(
        "frame times|frame time|frame duration|frame interval|unscaled delta time|delta time|delta|dt|\
         帧时间|帧生成时间|帧耗时|幀時間|影格時間|フレーム時間|フレームタイム|프레임 시간|프레임 타임|время кадра|\
         Framezeit|Bildzeit|temps par image|temps d'image|durée de l'image|tiempo de fotograma|tempo de quadro",
    )
});
static RATES: Names = LazyLock::new(|| {
    names(
        "frame rates|frame rate|frames per second|frames/s|fps|帧率|帧/秒|幀率|影格率|フレームレート|프레임 레이트|\
         частота кадров|кадров в секунду|Bildrate|Bilder pro Sekunde|Bilder/s|images par seconde|images/s|\
         fotogramas por segundo|quadros por segundo",
    )
});
static CLOCKS: Names = LazyLock::new(|| {
    names(
        "time from first frame|time since start|timestamp|time|elapsed time|elapsed|real time|seconds|clock|t|\
         时间戳|时间|時間|時刻|시간|время|Zeit|temps|tiempo|tempo",
    )
});
static COUNTERS: Names = LazyLock::new(|| {
    names("frame|frames|frame index|frame count|frame number|frame id|帧|帧号|帧序号")
});

fn names(headings: &str) -> Vec<String> {
    headings.split('|').map(plain).collect()
}

/// A heading without its case, accents, spaces and punctuation.
pub(super) fn plain(heading: &str) -> String {
    let letters = heading.nfkd().filter(|c| c.is_alphanumeric() && !is_combining_mark(*c));
    letters.map(|c| if c == 'μ' { 'u' } else { c }).flat_map(char::to_lowercase).collect()
}

/// What follows one of `stems`, without an "in".
fn after<'a>(stems: &[String], name: &'a str) -> Option<&'a str> {
    Some(stems.iter().find_map(|stem| name.strip_prefix(stem))?.trim_start_matches("in"))
}

/// Whether a name is one of `stems`, and its unit if it has one.
fn timed(stems: &[String], name: &str) -> Option<Option<TimeUnit>> {
    match after(stems, name)? {
        "" => Some(None),
        rest => TimeUnit::named(rest).map(Some),
    }
}

/// Whether a heading names a frame's length, and in which unit if it says.
pub(super) fn names_length(name: &str) -> Option<Option<TimeUnit>> {
    if matches!(name, "ms" | "framems" | "msbetweenpresents") {
        return Some(Some(TimeUnit::Millis));
    }
    timed(&LENGTHS, name)
}

/// Whether a heading names the moment of each row, and in which unit if it says.
pub(super) fn names_clock(name: &str) -> Option<Option<TimeUnit>> {
    // It may say so twice, as in "Timestamp (Elapsed time in seconds)".
    let again = || names_clock(after(&CLOCKS, name).filter(|rest| rest.len() > 1)?);
    timed(&CLOCKS, name).map(|unit| unit.or(TimeUnit::named(name))).or_else(again)
}

pub(super) fn names_rate(name: &str) -> bool {
    after(&RATES, name).is_some_and(|rest| matches!(rest, "" | "fps" | "hz"))
}

pub(super) fn names_counter(name: &str) -> bool {
    COUNTERS.iter().any(|counter| counter == name)
}

/// The last word, which is where any heading has its unit: "Durée (µs)", "took_ms", "avgFps". A title that has a
/// number, such as "Run at 60 fps", gives no unit, and nor does "per second".
fn unit_word(heading: &str) -> Option<String> {
    let text = heading.nfkc().collect::<String>();
    let is_letter = |c: char| c.is_alphabetic() || matches!(c, '\'' | '’');
    let text = text.trim_end_matches(|c| !char::is_alphanumeric(c));
    let is_bracketed = |before: &str| before.ends_with(['(', '[', '【']);
    let before = text.trim_end_matches(is_letter);
    let word = &text[before.len()..];
    let pairs = word.chars().zip(word.char_indices().skip(1));
    let hump = pairs.filter(|(a, (_, b))| a.is_ascii_lowercase() && b.is_uppercase()).last();
    let word = &word[hump.map_or(0, |(_, (place, _))| place)..];
    let before = &text[..text.len() - word.len()];
    let is_title = before.contains(|c: char| c.is_ascii_digit()) && !is_bracketed(before);
    let is_per = before.trim_end().ends_with('/') || plain(before).ends_with("per");
    (!is_title && !is_per).then(|| plain(word))
}

/// What the heading of the column in use tells. Lengths are not told, since a clock is sometimes headed as frame times.
pub(super) fn reading_of(heading: &str) -> (Option<Meaning>, Option<TimeUnit>) {
    let (name, last) = (plain(heading), unit_word(heading).unwrap_or_default());
    let is_of_lengths = LENGTHS.iter().any(|stem| name.starts_with(stem));
    match name.as_str() {
        "timems" => (Some(Meaning::RunningTimes), Some(TimeUnit::Millis)),
        _ if names_rate(&name) || (last == "fps" && !is_of_lengths) => (Some(Meaning::Rates), None),
        _ => (None, names_length(&name).flatten().or(TimeUnit::named(&last))),
    }
}

pub(super) fn is_summary(names: &[String]) -> bool {
    let is_statistic = |name: &&String| {
        ["avg", "average", "min", "max", "percentile", "median"]
            .iter()
            .any(|word| name.contains(word))
    };
    names.iter().filter(is_statistic).count() >= 2
}
