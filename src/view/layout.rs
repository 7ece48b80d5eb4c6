//! Where each panel goes. Heights depend on the width only through [`super::NARROW_BELOW`], so that
//! the page can reserve them from a table before the wasm arrives.

use super::margins::Margins;
use super::options::Panel;
use super::picture::Picture;
use super::pipeline::{self, Pipeline};
use super::{chart, motion, rows, stage, strip, timeline};
use crate::draw::{Area, DrawList, Ink, Point, TextMeasurer};
use crate::keys::Spec;
use crate::number::within;
use crate::scenes::SceneKind;
use crate::sim::Frame;
use crate::time::Instant;
use std::ops::Range;
use std::rc::Rc;

/// `None` for a panel that is HTML.
pub(crate) fn panel_height(
    panel: Panel,
    scene: &SceneKind,
    lanes: usize,
    narrow: bool,
) -> Option<f64> {
    match panel {
        Panel::Stage => Some(stage::height(scene, lanes, narrow)),
        Panel::Timeline => Some(timeline::height(lanes, narrow)),
        Panel::Chart(_) | Panel::Strip | Panel::Motion => Some(rows::height(lanes, narrow)),
        Panel::Pipeline => Some(pipeline::height(lanes, narrow)),
        _ => None,
    }
}

/// A picture at one width.
pub(crate) struct Layout<'a> {
    picture: &'a Picture<'a>,
    margins: Margins,
    height: f64,
    panels: Vec<(Panel, Area)>,
}

impl<'a> Layout<'a> {
    pub(crate) fn new(picture: &'a Picture<'a>, width: f64) -> Layout<'a> {
        let (margins, mut height, mut panels) = (Margins::new(width), 0.0, Vec::new());
        for &panel in &picture.view.panels {
            if let Some(h) =
                panel_height(panel, picture.scene(), picture.lanes.len(), margins.narrow)
            {
                panels.push((panel, Area { x: 0.0, y: height, w: margins.width, h }));
                height += h;
            }
        }
        Layout { picture, margins, height, panels }
    }

    /// At least `height` tall, if there is a stage to take up the slack.
    pub(crate) fn stretched(mut self, height: f64) -> Layout<'a> {
        let slack = within(height - self.height, 0.0, self.margins.width);
        if let Some(stage) = self.panels.iter().position(|(panel, _)| *panel == Panel::Stage) {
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
            match panel {
                Panel::Stage => stage::draw(&mut canvas, picture, margins, area),
                Panel::Timeline => timeline::draw(&mut canvas, picture, margins, area),
                Panel::Chart(chart) => chart::draw(&mut canvas, picture, margins, area, chart),
                Panel::Strip => strip::draw(&mut canvas, picture, margins, area),
                Panel::Motion => motion::draw(&mut canvas, picture, margins, area),
                Panel::Pipeline => Pipeline::new(picture, margins, area).draw(&mut canvas),
                _ => {}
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
        if let Some(found) = self.pipeline().and_then(|pipeline| pipeline.frame_at(point)) {
            return Some(found);
        }
        timeline::frame_at(self.picture, &self.margins, self.area_of(Panel::Timeline)?, point)
    }

    /// The stretch of time whose frames can be picked.
    pub(crate) fn window(&self) -> Range<Instant> {
        if let Some(pipeline) = self.pipeline().filter(|_| self.area_of(Panel::Timeline).is_none())
        {
            return pipeline.window();
        }
        self.picture.moment.window(self.picture.view.window)
    }

    /// Whether the picture itself gives a picked frame's numbers.
    pub(crate) fn follows_frames(&self) -> bool {
        self.area_of(Panel::Pipeline).is_some()
    }

    fn pipeline(&self) -> Option<Pipeline<'_>> {
        Some(Pipeline::new(self.picture, &self.margins, self.area_of(Panel::Pipeline)?))
    }

    /// The top middle of a frame's bars, if any of it is in view.
    pub(crate) fn frame_anchor(&self, lane: usize, frame: &Frame) -> Option<Point> {
        timeline::frame_anchor(
            self.picture,
            &self.margins,
            self.area_of(Panel::Timeline)?,
            lane,
            frame,
        )
    }

    /// The lane, the key and the amount that a point on the stage stands for, in a scene that can be dragged.
    pub(crate) fn dragged_at(&self, point: Point) -> Option<(usize, &'static Spec, f64)> {
        stage::dragged_at(self.picture, &self.margins, self.area_of(Panel::Stage)?, point)
    }

    fn area_of(&self, wanted: Panel) -> Option<Area> {
        self.panels.iter().find(|(panel, _)| *panel == wanted).map(|(_, area)| *area)
    }
}
