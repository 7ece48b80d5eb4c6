//! A picture being made: shapes, and text that has been measured so that none overprints.

use super::shapes::{Align, Area, Font, Form, Ink, Marker, Paint, Point, Shape};
use crate::number::within;
use std::ops::Range;
use std::rc::Rc;

const USUAL_SHAPES: usize = 1024;
const USUAL_TEXTS: usize = 64;
/// The least room between two texts on a line.
const GAP: f64 = 3.0;
const LEAST_LEGIBLE: f64 = 0.62;
const GLOW: f64 = 7.0;

/// Knows how wide text will be drawn.
pub(crate) trait TextMeasurer {
    fn width(&self, font: Font, text: &str) -> f64;
}

/// Shapes from back to front. Text is drawn after all the rest.
pub(crate) struct DrawList {
    pub width: f64,
    pub height: f64,
    pub shapes: Vec<Shape>,
    pub lit: Option<Marker>,
    measurer: Rc<dyn TextMeasurer>,
    /// The room that each text takes.
    written: Vec<Area>,
}

impl DrawList {
    pub(crate) fn new(width: f64, height: f64, measurer: Rc<dyn TextMeasurer>) -> DrawList {
        DrawList {
            width,
            height,
            shapes: Vec::with_capacity(USUAL_SHAPES),
            lit: None,
            measurer,
            written: Vec::with_capacity(USUAL_TEXTS),
        }
    }

    #[inline(never)]
    fn add(&mut self, paint: Paint, form: Form) {
        self.shapes.push(Shape { paint, form });
    }

    pub(crate) fn rect(&mut self, paint: Paint, x: f64, y: f64, w: f64, h: f64) {
        if w > 0.0 && h > 0.0 {
            self.add(paint, Form::Rect(Area { x, y, w, h }));
        }
    }

    pub(crate) fn circle(&mut self, paint: Paint, centre: Point, radius: f64) {
        self.add(paint, Form::Circle(centre, radius));
    }

    pub(crate) fn line(&mut self, paint: Paint, from: Point, to: Point) {
        self.path(paint, vec![from, to]);
    }

    pub(crate) fn path(&mut self, paint: Paint, points: Vec<Point>) {
        if points.len() > 1 {
            self.add(paint, Form::Path(points));
        }
    }

    /// A small drawing, given as offsets from `centre`.
    pub(crate) fn glyph(&mut self, paint: Paint, centre: Point, offsets: &[(i8, i8)]) {
        self.path(
            paint,
            offsets
                .iter()
                .map(|&(x, y)| (centre.0 + f64::from(x), centre.1 + f64::from(y)))
                .collect(),
        );
    }

    pub(crate) fn cross(&mut self, ink: Ink, centre: Point) {
        self.glyph(ink.stroke(2.0), centre, &[(-4, -4), (4, 4), (0, 0), (4, -4), (-4, 4)]);
    }

    pub(crate) fn clipped(&mut self, area: Area, draw: impl FnOnce(&mut DrawList)) {
        self.add(Ink::Background.fill(), Form::Clip(Some(area)));
        draw(self);
        self.add(Ink::Background.fill(), Form::Clip(None));
    }

    /// For a drawing that is about to be made again, whose words should appear once.
    pub(crate) fn without_text(&mut self, draw: impl FnOnce(&mut DrawList)) {
        let (shapes, written) = (self.shapes.len(), self.written.len());
        draw(self);
        let drawn = self.shapes.split_off(shapes).into_iter();
        self.shapes.extend(drawn.filter(|shape| !matches!(shape.form, Form::Text { .. })));
        self.written.truncate(written);
    }

    /// Says what the last shape stands for. If that is pointed at, the shape gets a glow.
    pub(crate) fn light(&mut self, marker: Marker) {
        if self.lit == Some(marker)
            && let Some(shape) = self.shapes.pop()
        {
            self.add(Ink::Glow.stroke(GLOW), shape.form.clone());
            self.shapes.push(shape);
        }
    }

    /// As [`DrawList::light`], for all that is about to be drawn in `area`.
    pub(crate) fn light_area(&mut self, marker: Marker, Area { x, y, w, h }: Area) {
        if self.lit == Some(marker) {
            self.rect(Ink::Glow.fill().faded(0.35), x - GLOW, y, w + GLOW * 2.0, h);
        }
    }

    pub(crate) fn width_of(&self, font: Font, text: &str) -> f64 {
        self.measurer.width(font, text)
    }

    /// The first of several wordings that takes no more than `room` as small text.
    pub(crate) fn first_that_fits(&self, wordings: Vec<String>, room: f64) -> Option<String> {
        wordings.into_iter().find(|text| self.width_of(Font::Small, text) <= room)
    }

    /// Text that the layout has kept `room` for. Returns the width that it takes.
    pub(crate) fn text(
        &mut self,
        ink: Ink,
        font: Font,
        align: Align,
        at: Point,
        room: f64,
        mut text: String,
    ) -> f64 {
        let room = room.max(1.0);
        let mut width = self.width_of(font, &text);
        // A list that would be squeezed past reading loses its last entries.
        while width * LEAST_LEGIBLE > room
            && let Some(comma) = text.bytes().rposition(|byte| byte == b',')
        {
            text = String::from(text.get(..comma).unwrap_or_default()) + "…";
            width = self.width_of(font, &text);
        }
        let width = width.min(room);
        self.written.push(text_area(font, align, at, width));
        self.add(ink.fill(), Form::Text { at, text, font, align, room });
        width
    }

    /// Small text, centred on `at` as nearly as `bounds` allows. It gives way to any text that is
    /// already there. Returns whether it was written.
    pub(crate) fn note(&mut self, ink: Ink, at: Point, bounds: Area, text: String) -> bool {
        let half = (self.width_of(Font::Small, &text) / 2.0).min(bounds.w / 2.0);
        let at = (within(at.0, bounds.x + half, bounds.right() - half), at.1);
        let area = text_area(Font::Small, Align::Centre, at, (half + GAP) * 2.0);
        let is_free = !self.written.iter().any(|other| other.overlaps(area));
        if is_free {
            self.text(ink, Font::Small, Align::Centre, at, bounds.w, text);
        }
        is_free
    }

    /// Notes will give way to this area as they do to text.
    pub(crate) fn keep_clear(&mut self, area: Area) {
        self.written.push(area);
    }

    /// A note to the left of a mark, or else to its right, or else as far left as `bounds` allows.
    pub(crate) fn label_beside(
        &mut self,
        ink: Ink,
        mark: Range<f64>,
        y: f64,
        bounds: Area,
        text: String,
    ) {
        let half = self.width_of(Font::Small, &text) / 2.0 + GAP;
        let is_inside = |x: &f64| x - half >= bounds.x - GAP && x + half <= bounds.right() + GAP;
        let mut places = [mark.start - half, mark.end + half, bounds.x + half - GAP / 2.0]
            .into_iter()
            .filter(is_inside);
        places.any(|x| self.note(ink, (x, y), bounds, text.clone()));
    }
}

fn text_area(font: Font, align: Align, (x, y): Point, width: f64) -> Area {
    let (left, size) = (align.left_of(x, width), font.size());
    Area { x: left, y: y - size * 0.9, w: width, h: size * 1.15 }
}
