//! What each lane's display shows, between the lane's name and its verdict.

use super::caption::{self, Arrangement};
use super::margins::Margins;
use super::options::STAGE;
use super::panel::Panel;
use super::picture::Picture;
use super::tearing;
use crate::draw::{Align, Area, DrawList, Font, Ink, Marker, Point, TextMeasurer};
use crate::judge::Judgement;
use crate::keys::Spec;
use crate::number::within;
use crate::scenes::{Control, DrawContext, SceneKind};
use std::rc::Rc;

const PADDING: f64 = 7.0;
/// Room under the lanes to say what part of the run is judged.
const FOOTER: f64 = 15.0;
const MOST_LARGE_GAMES: usize = 3;
const TALLEST_WITH_CODE: f64 = 130.0;

pub(crate) const PANEL: Panel = Panel::drawn(STAGE, height, draw);

/// How the lanes share the stage.
struct Grid {
    arrangement: Arrangement,
    columns: usize,
    rows: usize,
    drawing_height: f64,
}

impl Grid {
    fn new(scene: &SceneKind, lanes: usize, narrow: bool) -> Grid {
        // A game must be seen whole to be played, so many lanes of it are drawn small.
        let is_crowded = scene.is_game && lanes > MOST_LARGE_GAMES;
        let least = if is_crowded { 2 } else { 1 };
        let most = scene.room.columns.map(|columns| columns[usize::from(narrow)].max(least));
        let rows = lanes.div_ceil(most.unwrap_or(1));
        let arrangement = match (most, narrow) {
            (None, false) => Arrangement::Beside,
            (None | Some(1), _) => Arrangement::OneLine,
            _ => Arrangement::Stacked,
        };
        Grid {
            arrangement,
            columns: lanes.div_ceil(rows),
            rows,
            drawing_height: scene.room.heights[usize::from(narrow || is_crowded)],
        }
    }

    fn cell_height(&self) -> f64 {
        let (above, below) = self.arrangement.heights();
        above + self.drawing_height + below
    }

    /// A lane's cell, and the drawing inside it.
    fn areas(&self, margins: &Margins, stage: Area, lane: usize) -> (Area, Area) {
        let pitch = (stage.w - margins.margin) / self.columns as f64;
        let h = (stage.h - PADDING - FOOTER) / self.rows as f64;
        let (x, y) = (
            margins.margin + pitch * (lane % self.columns) as f64,
            stage.y + PADDING + h * (lane / self.columns) as f64,
        );
        let cell = Area { x, y, w: pitch - margins.margin, h };
        let (above, below) = self.arrangement.heights();
        let drawing = Area { y: y + above, h: h - above - below, ..cell };
        if self.arrangement != Arrangement::Beside {
            return (cell, drawing);
        }
        let verdict_width = within(margins.width * 0.31, 200.0, 290.0);
        (cell, Area { x: margins.left, w: cell.right() - verdict_width - margins.left, ..drawing })
    }
}

fn height(scene: &SceneKind, lanes: usize, narrow: bool) -> f64 {
    let grid = Grid::new(scene, lanes, narrow);
    grid.cell_height() * grid.rows as f64 + PADDING + FOOTER
}

fn draw(canvas: &mut DrawList, picture: &Picture, margins: &Margins, area: Area) {
    let lanes = &picture.lanes;
    let grid = Grid::new(picture.scene(), lanes.len(), margins.narrow);
    for index in 0..lanes.len() {
        let ((cell, drawing), ink) = (grid.areas(margins, area, index), Ink::Lane(index));
        if index > 0 && grid.arrangement == Arrangement::OneLine {
            canvas.rect(Ink::Grid.fill(), cell.x, cell.y - 2.0, cell.w, 1.0);
        }
        if picture.stepping.is_some_and(|(lane, _)| lane == index) && lanes.len() > 1 {
            canvas.rect(ink.fill(), cell.x - 10.0, cell.y + 6.0, 3.0, cell.h - 12.0);
        }
        canvas.light_area(Marker::Lane(index), cell);
        let judged = picture.judge(index);
        // The caption goes first, because a scene's notes give way to other text.
        if picture.is_blind() {
            caption::draw_letter(canvas, index, drawing);
        } else {
            caption::draw(canvas, picture, index, &judged, (cell, drawing), grid.arrangement);
        }
        draw_lane(canvas, picture, index, &judged, drawing);
    }
    if let Some(scope) = picture.scope_of_verdicts() {
        let (at, room) =
            ((area.right() - margins.margin, area.bottom() - 5.0), area.w - margins.margin * 2.0);
        canvas.text(Ink::Muted, Font::Small, Align::Right, at, room, scope);
    }
}

fn draw_lane(
    canvas: &mut DrawList,
    picture: &Picture,
    index: usize,
    judged: &Judgement,
    area: Area,
) {
    let Picture { lanes, moment, stepping, .. } = picture;
    let hidden = stepping.filter(|(lane, _)| *lane == index).map(|(_, hidden)| hidden);
    let lane = &lanes[index];
    tearing::draw(canvas, lane, area, &|canvas, image| {
        let context = DrawContext {
            lane,
            lanes,
            judged,
            moment: *moment,
            image,
            area,
            ink: Ink::Lane(index),
            hidden_marks: hidden.unwrap_or(0),
            is_stepping: hidden.is_some(),
            is_blind: picture.is_blind(),
        };
        picture.scene().game(lane).draw(canvas, &context);
    });
    if !picture.is_blind() {
        tearing::point_out(canvas, lane, area);
    }
}

pub(super) fn draw_code_lane(
    picture: &Picture,
    width: f64,
    measurer: Rc<dyn TextMeasurer>,
) -> DrawList {
    let h = picture.scene().room.heights[1];
    let Some((lane, _)) = picture.stepping.filter(|_| h <= TALLEST_WITH_CODE) else {
        return DrawList::new(width, 0.0, measurer);
    };
    let mut canvas = DrawList::new(width, h + PADDING * 2.0, measurer);
    let area = Area { x: PADDING, y: PADDING, w: width - PADDING * 2.0, h };
    draw_lane(&mut canvas, picture, lane, &picture.judge(lane), area);
    canvas
}

pub(super) fn dragged_at(
    picture: &Picture,
    margins: &Margins,
    area: Area,
    point: Point,
) -> Option<(usize, &'static Spec, f64)> {
    let Some(Control::Drag { key, amount_at }) = picture.scene().control else { return None };
    let grid = Grid::new(picture.scene(), picture.lanes.len(), margins.narrow);
    (0..picture.lanes.len())
        .find_map(|lane| Some((lane, key, amount_at(grid.areas(margins, area, lane).1, point)?)))
}
