//! Draws a run at its playhead as a plain list of shapes, for the canvas and for SVG.
//!
//! A figure is a stack of panels. The usual ones are here, with the parts that a module needs to make its own.

pub(crate) mod caption;
mod labels;
mod layout;
pub(crate) mod legend;
mod margins;
mod names;
mod options;
mod panel;
mod picture;
pub(crate) mod stage;
pub(crate) mod tearing;
pub(crate) mod timeline;

pub(crate) use labels::{describe_frame, judder_text, measure_text};
pub(crate) use layout::Layout;
pub(crate) use margins::{Margins, NARROW_BELOW, draw_row_name, name_height};
pub(crate) use names::{
    LaneName, LaneNaming, OwnName, lane_names, print_labels, read_labels, setting_label,
    varying_keys, word_text,
};
pub(crate) use options::{CODE, PACKETS, RECENT, STAGE, TIMELINE, View, history_for};
pub(crate) use panel::{Draw, Height, Panel, Picking};
pub(crate) use picture::Picture;
