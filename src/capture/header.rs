//! Telling the formats apart by what is at the head of the file.

use super::choices::Choices;
use super::dialects::{afterburner, gfxinfo};
use super::error::{Read, reject};
use super::format::{Format, Meaning};
use super::headings::{is_summary, names_length, names_rate, plain};
use super::headless;
use super::lines::{Line, lines_of};
use super::numbers::{self, TimeUnit};
use super::recognise::recognise;
use super::rows::split_line;
use super::shape::TableShape;
use super::sniffed::{Sniffed, no_column};

/// This many lines are studied.
const MOST_LINES: usize = 400;

pub(super) fn sniff(head: &[u8], is_partial: bool, choices: &Choices) -> Read<Sniffed> {
    let text = head.trim_ascii_start();
    if text.strip_prefix(b"[").unwrap_or(text).trim_ascii_start().starts_with(b"{") {
        return Ok(Sniffed::Json);
    }
    let all = lines_of(head, is_partial);
    // These tools write other tables first, whose headings and numbers must not be taken for frames.
    let announced = all.iter().position(|line| {
        !choices.as_list && (afterburner::is_header(&line.text) || gfxinfo::is_header(&line.text))
    });
    if announced.is_none()
        && !choices.as_list
        && all.iter().any(|line| gfxinfo::is_banner(&line.text))
    {
        reject!(
            "This gfxinfo report has no list of frames. It does not see games that draw with OpenGL or Vulkan. For any other app, record it with: adb shell dumpsys gfxinfo PACKAGE framestats"
        );
    }
    let lines = &all[announced.unwrap_or(0)..];
    let lines = &lines[..lines.len().min(MOST_LINES)];
    let candidates = match announced {
        Some(_) => 1,
        None if choices.as_list => 0,
        None => lines.len(),
    };
    let mut found = find_header(lines, candidates, choices)?;
    if let Some((mut shape, place)) = found
        .take_if(|(shape, _)| shape.headings.iter().filter(|text| !text.is_empty()).count() > 1)
    {
        if shape.format == Format::PresentMon
            && lines[0].text.trim_start_matches('"').starts_with("//")
        {
            shape.format = Format::CapFrameX;
        }
        let header = &lines[place];
        let start;
        (start, shape.first_line) = match shape.format {
            // The text above the header names the process and the window.
            Format::Gfxinfo => (0, 1),
            _ => (header.end - usize::from(head[header.end - 1] == b'\n'), header.number),
        };
        return Ok(Sniffed::Table(shape.fitted_to(&lines[place + 1..])?, start));
    }
    if announced.is_some() {
        return Err(no_column(&heading_cells(lines).1, choices));
    }
    without_header(lines, found, choices)
}

/// A title may name a column too, so of the first `candidates` lines the header is the last that fits before the numbers.
fn find_header(
    lines: &[Line],
    candidates: usize,
    choices: &Choices,
) -> Read<Option<(TableShape, usize)>> {
    let mut found: Option<(TableShape, usize)> = None;
    for (place, line) in lines[..candidates].iter().enumerate() {
        let (delimiter, cells) = heading_cells(&lines[place..]);
        if found.is_some() && cells.iter().any(|cell| numbers::parse(cell, false).is_some()) {
            break;
        }
        if let Some((shape, _)) = &mut found
            && let Some(unit) = unit_under(shape, &cells)
        {
            shape.unit = Some(unit);
        } else if !line.text.starts_with("//") {
            found = recognise(cells, delimiter, choices).map(|shape| (shape, place)).or(found);
        }
    }
    match found {
        Some((shape, _)) if shape.column >= shape.headings.len() => {
            Err(no_column(&shape.headings, choices))
        }
        found => Ok(found),
    }
}

/// The unit of the column, if `cells` are a row of units under its headings.
fn unit_under(shape: &TableShape, cells: &[String]) -> Option<TimeUnit> {
    TimeUnit::named(&plain(cells.get(shape.column)?))
        .filter(|_| cells.len() == shape.headings.len() && shape.meaning != Some(Meaning::Rates))
}

/// `lone` is a known heading that has no others beside it, with its place.
fn without_header(
    lines: &[Line],
    lone: Option<(TableShape, usize)>,
    choices: &Choices,
) -> Read<Sniffed> {
    if let Some(rates) = headless::sniff_rates(lines, choices) {
        return Ok(rates);
    }
    let is_numeric = |line: &&Line| headless::is_numeric(&line.text);
    let first = lines.iter().position(|line| is_numeric(&line));
    refuse_summary(&lines[..first.unwrap_or(lines.len())], choices)?;
    if lone.as_ref().is_some_and(|(_, place)| place + 1 == lines.len()) && first.is_none() {
        reject!("There are no frames in this capture.");
    }
    let is_mostly_words = || lines.iter().filter(is_numeric).count() * 2 < lines.len();
    let is_later_column = choices.column_place().is_some_and(|place| place > 0);
    let Some(first) = first.filter(|_| !(is_later_column && is_mostly_words())) else {
        return headless::sniff_mixed(lines, choices);
    };
    let headings = first.checked_sub(1).map(|above| heading_cells(&lines[above..]).1);
    let mut sniffed = headless::sniff(&lines[first..], headings.unwrap_or_default(), choices)?;
    if let (Sniffed::List(list, _), Some((heading, place))) = (&mut sniffed, lone) {
        list.unit = heading.unit.or(list.unit);
        list.meaning = heading.meaning.or(list.meaning);
        list.has_known_heading = place + 1 == first;
    }
    Ok(sniffed)
}

fn refuse_summary(lines: &[Line], choices: &Choices) -> Read<()> {
    for line in lines.iter().filter(|_| choices.column.is_empty()) {
        let names = split_line(&line.text, "").1.iter().map(|cell| plain(cell)).collect::<Vec<_>>();
        if is_summary(&names) {
            reject!(
                "This is a summary: line {0} heads averages or frame rates, and there are no frames. Use the file with a row for each frame.",
                line.number
            );
        }
    }
    Ok(())
}

/// The delimiter and the cells of the first of `lines`, read as headings of the rest.
fn heading_cells(lines: &[Line]) -> (u8, Vec<String>) {
    let (text, below) = (&lines[0].text, &lines[1..lines.len().min(20)]);
    match split_line(text, below.first().map_or("", |line| &line.text)) {
        (b',', cells) if is_one_heading(text, &cells, below) => (b',', vec![cells.join(", ")]),
        split => split,
    }
}

/// Whether the comma is punctuation, as in "Frametime, ms" above "16,5".
fn is_one_heading(text: &str, cells: &[String], below: &[Line]) -> bool {
    let [_, second] = cells else { return false };
    let is_single = |line: &&Line| numbers::parse(&line.text, true).is_some();
    if below.iter().filter(is_single).count() * 2 <= below.len() {
        return false;
    }
    let names_column = |name: &str| names_length(name).is_some() || names_rate(name);
    let second = plain(second);
    let is_column_of_its_own = names_column(&second) && TimeUnit::named(&second).is_none();
    let wholes = below.iter().map(|line| line.text.split(',').next()?.trim().parse::<u64>().ok());
    let counts_up = wholes.is_sorted_by(|a, b| a.is_some() && a < b);
    // Whatever puts a space after the comma between headings would put one between numbers.
    let is_spaced_alone = text.contains(", ") && !below.iter().any(|line| line.text.contains(", "));
    (names_column(&plain(&cells[0])) && names_column(&plain(text)))
        || (is_spaced_alone && !is_column_of_its_own && !counts_up)
}
