//! MangoHud's log, whose unit varies by version.

use crate::capture::dialect::Dialect;
use crate::capture::error::Read;
use crate::capture::found::Found;
use crate::capture::numbers::TimeUnit;
use crate::capture::rows::Row;
use crate::capture::shape::TableShape;

pub(super) struct MangoHud {
    fps: Option<usize>,
    frame_time: Option<usize>,
    gpu_load: Option<usize>,
    /// For seconds, ms and µs: the rows whose `fps` times `frametime` is nearest one, a thousand and a million.
    votes: [u32; 3],
}

impl MangoHud {
    pub(super) fn new(shape: &TableShape) -> MangoHud {
        MangoHud {
            fps: shape.find("fps"),
            frame_time: shape.find("frametime"),
            gpu_load: shape.find("gpuload"),
            votes: [0; 3],
        }
    }
}

impl Dialect for MangoHud {
    fn take(&mut self, row: Row, shape: &TableShape, found: &mut Found) -> Read<()> {
        let Some(number) = shape.frame(row, found) else { return Ok(()) };
        let product = shape.value(row, self.fps).unwrap_or(0.0) * number.value;
        if product > 0.0 {
            self.votes[usize::from(product > 30.0) + usize::from(product > 30_000.0)] += 1;
        }
        let (place, load) = (found.streams.place_of([""; 3])?, shape.value(row, self.gpu_load));
        found.streams[place].presenting.add_gpu_load(load);
        found.streams.push(place, number)
    }

    fn finish(&mut self, shape: &TableShape, found: &mut Found) {
        let units = [TimeUnit::Seconds, TimeUnit::Millis, TimeUnit::Micros];
        let voted = units.into_iter().zip(self.votes).max_by_key(|(_, votes)| *votes);
        if let Some((unit, 1..)) = voted.filter(|_| self.frame_time == Some(shape.column)) {
            found.unit = Some(unit);
        }
    }
}
