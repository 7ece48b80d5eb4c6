//! Stacks a figure's panels, and passes drawing and pointing on to them.

use super::margins::Margins;
use super::options::STAGE;
use super::panel::{Panel, Picking};
use super::picture::Picture;
use super::stage;
use crate::builds::MODULES;
use crate::draw::{Area, DrawList, Ink, Point, TextMeasurer};
use crate::keys::Spec;
use crate::number::within;
use crate::sim::Frame;
use crate::time::Instant;
use std::ops::Range;
use std::rc::Rc;

/// A picture at one width.
pub(crate) struct Layout<'a> {
    picture: &'a Picture<'a>,
    margins: Margins,
    height: f64,
    panels: Vec<(&'static Panel, Area)>,
}

impl<'a> Layout<'a> {
    pub(crate) fn new(picture: &'a Picture<'a>, width: f64) -> Layout<'a> {
        let (margins, mut height, mut panels) = (Margins::new(width), 0.0, Vec::new());
        let registered = || MODULES.iter().flat_map(|module| module.panels);
        let named = |name: &&str| registered().find(|panel| panel.name == *name);
        for &panel in picture.view.panels.iter().filter_map(named) {
            if let Some((height_of, _)) = panel.drawing {
                let h = height_of(picture.scene(), picture.lanes.len(), margins.narrow);
                panels.push((panel, Area { x: 0.0, y: height, w: margins.width, h }));
                height += h;
            }
        }
        Layout { picture, margins, height, panels }
    }

    /// At least `height` tall, if there is a stage to take up the slack.
    pub(crate) fn stretched(mut self, height: f64) -> Layout<'a> {
        let slack = within(height - self.height, 0.0, self.margins.width);
        if let Some(stage) = self.panels.iter().position(|(panel, _)| panel.name == STAGE) {
            self.panels[stage].1.h += slack;
            self.panels[stage + 1..].iter_mut().for_each(|(_, area)| area.y += slack);
            self.height += slack;
        }
        self
    }

    pub(crate) fn height(&self) -> f64 {
        self.height
    }

    pub(crate) fn draw(&self, measurer: Rc<dyn TextMeasurer>) -> DrawList {
        let Layout { picture, margins, height, .. } = self;
        let mut canvas = DrawList::new(margins.width, *height, measurer);
        canvas.lit = picture.view.lit;
        canvas.rect(Ink::Background.fill(), 0.0, 0.0, margins.width, *height);
        for (i, &(panel, area)) in self.panels.iter().enumerate() {
            if i > 0 {
                canvas.rect(Ink::Grid.fill(), 0.0, area.y, margins.width, 1.0);
            }
            if let Some((_, draw)) = panel.drawing {
                draw(&mut canvas, picture, margins, area);
            }
        }
        canvas
    }

    /// Only the drawing of the lane whose code is open. It is empty for a scene too tall to go with the code.
    pub(crate) fn draw_code_lane(&self, measurer: Rc<dyn TextMeasurer>) -> DrawList {
        stage::draw_code_lane(self.picture, self.margins.width, measurer)
    }

    /// The lane and the number of the frame under a point.
    pub(crate) fn frame_at(&self, point: Point) -> Option<(usize, u64)> {
        self.pickable().find_map(|(picking, area)| {
            (picking.frame_at)(self.picture, &self.margins, area, point)
        })
    }

    /// The stretch of time whose frames can be picked: that of the panel with the tooltips, if there is one.
    pub(crate) fn window(&self) -> Range<Instant> {
        match self.pickable().max_by_key(|(picking, _)| picking.tip_anchor.is_some()) {
            Some((picking, _)) => (picking.window)(self.picture),
            None => self.picture.window(),
        }
    }

    /// Whether the picture itself gives a picked frame's numbers.
    pub(crate) fn follows_frames(&self) -> bool {
        self.pickable().any(|(picking, _)| picking.tip_anchor.is_none())
    }

    /// Where a frame's tooltip goes, if any of the frame is in view.
    pub(crate) fn frame_anchor(&self, lane: usize, frame: &Frame) -> Option<Point> {
        self.pickable().find_map(|(picking, area)| {
            picking.tip_anchor?(self.picture, &self.margins, area, lane, frame)
        })
    }

    /// The lane, the key and the amount that a point on the stage stands for, in a scene that can be dragged.
    pub(crate) fn dragged_at(&self, point: Point) -> Option<(usize, &'static Spec, f64)> {
        let (_, area) = self.panels.iter().find(|(panel, _)| panel.name == STAGE)?;
        stage::dragged_at(self.picture, &self.margins, *area, point)
    }

    fn pickable(&self) -> impl Iterator<Item = (&'static Picking, Area)> {
        self.panels.iter().filter_map(|&(panel, area)| Some((panel.picking.as_ref()?, area)))
    }
}
