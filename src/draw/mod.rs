//! Drawing as data, and the SVG writer.

mod axis;
mod damage;
mod draw_list;
mod hash;
pub(crate) mod landscape;
mod shapes;
mod svg;

pub(crate) use axis::{Moment, TimeAxis};
pub(crate) use damage::{Bounds, DamageTracker, TextMetrics};
pub(crate) use draw_list::{DrawList, TextMeasurer};
pub(crate) use hash::{Hash, HashIndex};
pub(crate) use shapes::{Align, Area, Font, Form, INKS, Ink, Marker, Paint, Point, Shape};
pub(crate) use svg::{WidestFont, svg};
