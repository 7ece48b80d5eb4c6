//! The frame that the visitor has picked, with the pointer or the keyboard, and its tooltip.

use crate::record::record;
use crate::view::{Layout, Picture, describe_frame};

record! {
    /// A frame's numbers, and the point to put them by.
    struct Tip {
        lines: Vec<String>,
        x: f64,
        y: f64,
        /// False where the picture says as much, and they are only to be read aloud.
        is_shown: bool,
    }
}

/// A lane, and the number of one of its frames.
#[derive(Clone, Copy, Default)]
pub(super) struct FramePicker(Option<(usize, u64)>);

impl FramePicker {
    /// On the frame under a point of a figure `width` wide, or on none.
    pub(super) fn at(picture: &Picture, width: f64, x: f64, y: f64) -> FramePicker {
        FramePicker(Layout::new(picture, width).frame_at((x, y)))
    }

    pub(super) fn picked(self) -> Option<(usize, u64)> {
        self.0
    }

    /// Moved by whole frames and lanes, starting from the first lane's newest frame.
    pub(super) fn moved(self, picture: &Picture, frames: i8, lanes: i8) -> FramePicker {
        let window = Layout::new(picture, 0.0).window();
        let (from_lane, index) = self.0.unzip();
        let from_lane = from_lane.unwrap_or(0);
        let from = &picture.lanes[from_lane];
        let picked = index.and_then(|index| from.frame(index));
        let time = picked.map_or(window.end, |frame| frame.start);
        let to_lane = from_lane.saturating_add_signed(lanes.into()).min(picture.lanes.len() - 1);
        let to = &picture.lanes[to_lane];
        let log = to.frames();
        let in_view = log.partition_point(|frame| frame.end < window.start);
        let log = &log[..log.partition_point(|frame| frame.start <= window.end)];
        let here = match index.filter(|_| lanes == 0) {
            Some(index) => log.partition_point(|frame| frame.index <= index),
            None => log.partition_point(|frame| frame.start <= time),
        };
        let place = here.saturating_add_signed(isize::from(frames) - 1).max(in_view);
        let frame = log.get(place).or(log.last());
        FramePicker(frame.map(|frame| (to_lane, frame.index)))
    }

    pub(super) fn tip(self, picture: &Picture, width: f64) -> Option<Tip> {
        let (index, number) = self.0?;
        let lane = &picture.lanes[index];
        let (frame, layout) = (lane.frame(number)?, Layout::new(picture, width));
        let anchor = layout.frame_anchor(index, frame);
        let (x, y) = anchor.or(layout.follows_frames().then_some((0.0, 0.0)))?;
        let lines = describe_frame(&picture.names[index].short, lane, frame);
        Some(Tip { lines, x, y, is_shown: anchor.is_some() })
    }
}
