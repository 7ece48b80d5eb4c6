//! A file for each tool whose table needs more than reading one column.

pub(super) mod afterburner;
mod frame_types;
pub(super) mod gfxinfo;
mod mangohud;
mod presentmon;
mod unreal;

use super::dialect::{Dialect, Plain};
use super::format::Format;
use super::shape::TableShape;

pub(super) fn of(shape: &TableShape) -> Box<dyn Dialect> {
    match shape.format {
        Format::Afterburner => Box::new(afterburner::Afterburner::default()),
        Format::Gfxinfo => Box::new(gfxinfo::Gfxinfo::default()),
        Format::MangoHud => Box::new(mangohud::MangoHud::new(shape)),
        Format::Unreal => Box::new(unreal::Unreal::default()),
        format if format.is_presentmon_csv() => Box::new(presentmon::PresentMon::new(shape)),
        _ => Box::new(Plain),
    }
}
