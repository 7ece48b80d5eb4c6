//! One frame's delay, as a bar of named parts.

use crate::draw::{Align, Area, DrawList, Font, Ink, Marker, Paint, TimeAxis};
use crate::number::print_decimal;
use crate::sim::{Frame, FrameOutcome, LaneView};
use crate::time::{Instant, Span};
use crate::words::say;

/// The room that the bar takes under the rows.
pub(super) const BAR: f64 = 13.0;
const SWATCH: f64 = 9.0;
const TENTH_MS: Span = Span(100_000);
const PRESS: &[(i8, i8)] = &[(-4, -6), (4, -6), (0, 0)];

/// The last two digits tell a frame from its neighbours, and fit a short bar.
pub(super) fn number(frame: u64) -> String {
    if frame >= 100 && frame % 100 < 10 {
        format!("0{}", frame % 100)
    } else {
        (frame % 100).to_string()
    }
}

/// When a frame stopped waiting for the screen, or the playhead if it has not.
pub(super) fn end_of_wait(lane: &LaneView, frame: &Frame) -> Instant {
    match lane.outcome(frame) {
        FrameOutcome::Shown(at) => at,
        FrameOutcome::Waiting => lane.time(),
        FrameOutcome::NeverShown => {
            let rival = lane.frames().since(|later| later.index <= frame.index).next();
            rival.map_or(frame.ready, |rival| rival.ready)
        }
    }
}

struct Part {
    name: String,
    paint: Paint,
    from: Instant,
    to: Instant,
}

pub(super) struct Journey {
    frame: u64,
    outcome: FrameOutcome,
    /// It begins with a press, and not with the frame's start.
    is_of_press: bool,
    from: Instant,
    to: Instant,
    parts: Vec<Part>,
}

impl Journey {
    pub(super) fn of(lane: &LaneView, frame: &Frame, press: Option<Instant>) -> Journey {
        let (from, to) = (press.unwrap_or(frame.start), end_of_wait(lane, frame));
        let stages = [
            (say!("until read"), Ink::Muted.fill().faded(0.45), frame.start),
            (say!("CPU"), Ink::Update.fill(), frame.end),
            (say!("waiting to be drawn"), Ink::Gpu.fill().faded(0.3), frame.gpu_start),
            (say!("GPU"), Ink::Gpu.fill(), frame.ready),
            (say!("queue"), Ink::Warning.fill(), to),
        ];
        let mut reached = from;
        let parts = stages.map(|(name, paint, end)| {
            let end = end.min(to).max(reached);
            Part { name, paint, from: std::mem::replace(&mut reached, end), to: end }
        });
        let (outcome, is_of_press) = (lane.outcome(frame), press.is_some());
        Journey { frame: frame.index, outcome, is_of_press, from, to, parts: parts.into() }
    }

    pub(super) fn frame(&self) -> u64 {
        self.frame
    }

    /// From the start to `time`. Parts are differences of these, so that they add up as they are printed.
    fn tenths_by(&self, time: Instant) -> i64 {
        (time - self.from + TENTH_MS / 2).0 / TENTH_MS.0
    }

    fn headline(&self) -> String {
        let total = print_decimal(self.tenths_by(self.to), 1) + " ms";
        let frame = number(self.frame);
        match self.outcome {
            FrameOutcome::Shown(_) if self.is_of_press => {
                say!("Frame {0}, press to screen: {1}", frame, total)
            }
            FrameOutcome::Shown(_) => say!("Frame {0}, input to screen: {1}", frame, total),
            FrameOutcome::Waiting => say!("Frame {0}, on its way: {1}", frame, total),
            FrameOutcome::NeverShown => {
                say!("Frame {0}, never shown: replaced after {1}", frame, total)
            }
        }
    }

    /// The bar goes under the axis, and its parts are named in `words`.
    pub(super) fn draw(&self, canvas: &mut DrawList, axis: &TimeAxis, words: Area) {
        let top = axis.area.bottom() + 5.0;
        let mut terms = Vec::new();
        for Part { name, paint, from, to } in &self.parts {
            canvas.rect(*paint, axis.x(*from), top, axis.x(*to) - axis.x(*from), BAR - 5.0);
            let tenths = self.tenths_by(*to) - self.tenths_by(*from);
            terms.extend(
                (tenths > 0).then(|| (*paint, format!("{name} {}", print_decimal(tenths, 1)))),
            );
        }
        if self.is_of_press {
            let x = axis.x(self.from);
            canvas.rect(Ink::Text.fill(), x - 0.5, axis.area.y, 1.0, axis.area.h + BAR);
            canvas.glyph(Ink::Text.fill(), (x, axis.area.y + 1.0), PRESS);
            canvas.light(Marker::Press);
        }
        let (mut x, mut y) = (words.x, words.y + 15.0);
        x += canvas.text(
            Ink::Text,
            Font::Body,
            Align::Left,
            (x, y),
            words.w,
            self.headline() + " =",
        );
        x += 6.0;
        if words.h > 30.0 {
            (x, y) = (words.x, y + 15.0);
        }
        let width =
            |(_, text): &(Paint, String)| canvas.width_of(Font::Small, text) + SWATCH + 11.0;
        let widths: Vec<f64> = terms.iter().map(width).collect();
        let squeeze = ((words.right() + 8.0 - x) / widths.iter().sum::<f64>()).min(1.0);
        for ((paint, text), width) in terms.into_iter().zip(widths) {
            canvas.rect(paint, x, y - 8.5, SWATCH, SWATCH);
            let room = width * squeeze - SWATCH - 7.0;
            canvas.text(Ink::Text, Font::Small, Align::Left, (x + SWATCH + 3.0, y), room, text);
            x += width * squeeze;
        }
    }
}
