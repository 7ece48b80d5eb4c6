//! What each lane's display shows, between the lane's name and its verdict.

mod camera;
mod caption;
mod crowd;
mod input;
mod jump;
mod lifecycle;
mod race;
mod steering;
mod wall;

use super::Picture;
use super::labels::LaneName;
use super::layout::Layout;
use super::options::Panel;
use super::shapes::{Area, Ink, Point, Sheet};
use crate::number::within;
use crate::scenario::{Key, Settings};
use crate::scenes::Pose;
use crate::sim::{Mark, Processor, Response};
use crate::time::Span;

const PADDING: f64 = 7.0;

/// How one scene is drawn.
struct Stage {
    scene: &'static str,
    /// Of the drawing alone, in a wide figure and in a narrow one.
    heights: [f64; 2],
    /// The most lanes side by side, wide and narrow; 0 gives each lane a full row.
    columns: [usize; 2],
    draw: fn(&mut Sheet, &Shot),
}

static STAGES: &[Stage] = &[
    race::STAGE,
    wall::STAGE,
    jump::STAGE,
    camera::STAGE,
    input::STAGE,
    lifecycle::STAGE,
    steering::STAGE,
    crowd::STAGE,
];

/// One lane, and where to draw it.
struct Shot<'a> {
    picture: &'a Picture<'a>,
    lane: &'a Processor,
    settings: &'a Settings,
    area: Area,
    ink: Ink,
    time: Span,
    /// Updates that the code cursor has not reached yet.
    hidden_marks: usize,
}

impl Shot<'_> {
    /// The picture on the simulated display.
    fn showing(&self) -> Option<Pose> {
        self.lane.state.display.showing.as_ref().map(|frame| frame.pose)
    }

    fn marks_newest_first(&self) -> impl Iterator<Item = &Mark> {
        self.lane.log.marks.iter().rev().skip(self.hidden_marks)
    }

    /// The updates that acted on a press.
    fn responses_to(&self, press: Span) -> impl Iterator<Item = &Response> {
        self.lane
            .log
            .responses
            .since(|response| response.last < press)
            .take_while(move |response| response.first <= press)
    }

    /// When the display first answered a press, and how many updates acted on it.
    fn answer_to(&self, press: Span) -> Option<(Span, usize)> {
        let answered = self.responses_to(press).next()?.answered;
        let mut frames = self
            .lane
            .log
            .frames
            .since(|frame| frame.end < press)
            .filter(|frame| frame.answered.count >= answered);
        Some((
            frames.find_map(|frame| frame.shown_by(self.time))?,
            self.responses_to(press).count(),
        ))
    }

    /// Dots for updates, leaving out those that would only paint over the last.
    fn dots(&self, sheet: &mut Sheet, opacity: f64, points: &mut dyn Iterator<Item = Point>) {
        let mut last = (f64::MIN, f64::MIN);
        let radius = if self.area.w < 420.0 { 1.2 } else { 1.7 };
        for point in points {
            if (point.0 - last.0).abs() + (point.1 - last.1).abs() >= radius * 1.5 {
                sheet.circle(self.ink.fill().faded(opacity), point, radius);
                last = point;
            }
        }
    }

    fn ghost(&self, sheet: &mut Sheet, centre: Point, radius: f64) {
        sheet.circle(Ink::Text.stroke(1.1).dashed().faded(0.75), centre, radius + 2.5);
    }

    fn ball(&self, sheet: &mut Sheet, centre: Point, radius: f64) {
        sheet.circle(self.ink.fill(), centre, radius);
    }
}

fn stage_of(scene: &str) -> &'static Stage {
    STAGES.iter().find(|stage| stage.scene == scene).unwrap_or(&STAGES[0])
}

/// How the lanes share the stage.
struct Grid {
    arrangement: caption::Arrangement,
    columns: usize,
    rows: usize,
    drawing_height: f64,
}

