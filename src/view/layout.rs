//! Where each panel goes. Heights depend on the width only through [`NARROW_BELOW`], so that the
//! page can reserve them from a table before the wasm arrives.

use super::options::Panel;
use super::shapes::Area;
use super::{chart, stage, timeline};
use crate::number::within;

pub(crate) const NARROW_BELOW: f64 = 600.0;
const NARROWEST: f64 = 200.0;

pub(crate) struct Layout {
    pub width: f64,
    pub height: f64,
    pub narrow: bool,
    pub margin: f64,
    /// Where drawings start, to the right of the lanes' names.
    pub left: f64,
    pub panels: Vec<(Panel, Area)>,
}

pub(crate) fn panel_height(panel: Panel, scene: &str, lanes: usize, narrow: bool) -> f64 {
    match panel {
        Panel::Stage => stage::height(scene, lanes, narrow),
        Panel::Timeline => timeline::height(lanes, narrow),
        _ if panel.is_drawn() => chart::height(lanes, narrow),
        _ => 0.0,
    }
}

impl Layout {
    pub(crate) fn new(width: f64, panels: &[Panel], scene: &str, lanes: usize) -> Layout {
        let (width, narrow) = (width.max(NARROWEST), width < NARROW_BELOW);
        let margin = if narrow { 12.0 } else { 20.0 };
        let left = if narrow { margin } else { margin + within(width * 0.2, 140.0, 180.0) };
        let mut layout = Layout { width, height: 0.0, narrow, margin, left, panels: Vec::new() };
        for &panel in panels.iter().filter(|panel| panel.is_drawn()) {
            let h = panel_height(panel, scene, lanes, narrow);
            layout.panels.push((panel, Area { x: 0.0, y: layout.height, w: width, h }));
            layout.height += h;
        }
        layout
    }

    pub(crate) fn area_of(&self, wanted: Panel) -> Option<Area> {
        self.panels.iter().find(|(panel, _)| *panel == wanted).map(|(_, area)| *area)
    }

    /// A band across the part of the figure that drawings may use.
    pub(crate) fn band(&self, y: f64, h: f64) -> Area {
        Area { x: self.left, y, w: self.width - self.margin - self.left, h }
    }
}
