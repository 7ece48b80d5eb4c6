//! A run at its playhead, as a plain list of shapes for the canvas and for SVG.

mod caption;
mod chart;
mod display_names;
mod labels;
mod layout;
mod legend;
mod margins;
mod motion;
mod names;
mod options;
mod picture;
mod pipeline;
mod rows;
mod stage;
mod strip;
mod tearing;
mod timeline;

pub(crate) use labels::{describe_frame, measure_text};
pub(crate) use layout::{Layout, panel_height};
pub(crate) use margins::NARROW_BELOW;
pub(crate) use names::{
    LaneName, lane_names, print_labels, read_labels, setting_label, varying_keys,
};
pub(crate) use options::{Panel, View, history_for};
pub(crate) use picture::Picture;
