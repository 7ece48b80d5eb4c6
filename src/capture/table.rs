//! Delimited text with a row for each frame.

use super::dialect::Dialect;
use super::dialects;
use super::error::{Read, reject};
use super::format::Format;
use super::found::Found;
use super::numbers::Number;
use super::parser::Parser;
use super::rows::{Row, Rows};
use super::shape::TableShape;
use crate::words::{Joined, say};

pub(super) struct Table {
    rows: Rows,
    frames: Frames,
}

struct Frames {
    shape: TableShape,
    dialect: Box<dyn Dialect>,
    found: Found,
    /// What whole rows looked like, to tell whether the last is one.
    last_width: usize,
    fewest_places: usize,
}

impl Table {
    pub(super) fn new(mut shape: TableShape) -> Table {
        let mut found = Found::new(shape.format, shape.unit, shape.meaning);
        found.column = [Some(shape.column), shape.added_column]
            .iter()
            .flatten()
            .map(|&i| &shape.headings[i])
            .joined(" + ");
        found.clock = shape.clock.take();
        found.columns = shape.headings.clone();
        let (rows, dialect) = (Rows::new(shape.delimiter, shape.first_line), dialects::of(&shape));
        Table {
            rows,
            frames: Frames { shape, dialect, found, last_width: 0, fewest_places: usize::MAX },
        }
    }
}

impl Frames {
    fn is_data(&mut self, row: Row) -> bool {
        !row.is_blank() && self.dialect.is_data(row, &mut self.shape, &mut self.found)
    }

    fn take(&mut self, row: Row) -> Read<()> {
        if !self.is_data(row) {
            return Ok(());
        }
        if let Some(number) = self.shape.number(row, self.shape.column) {
            (self.last_width, self.fewest_places) =
                (row.width(), self.fewest_places.min(number.places));
        }
        self.dialect.take(row, &self.shape, &mut self.found)
    }

    /// A row with no line ending after it is used only if its frame time is sure to be whole.
    fn take_last(&mut self, row: Row) -> Read<()> {
        if row.line_breaks() > 1 {
            reject!("A quotation mark is never closed, so the end of the file reads as one cell.");
        }
        if !self.is_data(row) {
            return Ok(());
        }
        let needed = self.shape.added_column.unwrap_or(0).max(self.shape.column) + 1;
        let is_short = |number: Number| {
            self.fewest_places != usize::MAX
                && number.places < self.fewest_places
                && self.shape.format != Format::Table
        };
        let is_cut = row.width() < needed
            || (row.width() == needed
                && (needed < self.last_width
                    || self.shape.number(row, needed - 1).is_none_or(is_short)));
        if is_cut {
            self.found.warnings.push(say!("The last line is cut off, so it was left out."));
            return Ok(());
        }
        self.dialect.take(row, &self.shape, &mut self.found)
    }
}

impl Parser for Table {
    fn push(&mut self, text: &[u8]) -> Read<()> {
        if text.is_empty() {
            Ok(())
        } else {
            self.rows.push(text, &mut |row| self.frames.take(row))
        }
    }

    fn finish(mut self: Box<Self>) -> Read<Found> {
        self.rows.push(&[], &mut |row| self.frames.take_last(row))?;
        let Frames { shape, mut dialect, mut found, .. } = self.frames;
        dialect.finish(&shape, &mut found);
        Ok(found)
    }
}
