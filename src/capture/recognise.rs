//! Which tool wrote a row of headings, and which of its columns has the frame times.

use super::choices::Choices;
use super::dialects::afterburner;
use super::format::{Format, Meaning};
use super::headings::{is_summary, names_length, names_rate, plain, reading_of};
use super::numbers::TimeUnit;
use super::shape::TableShape;

/// `None` if these are not headings that we know, nor the one that was asked for. A column that was chosen by its
/// number may lie beyond them.
pub(super) fn recognise(
    headings: Vec<String>,
    delimiter: u8,
    choices: &Choices,
) -> Option<TableShape> {
    let mut shape = TableShape::new(headings, delimiter);
    shape.format = format_of(&shape);
    let usual = usual_column(&shape);
    shape.column = match choices.column_place() {
        Some(place) => usual.and(Some(place))?,
        None if choices.column.is_empty() => usual?,
        // A number that is no column's must not find itself among the data.
        None => shape
            .find(&plain(&choices.column))
            .filter(|_| choices.column.contains(char::is_alphabetic))?,
    };
    shape.is_chosen = !choices.column.is_empty();
    let name = shape.names.get(shape.column).map_or("", String::as_str);
    if name == "cpubusy" && !shape.is_chosen {
        shape.added_column = shape.find("cpuwait");
    }
    let (meaning, unit) = reading_of(shape.headings.get(shape.column).map_or("", String::as_str));
    let is_usual = usual == Some(shape.column) && shape.format != Format::Table;
    let own_unit = match shape.format {
        Format::Gfxinfo => Some(TimeUnit::Nanos),
        Format::Unreal | Format::Afterburner => Some(TimeUnit::Millis),
        _ if name.contains("seconds") => None,
        format => format.is_presentmon_csv().then_some(TimeUnit::Millis),
    };
    (shape.meaning, shape.unit) =
        (meaning.or(is_usual.then_some(Meaning::Lengths)), unit.or(own_unit));
    Some(shape)
}

fn format_of(shape: &TableShape) -> Format {
    let has = |name: &str| shape.find(name).is_some();
    let has_length = shape.names.iter().any(|name| names_length(name).is_some());
    if has("msbetweenpresents") && has("motherboard") {
        Format::Ocat
    } else if has("msbetweenpresents") && has("gpu0util") {
        Format::FrameView
    } else if ["msbetweenpresents", "processid", "cpubusy", "mscpubusy"].into_iter().any(has) {
        Format::PresentMon
    } else if afterburner::are_headings(&shape.headings) {
        Format::Afterburner
    } else if has("intendedvsync") && has("flags") {
        Format::Gfxinfo
    } else if has("frametime") && has("fps") {
        Format::MangoHud
    } else if has("frametime") && (has("events") || has("gamethreadtime")) {
        Format::Unreal
    } else if has("frametimems") && (has("frameindex") || has("frameoffset")) {
        Format::Unity
    } else if has("timems") && !has_length {
        Format::Fraps
    } else {
        Format::Table
    }
}

fn usual_column(shape: &TableShape) -> Option<usize> {
    let own = match shape.format {
        Format::Gfxinfo => shape.find("intendedvsync"),
        Format::Unity => shape.find("frametimems"),
        Format::MangoHud | Format::Unreal => shape.find("frametime"),
        format if format.is_presentmon_csv() => shape
            .find_any(&["msbetweenpresents", "frametime", "msbetweenappstart"])
            .or(shape.find("cpuwait").and(shape.find("cpubusy"))),
        _ => None,
    };
    let names = &shape.names;
    // A bare "ms" could be the length of anything.
    let length = || {
        names
            .iter()
            .position(|name| name != "ms" && names_length(name).is_some())
            .or(shape.find("ms"))
    };
    let rate = || names.iter().position(|name| names_rate(name));
    // Afterburner's rows are data even where it logs the lowest and the highest rate too.
    let has_rows_of_frames = shape.format == Format::Afterburner || !is_summary(names);
    own.or_else(length).or_else(|| rate().or(shape.find("timems")).filter(|_| has_rows_of_frames))
}
