//! Drawing as data, in CSS pixels.

pub(crate) type Point = (f64, f64);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Area {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

impl Area {
    pub(crate) fn right(self) -> f64 {
        self.x + self.w
    }

    pub(crate) fn bottom(self) -> f64 {
        self.y + self.h
    }

    pub(crate) fn middle(self) -> f64 {
        self.y + self.h / 2.0
    }

    pub(crate) fn contains(self, (x, y): Point) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }
}

/// A colour's role. The page supplies the colours, in the order of [`INKS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ink {
    Background,
    Text,
    Muted,
    Grid,
    Shade,
    Update,
    Render,
    Logic,
    Bad,
    Lane(usize),
}

pub(crate) const INKS: [&str; 17] = [
    "background",
    "text",
    "muted",
    "grid",
    "shade",
    "update",
    "render",
    "logic",
    "bad",
    "lane-1",
    "lane-2",
    "lane-3",
    "lane-4",
    "lane-5",
    "lane-6",
    "lane-7",
    "lane-8",
];

impl Ink {
    pub(crate) fn index(self) -> usize {
        match self {
            Ink::Background => 0,
            Ink::Text => 1,
            Ink::Muted => 2,
            Ink::Grid => 3,
            Ink::Shade => 4,
            Ink::Update => 5,
            Ink::Render => 6,
            Ink::Logic => 7,
            Ink::Bad => 8,
            Ink::Lane(lane) => 9 + lane,
        }
    }

    pub(crate) fn fill(self) -> Paint {
        Paint { ink: self, opacity: 1.0, stroke: None }
    }

    pub(crate) fn stroke(self, width: f64) -> Paint {
        Paint { stroke: Some(Stroke { width, dashed: false }), ..self.fill() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Paint {
    pub ink: Ink,
    pub opacity: f64,
    /// With none, the shape is filled.
    pub stroke: Option<Stroke>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub width: f64,
    pub dashed: bool,
}

impl Paint {
    pub(crate) const DASH: [f64; 2] = [3.0, 2.5];

    pub(crate) fn faded(self, opacity: f64) -> Paint {
        Paint { opacity, ..self }
    }

    pub(crate) fn dashed(self) -> Paint {
        Paint { stroke: self.stroke.map(|stroke| Stroke { dashed: true, ..stroke }), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Font {
    Title,
    Body,
    Small,
    Code,
}

impl Font {
    pub(crate) const ALL: [Font; 4] = [Font::Title, Font::Body, Font::Small, Font::Code];

    pub(crate) fn size(self) -> f64 {
        [14.0, 12.0, 11.0, 11.0][self as usize]
    }

    /// As CSS's `font` shorthand.
    pub(crate) fn css(self, family: &str) -> String {
        let weight = if self == Font::Title { 600 } else { 400 };
        let family =
            if self == Font::Code { "ui-monospace, Menlo, Consolas, monospace" } else { family };
        format!("{weight} {}px {family}", self.size() as u32)
    }

    /// An estimate, so that the canvas and SVG lay text out alike without a font to measure.
    pub(crate) fn width(self, text: &str) -> f64 {
        let em = |c: char| match c {
            '\u{2e80}'.. => 1.0,
            _ if self == Font::Code => 0.61,
            ' ' | 'i' | 'l' | 'j' | '.' | ',' | ':' | ';' => 0.3,
            'f' | 't' | 'r' | '-' | '(' | ')' => 0.39,
            'm' | 'w' | '%' => 0.9,
            'A'..='Z' => 0.68,
            _ => 0.6,
        };
        text.chars().map(em).sum::<f64>()
            * self.size()
            * if self == Font::Title { 1.03 } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Rect(Area),
    Circle(Point, f64),
    Path(Vec<Point>),
    /// `at` is on the baseline. Text wider than `room` is squeezed.
    Text {
        at: Point,
        text: String,
        font: Font,
        align: Align,
        room: f64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shape {
    pub paint: Paint,
    pub form: Form,
}

/// Shapes from back to front. Text is drawn after all the rest.
pub(crate) struct Sheet {
    pub width: f64,
    pub height: f64,
    pub shapes: Vec<Shape>,
}

impl Sheet {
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

    /// Returns the width that the text takes.
    pub(crate) fn text(
        &mut self,
        ink: Ink,
        font: Font,
        align: Align,
        at: Point,
        room: f64,
        text: String,
    ) -> f64 {
        let (width, room) = (font.width(&text), room.max(1.0));
        self.add(ink.fill(), Form::Text { at, text, font, align, room });
        width.min(room)
    }

    /// Small text, centred on `at` as nearly as `bounds` allows.
    pub(crate) fn note(&mut self, ink: Ink, at: Point, bounds: Area, text: String) {
        let half = (Font::Small.width(&text) / 2.0).min(bounds.w / 2.0);
        let x = crate::number::within(at.0, bounds.x + half, bounds.right() - half);
        self.text(ink, Font::Small, Align::Centre, (x, at.1), bounds.w, text);
    }
}
