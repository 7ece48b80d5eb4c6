//! The sky, and three layers that scroll at different speeds. Straight edges make stutter easy to see.

use super::draw_list::DrawList;
use super::shapes::{Area, Ink, Point};

/// The least of the world that a view shows, in its own px.
const LEAST_VIEW: (f64, f64) = (440.0, 250.0);
/// How far across the view the ball stays.
const BALL_AT: f64 = 0.36;
const HAZE_BANDS: u32 = 14;
const TREE_EVERY: f64 = 105.0;

/// A view of the world, whose y is up from the bottom of the view.
#[derive(Clone, Copy)]
pub(crate) struct Camera {
    pub area: Area,
    pub scale: f64,
    /// The world's x at the left edge.
    pub left: f64,
}

impl Camera {
    pub(crate) fn following(x: f64, area: Area) -> Camera {
        let scale = (area.w / LEAST_VIEW.0).min(area.h / LEAST_VIEW.1);
        Camera { area, scale, left: x - area.w * BALL_AT / scale }
    }

    pub(crate) fn right(self) -> f64 {
        self.left + self.area.w / self.scale
    }

    pub(crate) fn point(self, x: f64, y: f64) -> Point {
        (self.area.x + (x - self.left) * self.scale, self.area.bottom() - y * self.scale)
    }

    /// For a layer that moves at this share of the ball's speed.
    fn distant(self, share: f64) -> Camera {
        Camera { left: self.left * share, ..self }
    }
}

pub(crate) fn draw(canvas: &mut DrawList, camera: Camera) {
    draw_sky(canvas, camera);
    let mountains = |x| 112.0 + 36.0 * wave(x / 520.0) + 17.0 * wave(x / 233.0 + 0.3);
    draw_ridge(canvas, camera.distant(0.1), Ink::Mountain, 14.0, &mountains);
    let hills = |x| 34.0 + 12.0 * wave(x / 383.0) + 7.0 * wave(x / 170.0);
    draw_ridge(canvas, camera.distant(0.3), Ink::Hill, 0.0, &hills);
    draw_trees(canvas, camera.distant(0.62));
}

/// From -1 to 1 and back in each turn: two parabolas, which pass for a sine and are far less code.
fn wave(turns: f64) -> f64 {
    let along = (turns - turns.floor()) * 2.0 - 1.0;
    4.0 * along * (1.0 - along.abs())
}

fn draw_sky(canvas: &mut DrawList, camera: Camera) {
    let Area { x, y, w, h } = camera.area;
    let horizon = camera.point(0.0, 56.0).1;
    canvas.rect(Ink::Sky.fill(), x, y, w, horizon - y);
    // Whole pixels, or seams would show between the bands.
    let edge = |band: u32| (y + (horizon - y) * f64::from(band) / f64::from(HAZE_BANDS)).round();
    for band in 1..HAZE_BANDS {
        let paint = Ink::Haze.fill().faded(f64::from(band) / f64::from(HAZE_BANDS));
        canvas.rect(paint, x, edge(band), w, edge(band + 1) - edge(band));
    }
    canvas.circle(Ink::Sun.fill(), (x + w * 0.8, y + h * 0.23), 22.0 * camera.scale);
}

/// Its corners are fixed in the world, so that its outline slides and does not ripple.
fn draw_ridge(
    canvas: &mut DrawList,
    camera: Camera,
    ink: Ink,
    foot: f64,
    height: &dyn Fn(f64) -> f64,
) {
    const STEP: f64 = 12.0;
    let corners = (camera.left / STEP).floor() as i64..=(camera.right() / STEP).ceil() as i64;
    let mut outline: Vec<Point> =
        corners.map(|i| i as f64 * STEP).map(|x| camera.point(x, height(x))).collect();
    outline
        .extend([camera.right() + STEP, camera.left - STEP].map(|x| camera.point(x, foot - 1.0)));
    canvas.path(ink.fill(), outline);
}

fn draw_trees(canvas: &mut DrawList, camera: Camera) {
    let trees =
        (camera.left / TREE_EVERY).floor() as i64..=(camera.right() / TREE_EVERY).ceil() as i64;
    for tree in trees {
        let (x, tall) =
            (tree as f64 * TREE_EVERY, [0.0, 22.0, 8.0, 30.0, 14.0][tree.rem_euclid(5) as usize]);
        let (left, top) = camera.point(x - 2.0, 112.0);
        canvas.rect(Ink::Tree.fill(), left, top, 4.0 * camera.scale, camera.area.bottom() - top);
        let crown = [(-19.0, 110.0), (0.0, 178.0 + tall), (19.0, 110.0)];
        canvas.path(Ink::Tree.fill(), crown.map(|(across, y)| camera.point(x + across, y)).into());
    }
}
