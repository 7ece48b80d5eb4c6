//! Drawing as data, and the SVG writer.

mod axis;
mod draw_list;
#[cfg(feature = "full")]
pub(crate) mod landscape;
mod shapes;
#[cfg(feature = "full")]
mod svg;

pub(crate) use axis::{Moment, TimeAxis};
pub(crate) use draw_list::{DrawList, TextMeasurer};
pub(crate) use shapes::{Align, Area, Font, Form, INKS, Ink, Marker, Paint, Point, Shape};
#[cfg(feature = "full")]
pub(crate) use svg::{WidestFont, svg};
