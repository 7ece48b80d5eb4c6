//! Delimited text with a row for each frame.

use super::error::{Read, reject};
use super::lines::{Line, plain};
use super::numbers::{self, Number, TimeUnit};
use super::parser::{Parser, cut_off_note};
use super::streams::Found;
use crate::number::{brief, percent};
use crate::words::Joined;
use crate::words::say;
use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use std::cell::RefCell;

const LONGEST_ROW: usize = 1 << 20;
const MOST_CELLS: usize = 1 << 14;

/// Which columns hold what.
#[derive(Default)]
pub(super) struct TableShape {
    pub format: &'static str,
    pub headings: Vec<String>,
    delimiter: u8,
    decimal_comma: bool,
    pub first_line: u64,
    pub column: usize,
    pub added_column: Option<usize>,
    pub unit: Option<TimeUnit>,
    pub running: bool,
    pub application: Option<usize>,
    pub process: Option<usize>,
    pub swap_chain: Option<usize>,
    pub frame_type: Option<usize>,
    pub fps: Option<usize>,
    pub elapsed: Option<usize>,
}

impl TableShape {
    pub(super) fn new(headings: Vec<String>, delimiter: u8) -> TableShape {
        TableShape { headings, delimiter, ..TableShape::default() }
    }

    /// Learns the decimal mark from the first rows.
    pub(super) fn with_marks_of(mut self, rows: &[Vec<String>]) -> TableShape {
        self.decimal_comma = numbers::has_decimal_commas(
            rows.iter().filter_map(|row| Some(row.get(self.column)?.as_str())),
        );
        self
    }

    /// Checks that the first rows line up with the header.
    pub(super) fn fitted_to(self, lines: &[Line]) -> Read<TableShape> {
        let rows =
            lines.iter().map(|line| split_cells(&line.text, self.delimiter)).collect::<Vec<_>>();
        let is_too_long =
            |row: &&Vec<String>| row.iter().skip(self.headings.len()).any(|cell| !cell.is_empty());
        // Unreal adds columns as it goes, and names them all at the end.
        if self.format != "Unreal" && rows.iter().filter(is_too_long).count() * 2 > rows.len() {
            reject!(
                "The rows from line {0} on have more cells than the header. If the commas are decimal commas, save the file with semicolons between the cells.",
                lines[0].number
            );
        }
        Ok(self.with_marks_of(&rows))
    }
}

/// Splits text into rows of cells, minding quotes.
struct Rows {
    reader: Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
    filled: (usize, usize),
}

#[derive(Clone, Copy)]
struct Row<'a> {
    text: &'a [u8],
    ends: &'a [usize],
}

impl<'a> Row<'a> {
    fn cell(self, column: usize) -> std::borrow::Cow<'a, str> {
        let start =
            column.checked_sub(1).and_then(|before| self.ends.get(before)).copied().unwrap_or(0);
        String::from_utf8_lossy(
            self.ends.get(column).map_or(&[][..], |&end| self.text[start..end].trim_ascii()),
        )
    }
}

impl Rows {
    fn new(reader: Reader, room: usize) -> Rows {
        Rows { reader, text: vec![0; room], ends: vec![0; room.min(MOST_CELLS)], filled: (0, 0) }
    }

    /// Calls `take` with each row that `input` completes, and its line. Empty input ends the last row.
    fn push(&mut self, mut input: &[u8], take: &mut dyn FnMut(Row, u64) -> Read<()>) -> Read<()> {
        loop {
            let (result, read, written, cells) = self.reader.read_record(
                input,
                &mut self.text[self.filled.0..],
                &mut self.ends[self.filled.1..],
            );
            let ended_line = u64::from(input[..read].ends_with(b"\n"));
            input = &input[read..];
            self.filled = (self.filled.0 + written, self.filled.1 + cells);
            match result {
                ReadRecordResult::Record => {
                    let (length, cells) = std::mem::take(&mut self.filled);
                    take(
                        Row { text: &self.text[..length], ends: &self.ends[..cells] },
                        self.reader.line() - ended_line,
                    )?;
                }
                ReadRecordResult::OutputFull | ReadRecordResult::OutputEndsFull => {
                    reject!(
                        "A row is over 1 MB long or has too many cells. Look for a quotation mark that is never closed."
                    )
                }
                _ => {}
            }
            if input.is_empty() {
                return Ok(());
            }
        }
    }
}

/// Building a reader costs far more than splitting a line, so each kind is built once.
fn line_reader(delimiter: u8) -> Reader {
    thread_local! {
        static BUILT: RefCell<Vec<(u8, Reader)>> = const { RefCell::new(Vec::new()) };
    }
    BUILT.with_borrow_mut(|built| {
        let place = built.iter().position(|(known, _)| *known == delimiter).unwrap_or_else(|| {
            // A copy of a reader lacks its DFA's tables, so it must use the NFA.
            built.push((delimiter, ReaderBuilder::new().delimiter(delimiter).nfa(true).build()));
            built.len() - 1
        });
        built[place].1.clone()
    })
}

pub(super) fn split_cells(line: &str, delimiter: u8) -> Vec<String> {
    let (mut rows, mut cells) = (Rows::new(line_reader(delimiter), line.len() + 2), Vec::new());
    let mut take = |row: Row, _| {
        cells = (0..row.ends.len())
            .map(|column| row.cell(column).trim().trim_matches('"').into())
            .collect::<Vec<_>>();
        Ok(())
    };
    // A line with too many cells has no header in it, and is left with none.
    let _ = rows.push(line.as_bytes(), &mut take).and_then(|()| rows.push(&[], &mut take));
    cells
}

pub(super) struct Table {
    rows: Rows,
    frames: Frames,
}

