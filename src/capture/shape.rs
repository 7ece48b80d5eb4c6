//! Which columns of a table hold what, and how their numbers are written.

use super::clock::Clock;
use super::error::{Read, reject};
use super::format::{Format, Meaning};
use super::found::Found;
use super::headings::plain;
use super::lines::Line;
use super::numbers::{self, Number, TimeUnit};
use super::rows::{Row, split_cells};
use super::totals;

#[derive(Default)]
pub(super) struct TableShape {
    pub format: Format,
    pub headings: Vec<String>,
    /// The headings, made [`plain`].
    pub names: Vec<String>,
    pub delimiter: u8,
    pub first_line: u64,
    pub column: usize,
    /// Whether the visitor chose the column.
    pub is_chosen: bool,
    pub added_column: Option<usize>,
    pub unit: Option<TimeUnit>,
    pub meaning: Option<Meaning>,
    pub clock: Option<Clock>,
    /// Whether PresentMon's `FrameType` marks any of the first rows as the application's.
    pub has_application_frames: bool,
    decimal_comma: bool,
    /// Where a word such as "Average" marks a row of totals.
    label_columns: Vec<usize>,
    /// Whether the first column counts up, so that a word there, in any language, is such a label.
    is_numbered: bool,
}

impl TableShape {
    pub(super) fn new(headings: Vec<String>, delimiter: u8) -> TableShape {
        let mut shape = TableShape { delimiter, ..TableShape::default() };
        shape.set_headings(headings);
        shape
    }

    pub(super) fn set_headings(&mut self, headings: Vec<String>) {
        self.names = headings.iter().map(|heading| plain(heading)).collect();
        self.headings = headings;
    }

    /// Takes a later row of headings, in which the column may have moved. False if it is gone.
    pub(super) fn follow(&mut self, headings: Vec<String>) -> bool {
        let Some(column) =
            headings.iter().position(|heading| plain(heading) == self.names[self.column])
        else {
            return false;
        };
        self.set_headings(headings);
        self.column = column;
        true
    }

    pub(super) fn find(&self, wanted: &str) -> Option<usize> {
        self.names.iter().position(|name| name == wanted)
    }

    /// The first of `wanted` that is there.
    pub(super) fn find_any(&self, wanted: &[&str]) -> Option<usize> {
        wanted.iter().find_map(|name| self.find(name))
    }

    /// Learns the decimal mark from the first rows, and which columns say "max" or "low" as a matter of course.
    pub(super) fn taught_by(mut self, rows: &[Vec<String>]) -> TableShape {
        let cells =
            |column: usize| rows.iter().filter_map(move |row| Some(row.get(column)?.as_str()));
        self.decimal_comma = numbers::has_decimal_commas(cells(self.column));
        let is_rarely_label = |column: &usize| {
            cells(*column).filter(|cell| totals::is_label(cell)).count() * 2 <= rows.len()
        };
        let beside = [0, self.column.saturating_sub(1), self.column + 1];
        self.label_columns = beside.into_iter().filter(is_rarely_label).collect();
        let counters = cells(0).filter_map(|cell| cell.parse::<u64>().ok()).collect::<Vec<_>>();
        self.is_numbered = self.column > 0
            && counters.len() * 2 > rows.len().max(4)
            && counters.is_sorted_by(|a, b| a < b);
        let is_application = |cell: &str| cell.eq_ignore_ascii_case("application");
        self.has_application_frames =
            self.find("frametype").is_some_and(|column| cells(column).any(is_application));
        self.clock = Clock::find(self.format, &self.names, self.column, rows);
        self
    }

    /// Checks that the first rows line up with the header.
    pub(super) fn fitted_to(self, lines: &[Line]) -> Read<TableShape> {
        let rows =
            lines.iter().map(|line| split_cells(&line.text, self.delimiter)).collect::<Vec<_>>();
        let is_too_long =
            |row: &&Vec<String>| row.iter().skip(self.headings.len()).any(|cell| !cell.is_empty());
        // Unreal names its later columns only at the end. The other two have rows of several kinds.
        let is_ragged =
            matches!(self.format, Format::Unreal | Format::Afterburner | Format::Gfxinfo);
        if !is_ragged && rows.iter().filter(is_too_long).count() * 2 > rows.len() {
            reject!(
                "The rows from line {0} on have more cells than the header. If the commas are decimal commas, save the file with semicolons between the cells.",
                lines[0].number
            );
        }
        Ok(self.taught_by(&rows))
    }

    pub(super) fn number(&self, row: Row, column: usize) -> Option<Number> {
        numbers::parse(&row.cell(column), self.decimal_comma)
    }

    pub(super) fn value(&self, row: Row, column: Option<usize>) -> Option<f64> {
        Some(self.number(row, column?)?.value)
    }

    pub(super) fn is_header(&self, row: Row) -> bool {
        self.number(row, self.column).is_none()
            && plain(&row.cell(self.column)) == self.names[self.column]
    }

    pub(super) fn is_totals(&self, row: Row) -> bool {
        let is_worded = || totals::is_word(&row.cell(0)) && self.number(row, self.column).is_some();
        (self.is_numbered && is_worded())
            || self.label_columns.iter().any(|&column| totals::is_label(&row.cell(column)))
    }

    /// The row's frame time. A row that should have one and does not is counted.
    pub(super) fn frame(&self, row: Row, found: &mut Found) -> Option<Number> {
        let added = self.added_column.map_or(Some(0.0), |column| self.value(row, Some(column)));
        let number = self.number(row, self.column).zip(added);
        if number.is_none() && !self.is_header(row) {
            found.skip(row.line);
        }
        if let Some(clock) = found.clock.as_mut().filter(|_| number.is_some()) {
            clock.note(&row.cell(clock.column));
        }
        number.map(|(number, added)| Number { value: number.value + added, ..number })
    }
}
