//! Telling the formats apart by what is at the head of the file.

use super::choices::Choices;
use super::error::{Read, reject};
use super::headless;
use super::lines::{Line, lines_of, plain};
use super::numbers::{self, TimeUnit};
use super::sniffed::{Sniffed, no_column};
use super::table::{TableShape, split_cells};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// Whether a heading names a frame's length, and in which unit if it says.
fn names_frame_time(name: &str) -> Option<Option<TimeUnit>> {
    const STEMS: [&str; 7] = [
        "frametimes",
        "frametime",
        "unscaleddeltatime",
        "deltatime",
        "delta",
        "dt",
        "frameinterval",
    ];
    if matches!(name, "ms" | "framems" | "msbetweenpresents") {
        return Some(Some(TimeUnit::Millis));
    }
    let rest = STEMS.iter().find_map(|stem| name.strip_prefix(stem))?;
    if rest.is_empty() {
        Some(None)
    } else {
        TimeUnit::named(rest.trim_start_matches("in")).map(Some)
    }
}

fn is_summary(names: &[String]) -> bool {
    let is_statistic = |name: &&String| {
        ["avg", "average", "min", "max", "percentile", "median"]
            .iter()
            .any(|word| name.contains(word))
    };
    names.iter().filter(is_statistic).count() >= 2
}

pub(super) fn sniff(head: &[u8], is_partial: bool, choices: &Choices) -> Read<Sniffed> {
    if head.trim_ascii_start().starts_with(b"{") {
        return Ok(Sniffed::Json);
    }
    let lines = lines_of(head, is_partial);
    // A title may name a column too, so the header is the last candidate before the numbers.
    let mut found = None;
    for (place, line) in lines.iter().enumerate().filter(|_| !choices.as_list) {
        let (delimiter, cells) = widest_split(&line.text);
        if found.is_some() && cells.iter().any(|cell| numbers::parse(cell, false).is_some()) {
            break;
        }
        if !line.text.starts_with("//") {
            found = recognise(cells, delimiter, choices).map(|shape| (shape, place)).or(found);
        }
    }
    if let Some((mut shape, place)) = found
        .take_if(|(shape, _)| shape.headings.iter().filter(|text| !text.is_empty()).count() > 1)
    {
        if shape.format == "PresentMon" && lines[0].text.trim_start_matches('"').starts_with("//") {
            shape.format = "CapFrameX";
        }
        shape.first_line = lines[place].number;
        return Ok(Sniffed::Table(
            shape.fitted_to(&lines[place + 1..])?,
            lines[place].end - usize::from(head[lines[place].end - 1] == b'\n'),
        ));
    }
    let first_data = lines.iter().position(|line| headless::is_numeric(&line.text));
    let above = &lines[..first_data.unwrap_or(lines.len())];
    refuse_summary(above)?;
    let headings = above.last().map(|line| widest_split(&line.text).1).unwrap_or_default();
    let Some(first) = first_data else {
        let cells = lines
            .iter()
            .map(|line| widest_split(&line.text).1)
            .take(20)
            .reduce(|a, b| if b.len() > a.len() { b } else { a })
            .unwrap_or_default();
        return Err(no_column(&cells, choices));
    };
    let mut sniffed = headless::sniff(&lines[first..], headings, choices)?;
    if let (Sniffed::List(list, _), Some((heading, place))) = (&mut sniffed, found) {
        (list.unit, list.running) = (heading.unit, heading.running.then_some(true));
        list.has_known_heading = place + 1 == first;
    }
    Ok(sniffed)
}

fn refuse_summary(lines: &[Line]) -> Read<()> {
    for line in lines {
        let names = widest_split(&line.text).1.iter().map(|cell| plain(cell)).collect::<Vec<_>>();
        if is_summary(&names) || names == ["fps"] {
            reject!(
                "This is a summary: line {0} heads averages or frame rates, and there are no frames. Use the file with a row for each frame.",
                line.number
            );
        }
    }
    Ok(())
}

fn widest_split(text: &str) -> (u8, Vec<String>) {
    let splits = DELIMITERS.iter().map(|&delimiter| (delimiter, split_cells(text, delimiter)));
    splits.max_by_key(|(_, cells)| cells.len()).unwrap_or_default()
}

fn recognise(headings: Vec<String>, delimiter: u8, choices: &Choices) -> Option<TableShape> {
    let names = headings.iter().map(|heading| plain(heading)).collect::<Vec<_>>();
    let find = |wanted: &str| names.iter().position(|name| name == wanted);
    let has = |wanted: &str| find(wanted).is_some();
    let mut shape = TableShape::new(headings, delimiter);
    (shape.application, shape.process, shape.swap_chain) =
        (find("application"), find("processid"), find("swapchainaddress"));
    shape.frame_type = find("frametype");
    let is_presentmon = shape.process.is_some() || has("cpubusy");
    let millis = Some(TimeUnit::Millis);
    (shape.format, shape.column, shape.unit) = if !choices.column.is_empty() {
        let column = find(&plain(&choices.column))
            .filter(|_| numbers::parse(&choices.column, false).is_none())?;
        let in_ms = is_presentmon && !names[column].contains("seconds");
        (
            if is_presentmon { "PresentMon" } else { "Table" },
            column,
            names_frame_time(&names[column]).flatten().or(millis.filter(|_| in_ms)),
        )
    } else if let Some(column) = find("msbetweenpresents") {
        let tool = [("motherboard", "OCAT"), ("gpu0util", "FrameView")]
            .into_iter()
            .find(|(name, _)| has(name));
        (tool.map_or("PresentMon", |(_, tool)| tool), column, millis)
    } else if let Some(column) = find("frametime").filter(|_| is_presentmon) {
        ("PresentMon", column, millis)
    } else if let Some((busy, wait)) = find("cpubusy").zip(find("cpuwait")) {
        shape.added_column = Some(wait);
        ("PresentMon", busy, millis)
    } else if let Some((column, fps)) = find("frametime").zip(find("fps")) {
        (shape.fps, shape.elapsed) = (Some(fps), find("elapsed"));
        ("MangoHud", column, None)
    } else if let Some(column) =
        find("frametime").filter(|_| has("events") || has("gamethreadtime"))
    {
        ("Unreal", column, millis)
    } else if let Some((column, unit)) =
        names.iter().enumerate().find_map(|(i, name)| Some((i, names_frame_time(name)?)))
    {
        (
            if names[column] == "frametimems" && (has("frameindex") || has("frameoffset")) {
                "Unity Profile Analyzer"
            } else {
                "Table"
            },
            column,
            unit,
        )
    } else {
        shape.running = true;
        ("FRAPS", find("timems").filter(|_| !is_summary(&names))?, millis)
    };
    Some(shape)
}
