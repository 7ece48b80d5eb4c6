//! A run at its playhead, as a plain list of shapes for the canvas and for SVG.

mod caption;
mod chart;
mod labels;
mod layout;
mod legend;
mod margins;
mod motion;
mod options;
mod picture;
mod rows;
mod stage;
mod strip;
mod timeline;

pub(crate) use labels::{describe_frame, lane_names, measure_text, setting_label, varying_keys};
pub(crate) use layout::{Layout, panel_height};
pub(crate) use margins::NARROW_BELOW;
pub(crate) use options::{Panel, View};
pub(crate) use picture::Picture;
