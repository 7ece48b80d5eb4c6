//! Telling a list from a table where no heading says which it is.

use super::choices::Choices;
use super::error::{Read, reject};
use super::format::Meaning;
use super::headings::{plain, reading_of};
use super::lines::Line;
use super::list::{Commas, ListShape, is_separator, without_rate_labels};
use super::numbers::{self, TimeUnit};
use super::rising::ENOUGH_FOR_A_CLOCK;
use super::rows::{split_cells, split_line};
use super::shape::TableShape;
use super::sniffed::{Sniffed, no_column};
use crate::refusal::quoted;
use crate::words::Joined;

/// Whether a line holds numbers and nothing else.
pub(super) fn is_numeric(line: &str) -> bool {
    let mut words = line
        .split(|c| is_separator(c) || c == ',')
        .filter(|word| !word.is_empty())
        .take(200)
        .peekable();
    let is_number = |word: &str| numbers::parse(word.trim_start_matches('-'), false).is_some();
    words.peek().is_some_and(|word| is_number(word))
        && words.all(|word| is_number(word) || TimeUnit::named(word).is_some())
}

/// Whether most lines hold a single number.
fn is_column(lines: &[&Line], commas: Commas) -> bool {
    let separates = |c| is_separator(c) || (c == ',' && commas == Commas::Separate);
    let is_single = |line: &&&Line| {
        let mut words = line.text.split(separates).filter(|word| !word.is_empty());
        words.nth(1).is_none_or(|word| TimeUnit::named(word).is_some())
    };
    lines.len() > 1 && lines.iter().filter(is_single).count() * 2 > lines.len()
}

fn commas_in(lines: &[&Line]) -> Read<Commas> {
    let words = || {
        lines
            .iter()
            .flat_map(|line| line.text.split(is_separator))
            .map(|word| word.trim_matches(','))
            .filter(|word| !word.is_empty())
    };
    let with_comma = || words().filter(|word| word.contains(','));
    let is_one_number = |word: &str, decimal_comma| numbers::parse(word, decimal_comma).is_some();
    if with_comma().next().is_none() {
        // The first number large enough to be grouped may come far below.
        return Ok(if is_column(lines, Commas::Separate) {
            Commas::Group
        } else {
            Commas::Separate
        });
    }
    if !numbers::has_decimal_commas(words()) {
        let is_column = with_comma().count() * 2 < lines.len()
            && with_comma().all(|word| is_one_number(word, false));
        return Ok(if is_column { Commas::Group } else { Commas::Separate });
    }
    if !with_comma().all(|word| word.matches(',').count() == 1 && is_one_number(word, true)) {
        return Ok(Commas::Separate);
    }
    if let [only] = words().collect::<Vec<_>>()[..] {
        reject!(
            "{0} could be one number with a decimal comma, or two. Use a point, or put each frame on its own line.",
            quoted(only)
        );
    }
    let counters = lines
        .iter()
        .filter_map(|line| line.text.split_once(',')?.0.trim().parse::<u32>().ok())
        .collect::<Vec<_>>();
    let is_numbered = counters.len() == lines.len()
        && counters.len() > 2
        && counters[0] <= 1
        && counters.windows(2).all(|pair| pair[1].checked_sub(1) == Some(pair[0]));
    Ok(if is_numbered { Commas::Separate } else { Commas::Decimal })
}

/// `lines` start at the first that is numeric; `headings` are the cells of the line above it.
pub(super) fn sniff(lines: &[Line], headings: Vec<String>, choices: &Choices) -> Read<Sniffed> {
    let numeric = lines.iter().filter(|line| is_numeric(&line.text)).collect::<Vec<_>>();
    let commas = commas_in(&numeric)?;
    let first = &lines[0];
    let delimiters = [b'\t', b';', b'|', b',', b' '].into_iter().filter(|&delimiter| {
        delimiter != b',' || commas == Commas::Separate || first.text.contains('"')
    });
    let is_number = |cell: &String| numbers::parse(cell, commas == Commas::Decimal).is_some();
    let count_in = |line: &Line, delimiter| {
        split_cells(&line.text, delimiter).iter().filter(|cell| is_number(cell)).count()
    };
    let grid = delimiters
        .filter(|_| numeric.len() > 1 && !choices.as_list && !first.text.contains('['))
        .find(|&delimiter| {
            let width = count_in(first, delimiter);
            width > 1
                && numeric[..numeric.len() - 1]
                    .iter()
                    .all(|line| count_in(line, delimiter) == width)
        });
    // Commas at the ends of lines, or a short last line, mean one long list that was wrapped.
    let is_wrapped = |delimiter: &u8| {
        headings.len() < 2
            && (first.text.trim_end().ends_with(',')
                || count_in(numeric[numeric.len() - 1], *delimiter) < count_in(first, *delimiter))
    };
    if let Some(delimiter) = grid.filter(|delimiter| !is_wrapped(delimiter)) {
        return columns_without_header(&numeric, headings, delimiter, choices);
    }
    let is_named = headings.iter().any(|heading| plain(heading) == plain(&choices.column));
    if !(choices.column.is_empty() || choices.column_place() == Some(0) || is_named) {
        let headings = if headings.is_empty() { numbered(1) } else { headings };
        return Err(no_column(&headings, choices));
    }
    let heading = headings.into_iter().find(|heading| !heading.is_empty()).unwrap_or_default();
    let (meaning, unit) = reading_of(&heading);
    Ok(Sniffed::List(
        ListShape {
            unit,
            meaning,
            heading,
            has_known_heading: meaning.is_some() || unit.is_some(),
            first_line: first.number,
            commas,
            is_column: is_column(&numeric, commas),
            keeps_totals: choices.as_list,
            has_rate_labels: false,
        },
        first.start,
    ))
}