struct Frames {
    shape: TableShape,
    found: Found,
    generated: u64,
    is_over: bool,
    last_cells: usize,
    fewest_places: usize,
    /// MangoHud: votes on whether `fps` times `frametime` is nearer a million than a thousand, and `elapsed` at each end.
    micros_votes: i64,
    elapsed: Option<(f64, f64)>,
}

impl Table {
    pub(super) fn new(shape: TableShape) -> Table {
        let mut found = Found::new(shape.format, shape.unit, shape.running.then_some(true));
        found.column = [Some(shape.column), shape.added_column]
            .iter()
            .flatten()
            .map(|&i| &shape.headings[i])
            .joined(" + ");
        found.columns = shape.headings.clone();
        let mut rows =
            Rows::new(ReaderBuilder::new().delimiter(shape.delimiter).build(), LONGEST_ROW);
        rows.reader.set_line(shape.first_line);
        let frames = Frames {
            shape,
            found,
            generated: 0,
            is_over: false,
            last_cells: 0,
            fewest_places: usize::MAX,
            micros_votes: 0,
            elapsed: None,
        };
        Table { rows, frames }
    }
}

impl Frames {
    fn number(&self, row: Row, column: usize) -> Option<Number> {
        numbers::parse(&row.cell(column), self.shape.decimal_comma)
    }

    fn take(&mut self, row: Row, line: u64) -> Read<()> {
        if self.is_over || row.text.trim_ascii().is_empty() {
            return Ok(());
        }
        let shape = &self.shape;
        let text =
            |column: Option<usize>| column.map(|column| row.cell(column)).unwrap_or_default();
        let kind = text(shape.frame_type);
        if !["", "Application", "NotSet", "Unspecified", "NA"]
            .iter()
            .any(|own| kind.eq_ignore_ascii_case(own))
            && plain(&kind) != "frametype"
        {
            self.generated += 1;
            return Ok(());
        }
        let added =
            shape.added_column.map_or(Some(0.0), |column| Some(self.number(row, column)?.value));
        // What follows Unreal's frames is metadata, some of it private, and some of it numbers.
        let is_metadata = shape.format == "Unreal" && row.cell(0).starts_with('[');
        let Some((mut number, added)) =
            self.number(row, shape.column).zip(added).filter(|_| !is_metadata)
        else {
            let is_header = plain(&row.cell(shape.column)) == plain(&shape.headings[shape.column]);
            self.is_over = is_metadata || (is_header && shape.format == "Unreal");
            if !is_header && !is_metadata {
                self.found.skip(line);
            }
            return Ok(());
        };
        number.value += added;
        if let Some(fps) =
            shape.fps.and_then(|column| self.number(row, column)).filter(|fps| fps.value > 0.0)
        {
            self.micros_votes += if fps.value * number.value > 30_000.0 { 1 } else { -1 };
        }
        if let Some(now) = shape.elapsed.and_then(|column| self.number(row, column)) {
            self.elapsed = Some((self.elapsed.map_or(now.value, |(first, _)| first), now.value));
        }
        (self.last_cells, self.fewest_places) =
            (row.ends.len(), self.fewest_places.min(number.places));
        self.found
            .add([&text(shape.application), &text(shape.process), &text(shape.swap_chain)], number)
    }

    /// A row with no line ending after it is used only if its frame time is sure to be whole.
    fn take_last(&mut self, row: Row, line: u64) -> Read<()> {
        if row.text.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count() > 1 {
            reject!("A quotation mark is never closed, so the end of the file reads as one cell.");
        }
        let needed = self.shape.added_column.unwrap_or(0).max(self.shape.column) + 1;
        let is_short = |number: Number| {
            self.fewest_places != usize::MAX
                && number.places < self.fewest_places
                && self.shape.format != "Table"
        };
        let is_cut = row.ends.len() < needed
            || (row.ends.len() == needed
                && (needed < self.last_cells || self.number(row, needed - 1).is_none_or(is_short)));
        if is_cut && !self.is_over && !row.text.trim_ascii().is_empty() {
            self.found.warnings.push(cut_off_note());
            return Ok(());
        }
        self.take(row, line)
    }

    /// MangoHud may log one sample every so often in place of every frame.
    fn check_mangohud(&mut self) {
        let unit = if self.micros_votes > 0 { TimeUnit::Micros } else { TimeUnit::Millis };
        self.found.unit = (self.micros_votes != 0).then_some(unit);
        let (count, sum) = self.found.count_and_sum();
        let Some(span_ms) = self.elapsed.map(|(first, last)| (last - first) / 1e6) else { return };
        let covered = unit.in_ms(sum) / span_ms;
        if count > 1 && span_ms > 0.0 && covered < 0.8 {
            let every = brief(span_ms / (count - 1) as f64);
            self.found.warnings.push(say!("These rows are samples, one every {0} ms, and cover {1} of the elapsed time. Frames between them are missing: log with log_interval=0.", every, percent(covered)));
        }
    }
}

impl Parser for Table {
    fn push(&mut self, text: &[u8]) -> Read<()> {
        if text.is_empty() {
            Ok(())
        } else {
            self.rows.push(text, &mut |row, line| self.frames.take(row, line))
        }
    }

    fn finish(mut self: Box<Self>) -> Read<Found> {
        self.rows.push(&[], &mut |row, line| self.frames.take_last(row, line))?;
        let mut frames = self.frames;
        if frames.shape.fps.is_some() {
            frames.check_mangohud();
        }
        if frames.generated > 0 {
            frames.found.warnings.push(say!(
                "Left out {0} generated frames, which the game's loop never ran.",
                frames.generated
            ));
        }
        Ok(frames.found)
    }
}
