//! What each lane's display shows, between the lane's name and its verdict.

use super::caption::{self, Arrangement};
use super::margins::Margins;
use super::picture::Picture;
use crate::draw::{Area, Ink, Point, Sheet};
use crate::keys::Spec;
use crate::number::within;
use crate::scenes::{Control, SceneKind, Shot};

const PADDING: f64 = 7.0;

/// How the lanes share the stage.
struct Grid {
    arrangement: Arrangement,
    columns: usize,
    rows: usize,
    drawing_height: f64,
}

impl Grid {
    fn new(scene: &SceneKind, lanes: usize, narrow: bool) -> Grid {
        let most = scene.room.columns.map(|columns| columns[usize::from(narrow)]);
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
            drawing_height: scene.room.heights[usize::from(narrow)],
        }
    }

    fn cell_height(&self) -> f64 {
        let (above, below) = self.arrangement.heights();
        above + self.drawing_height + below
    }

    /// A lane's cell, and the drawing inside it.
    fn areas(&self, margins: &Margins, stage: Area, lane: usize) -> (Area, Area) {
        let pitch = (stage.w - margins.margin) / self.columns as f64;
        let (x, y) = (
            margins.margin + pitch * (lane % self.columns) as f64,
            stage.y + PADDING + self.cell_height() * (lane / self.columns) as f64,
        );
        let cell = Area { x, y, w: pitch - margins.margin, h: self.cell_height() };
        let drawing = Area { y: y + self.arrangement.heights().0, h: self.drawing_height, ..cell };
        if self.arrangement != Arrangement::Beside {
            return (cell, drawing);
        }
        let verdict_width = within(margins.width * 0.25, 170.0, 215.0);
        (cell, Area { x: margins.left, w: cell.right() - verdict_width - margins.left, ..drawing })
    }
}

pub(super) fn height(scene: &SceneKind, lanes: usize, narrow: bool) -> f64 {
    let grid = Grid::new(scene, lanes, narrow);
    grid.cell_height() * grid.rows as f64 + PADDING * 2.0
}

pub(super) fn draw(sheet: &mut Sheet, picture: &Picture, margins: &Margins, area: Area) {
    let Picture { lanes, moment, .. } = picture;
    let grid = Grid::new(picture.scene(), lanes.len(), margins.narrow);
    for (index, lane) in lanes.iter().enumerate() {
        let ((cell, drawing), ink) = (grid.areas(margins, area, index), Ink::Lane(index));
        if index > 0 && grid.arrangement == Arrangement::OneLine {
            sheet.rect(Ink::Grid.fill(), cell.x, cell.y - 2.0, cell.w, 1.0);
        }
        let stepping = picture.stepping.filter(|(lane, _)| *lane == index);
        if stepping.is_some() && lanes.len() > 1 {
            sheet.rect(ink.fill(), cell.x - 10.0, cell.y + 6.0, 3.0, cell.h - 12.0);
        }
        let hidden_marks = stepping.map_or(0, |(_, hidden)| hidden);
        let shot = Shot { lane, lanes, moment: *moment, area: drawing, ink, hidden_marks };
        picture.scene().game(lane).draw(sheet, &shot);
        caption::draw(sheet, picture, index, (cell, drawing), grid.arrangement);
    }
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