impl Grid {
    fn new(scene: &str, lanes: usize, narrow: bool) -> Grid {
        let stage = stage_of(scene);
        let most = stage.columns[usize::from(narrow)];
        let rows = lanes.div_ceil(most.max(1));
        let arrangement = match (most, narrow) {
            (0, false) => caption::Arrangement::Beside,
            (0 | 1, _) => caption::Arrangement::OneLine,
            _ => caption::Arrangement::Stacked,
        };
        Grid {
            arrangement,
            columns: lanes.div_ceil(rows),
            rows,
            drawing_height: stage.heights[usize::from(narrow)],
        }
    }

    fn cell_height(&self) -> f64 {
        let (above, below) = self.arrangement.heights();
        above + self.drawing_height + below
    }

    /// A lane's cell, and the drawing inside it.
    fn areas(&self, layout: &Layout, stage: Area, lane: usize) -> (Area, Area) {
        let pitch = (stage.w - layout.margin) / self.columns as f64;
        let (x, y) = (
            layout.margin + pitch * (lane % self.columns) as f64,
            stage.y + PADDING + self.cell_height() * (lane / self.columns) as f64,
        );
        let cell = Area { x, y, w: pitch - layout.margin, h: self.cell_height() };
        let drawing = Area { y: y + self.arrangement.heights().0, h: self.drawing_height, ..cell };
        if self.arrangement != caption::Arrangement::Beside {
            return (cell, drawing);
        }
        let verdict_width = within(layout.width * 0.25, 170.0, 215.0);
        (cell, Area { x: layout.left, w: cell.right() - verdict_width - layout.left, ..drawing })
    }
}

pub(super) fn height(scene: &str, lanes: usize, narrow: bool) -> f64 {
    let grid = Grid::new(scene, lanes, narrow);
    grid.cell_height() * grid.rows as f64 + PADDING * 2.0
}

pub(super) fn draw(
    sheet: &mut Sheet,
    picture: &Picture,
    layout: &Layout,
    area: Area,
    names: &[LaneName],
) {
    for (index, lane) in picture.run.lanes.iter().enumerate() {
        let lane = &*lane.read();
        let settings = &lane.state.settings;
        let grid = Grid::new(settings.scene().name, names.len(), layout.narrow);
        let (cell, drawing) = grid.areas(layout, area, index);
        if index > 0 && grid.arrangement == caption::Arrangement::OneLine {
            sheet.rect(Ink::Grid.fill(), cell.x, cell.y - 2.0, cell.w, 1.0);
        }
        let stepping = picture.stepping.filter(|(lane, _)| *lane == index);
        if stepping.is_some() && names.len() > 1 {
            sheet.rect(Ink::Lane(index).fill(), cell.x - 10.0, cell.y + 6.0, 3.0, cell.h - 12.0);
        }
        let hidden_marks = stepping.map_or(0, |(_, hidden)| hidden);
        let shot = Shot {
            picture,
            lane,
            settings,
            area: drawing,
            ink: Ink::Lane(index),
            time: picture.run.time,
            hidden_marks,
        };
        (stage_of(settings.scene().name).draw)(sheet, &shot);
        caption::draw(sheet, &shot, cell, grid.arrangement, &names[index]);
    }
}

/// The lane whose crowd holds `point`, and how far from its centre the point is, in the scene's px.
pub(crate) fn radius_at(picture: &Picture, layout: &Layout, point: Point) -> Option<(usize, f64)> {
    let (stage, lanes) = (layout.area_of(Panel::Stage)?, picture.run.lanes.len());
    let scene = picture.run.lanes[0].read().state.settings.scene();
    let grid =
        scene.reads.contains(&Key::Radius).then(|| Grid::new(scene.name, lanes, layout.narrow))?;
    (0..lanes).find_map(|lane| {
        Some((lane, crowd::distance_from_centre(grid.areas(layout, stage, lane).1, point)?))
    })
}
