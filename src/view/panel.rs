//! What a panel says about itself. A module brings its panels, and a figure asks for them by name.

use super::margins::Margins;
use super::picture::Picture;
use crate::draw::{Area, DrawList, Point};
use crate::scenes::SceneKind;
use crate::sim::Frame;
use crate::time::Instant;
use std::ops::Range;

/// It may depend on nothing else, so that the page can reserve it from a table before the wasm arrives.
pub(crate) type Height = fn(&SceneKind, lanes: usize, narrow: bool) -> f64;
pub(crate) type Draw = fn(&mut DrawList, &Picture, &Margins, Area);

pub(crate) struct Panel {
    pub name: &'static str,
    /// `None` for a panel that the page makes in HTML.
    pub drawing: Option<(Height, Draw)>,
    pub picking: Option<Picking>,
}

/// How frames are picked in a panel that shows them one by one.
pub(crate) struct Picking {
    pub frame_at: FrameAt,
    /// The stretch of time whose frames are in view.
    pub window: fn(&Picture) -> Range<Instant>,
    /// `None` for a panel that itself gives a picked frame's numbers, and so needs no tooltip.
    pub tip_anchor: Option<TipAnchor>,
}

/// The lane and the number of the frame under a point.
type FrameAt = fn(&Picture, &Margins, Area, Point) -> Option<(usize, u64)>;
/// The top middle of a frame, if any of it is in view.
type TipAnchor = fn(&Picture, &Margins, Area, lane: usize, &Frame) -> Option<Point>;

impl Panel {
    pub(crate) const fn in_html(name: &'static str) -> Panel {
        Panel { name, drawing: None, picking: None }
    }

    pub(crate) const fn drawn(name: &'static str, height: Height, draw: Draw) -> Panel {
        Panel { name, drawing: Some((height, draw)), picking: None }
    }
}