/// A list in which every number is labelled as a rate, as a game's own log prints them.
pub(super) fn sniff_rates(lines: &[Line], choices: &Choices) -> Option<Sniffed> {
    let unlabelled = |line: &Line| {
        let text = without_rate_labels(&line.text);
        let labels = line.text.to_ascii_lowercase().matches("fps").count();
        let words = text.split(is_separator).filter(|word| !word.trim_matches(',').is_empty());
        (labels > 0 && words.count() == labels && is_numeric(&text))
            .then_some(Line { text, ..*line })
    };
    let rates = lines.iter().filter_map(unlabelled).collect::<Vec<_>>();
    if rates.len() * 2 <= lines.len() || !choices.column.is_empty() {
        return None;
    }
    let as_list = Choices { as_list: true, ..Choices::default() };
    let Ok(Sniffed::List(list, start)) = sniff(&rates, Vec::new(), &as_list) else { return None };
    let meaning = Some(Meaning::Rates);
    let list = ListShape { meaning, has_rate_labels: true, keeps_totals: choices.as_list, ..list };
    Some(Sniffed::List(list, start))
}

fn numbered(width: usize) -> Vec<String> {
    (1..=width).map(|number| number.to_string()).collect()
}

fn table(lines: &[&Line], headings: Vec<String>, delimiter: u8, column: usize) -> Sniffed {
    let rows = lines.iter().map(|line| split_cells(&line.text, delimiter)).collect::<Vec<_>>();
    let mut shape = TableShape::new(headings, delimiter);
    (shape.column, shape.first_line) = (column, lines[0].number);
    (shape.meaning, shape.unit) = reading_of(&shape.headings[column]);
    Sniffed::Table(shape.taught_by(&rows), lines[0].start)
}

/// False for a heading that mentions a rate, and yet may not head one.
fn is_plain_about_rates(heading: &str) -> bool {
    !plain(heading).contains("fps") || reading_of(heading) != (None, None)
}

/// Takes the chosen column, or the only one that could be frame times, or else the only clock.
fn columns_without_header(
    lines: &[&Line],
    mut headings: Vec<String>,
    delimiter: u8,
    choices: &Choices,
) -> Read<Sniffed> {
    let rows = lines.iter().map(|line| split_cells(&line.text, delimiter)).collect::<Vec<_>>();
    if headings.len() != rows[0].len() {
        headings = numbered(rows[0].len());
    }
    let (mut wobbling, mut clocks) = (Vec::new(), Vec::new());
    for column in 0..headings.len() {
        let cells = || rows.iter().filter_map(|row| Some(row.get(column)?.as_str()));
        let decimal_comma = numbers::has_decimal_commas(cells());
        let values =
            cells().filter_map(|cell| numbers::parse(cell, decimal_comma)).collect::<Vec<_>>();
        let steps = || values.windows(2).map(|pair| pair[1].value - pair[0].value);
        if steps().any(|step| step != 1.0) {
            let rises = values.len() > 8 && steps().all(|step| step > 0.0);
            if rises { &mut clocks } else { &mut wobbling }.push(column);
        }
    }
    let column = match (choices.column_place(), &wobbling[..], &clocks[..]) {
        (Some(place), ..) if place < headings.len() => place,
        _ if !choices.column.is_empty() => return Err(no_column(&headings, choices)),
        (_, [only], _) if is_plain_about_rates(&headings[*only]) => *only,
        (_, [], [only]) if rows.len() >= ENOUGH_FOR_A_CLOCK => *only,
        _ => {
            let known = headings.iter().take(12).map(|heading| quoted(heading)).joined(", ");
            reject!(
                "Line {0} has several columns of numbers, and none is named as frame times. Name the column to use ({1}), or choose the format \"list\" if every number is a frame.",
                lines[0].number,
                known
            )
        }
    };
    Ok(table(lines, headings, delimiter, column))
}

/// Rows of words and numbers, of which only the visitor can tell the column.
pub(super) fn sniff_mixed(lines: &[Line], choices: &Choices) -> Read<Sniffed> {
    let typical = lines.get(lines.len() / 2).map_or("", |line| &line.text);
    let (delimiter, width) = match split_line(typical, typical) {
        (delimiter, cells) if cells.len() > 1 => (delimiter, cells.len()),
        _ => (b' ', split_cells(typical, b' ').len()),
    };
    let cells_of = |line: &Line| split_cells(&line.text, delimiter);
    let is_number = |cell: &String| numbers::parse(cell, false).is_some();
    let first_row = lines
        .iter()
        .map(cells_of)
        .position(|cells| cells.len() >= width && cells.iter().any(is_number));
    let Some(first_row) = first_row else {
        let top = lines.iter().take(20).map(|line| split_line(&line.text, "").1);
        let widest = top.reduce(|a, b| if b.len() > a.len() { b } else { a });
        return Err(no_column(&widest.unwrap_or_default(), choices));
    };
    let rows = lines[first_row..].iter().collect::<Vec<_>>();
    let headings = lines[..first_row].last().map(cells_of).filter(|cells| cells.len() >= width);
    match (choices.column_place().filter(|place| *place < width), headings) {
        (Some(place), headings) => {
            Ok(table(&rows, headings.unwrap_or_else(|| numbered(width)), delimiter, place))
        }
        (None, Some(headings)) => Err(no_column(&headings, choices)),
        (None, None) => reject!(
            "No frame times found: line {0} has words among its numbers, and no headings above it. Give the number of the column to use, from 1 to {1}.",
            rows[0].number,
            width
        ),
    }
}
