//! A lane's screen with a view that pans fast, in which a tear or a jolt is plain to see whatever the scene.

use super::journey::number;
use crate::draw::landscape::{self, Camera};
use crate::draw::{Area, DrawList, Font, Ink, Point};
use crate::number::within;
use crate::sim::{Image, LaneView};
use crate::time::{Instant, Span};
use crate::view::tearing;

/// In the landscape's px.
const PAN_SPEED: f64 = 1100.0;
const POST_EVERY: f64 = 420.0;
const POST_WIDTH: f64 = 22.0;
/// How much game time the answer to a press stays for.
const FLASH: Span = Span::ms(300);

/// The posts light up in the pictures that answer `press`. With `is_numbered`, each band of a torn screen names its frame.
pub(super) fn draw(
    canvas: &mut DrawList,
    lane: &LaneView,
    area: Area,
    press: Option<Instant>,
    is_numbered: bool,
) {
    let answer = press.and_then(|press| lane.scanout_answering(press)).map(|scanout| scanout.image);
    let is_lit = |image: &Image| {
        answer.is_some_and(|first| image.frame >= first.frame && image.drawn - first.drawn < FLASH)
    };
    tearing::draw(canvas, lane, area, &|canvas, image| {
        let Some(image) = image else {
            return canvas.rect(Ink::Shade.fill(), area.x, area.y, area.w, area.h);
        };
        let camera = Camera::following(image.drawn.as_secs() * PAN_SPEED, area);
        canvas.clipped(area, |canvas| {
            landscape::draw(canvas, camera);
            let ink = if is_lit(image) { Ink::Bad } else { Ink::Text };
            for post in
                (camera.left / POST_EVERY).floor() as i64..=(camera.right() / POST_EVERY) as i64
            {
                let (x, _) = camera.point(post as f64 * POST_EVERY, 0.0);
                canvas.rect(ink.fill(), x, area.y, POST_WIDTH * camera.scale, area.h);
            }
        });
    });
    tearing::point_out(canvas, lane, area);
    let bands = tearing::bands(lane, area);
    let bottoms = bands.iter().skip(1).map(|(top, _)| *top).chain([area.bottom()]);
    for (&(top, scanout), bottom) in
        bands.iter().zip(bottoms).filter(|_| is_numbered && bands.len() > 1)
    {
        if bottom - top > 14.0 {
            label(canvas, area, (area.x + 22.0, (top + bottom) / 2.0), number(scanout.image.frame));
        }
    }
}

/// Words on a plate, centred on a point as nearly as the screen allows.
pub(super) fn label(canvas: &mut DrawList, area: Area, (x, y): Point, text: String) {
    let w = (canvas.width_of(Font::Small, &text) + 6.0).min(area.w);
    let x = within(x, area.x + w / 2.0, area.right() - w / 2.0);
    if canvas.note(Ink::Text, (x, y + 4.0), area, text) {
        canvas.rect(Ink::Background.fill().faded(0.9), x - w / 2.0, y - 6.5, w, 13.0);
    }
}
