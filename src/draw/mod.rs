//! Drawing as data, and the SVG writer.

mod axis;
mod draw_list;
pub(crate) mod landscape;
mod shapes;
mod svg;

pub(crate) use axis::{Moment, TimeAxis};
pub(crate) use draw_list::{DrawList, TextMeasurer};
pub(crate) use shapes::{Align, Area, Font, Form, INKS, Ink, Marker, Paint, Point, Shape};
pub(crate) use svg::{WidestFont, svg};
