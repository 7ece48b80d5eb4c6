//! PresentMon's CSV, which OCAT, FrameView and CapFrameX write too: several processes, and how each frame was shown.

use super::frame_types::FrameTypes;
use crate::capture::dialect::Dialect;
use crate::capture::error::Read;
use crate::capture::found::Found;
use crate::capture::presenting::{COLUMNS, Measure};
use crate::capture::rows::Row;
use crate::capture::shape::TableShape;

pub(super) struct PresentMon {
    key: [Option<usize>; 3],
    frame_type: Option<usize>,
    frame_types: FrameTypes,
    app_start: Option<usize>,
    /// The place of each of [`COLUMNS`].
    measures: [Option<usize>; COLUMNS.len()],
}

impl PresentMon {
    pub(super) fn new(shape: &TableShape) -> PresentMon {
        let frame_type = shape.find("frametype");
        let counts_any_present =
            shape.names[shape.column] == "msbetweenpresents" && !shape.is_chosen;
        PresentMon {
            key: ["application", "processid", "swapchainaddress"].map(|name| shape.find(name)),
            frame_type,
            frame_types: FrameTypes::new(shape),
            app_start: frame_type
                .and(shape.find("msbetweenappstart"))
                .filter(|_| counts_any_present),
            measures: COLUMNS.map(|(_, names)| shape.find_any(names)),
        }
    }
}

impl Dialect for PresentMon {
    /// A game's name may well hold "Total", so a label counts only where it is not the name of a process.
    fn is_data(&mut self, row: Row, shape: &mut TableShape, found: &mut Found) -> bool {
        let is_process =
            !row.cell_in(self.key[1]).is_empty() || row.cell_in(self.key[0]).contains('.');
        let is_totals = !is_process && shape.is_totals(row);
        if is_totals {
            found.totals.note(row.line);
        }
        !is_totals && !shape.is_header(row)
    }

    fn take(&mut self, row: Row, shape: &TableShape, found: &mut Found) -> Read<()> {
        let is_own = self.frame_types.is_own(&row.cell_in(self.frame_type), &mut found.warnings);
        let frame = if is_own { shape.frame(row, found) } else { None };
        if is_own && frame.is_none() {
            return Ok(());
        }
        let [application, process, swap_chain] = self.key.map(|column| row.cell_in(column));
        let place = found.streams.place_of([&application, &process, &swap_chain])?;
        let stream = &mut found.streams[place];
        let column = |measure: Measure| self.measures[measure as usize];
        let value = |measure| shape.value(row, column(measure));
        let Some(frame) = frame else {
            stream.generated += 1;
            stream.presenting.add_generated(&value);
            return Ok(());
        };
        stream.lines = Some(stream.lines.as_ref().map_or(row.line, |lines| lines.start)..row.line);
        stream.presenting.add_frame(&|measure| row.cell_in(column(measure)), &value);
        if self.app_start.is_some() {
            stream.app_starts.push(shape.value(row, self.app_start).unwrap_or(frame.value));
        }
        found.streams.push(place, frame)
    }

    /// Among generated frames, `MsBetweenPresents` counts from a present of any type, and is not the loop's time.
    fn finish(&mut self, shape: &TableShape, found: &mut Found) {
        let Some(column) = self.app_start else { return };
        for stream in found.streams.iter_mut().filter(|stream| stream.generated > 0) {
            stream.values = std::mem::take(&mut stream.app_starts);
            stream.column = Some(shape.headings[column].clone());
        }
    }
}
