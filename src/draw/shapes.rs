//! Drawing as data, in CSS pixels.

use crate::sim::Activity;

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

    pub(super) fn overlaps(self, other: Area) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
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
    Warning,
    Good,
    Lane(usize),
    /// Behind the mark that the reader is pointing at.
    Glow,
    /// The landscape, from far to near.
    Sky,
    Haze,
    Sun,
    Mountain,
    Hill,
    Tree,
    Gpu,
}

pub(crate) const INKS: [&str; 27] = [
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
    "warning",
    "good",
    "glow",
    "sky",
    "haze",
    "sun",
    "mountain",
    "hill",
    "tree",
    "gpu",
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
            Ink::Warning => 17,
            Ink::Good => 18,
            Ink::Glow => 19,
            Ink::Sky => 20,
            Ink::Haze => 21,
            Ink::Sun => 22,
            Ink::Mountain => 23,
            Ink::Hill => 24,
            Ink::Tree => 25,
            Ink::Gpu => 26,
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
    /// These three are bold.
    Headline,
    Title,
    Subtitle,
    Detail,
    Body,
    Small,
    Code,
}

impl Font {
    pub(crate) const ALL: [Font; 7] = [
        Font::Headline,
        Font::Title,
        Font::Subtitle,
        Font::Detail,
        Font::Body,
        Font::Small,
        Font::Code,
    ];

    pub(crate) fn size(self) -> f64 {
        [18.0, 16.0, 14.0, 13.0, 12.0, 11.0, 11.0][self as usize]
    }

    pub(crate) fn is_bold(self) -> bool {
        matches!(self, Font::Headline | Font::Title | Font::Subtitle)
    }

    /// As CSS's `font` shorthand.
    pub(crate) fn css(self, family: &str) -> String {
        let weight = if self.is_bold() { 600 } else { 400 };
        let family =
            if self == Font::Code { "ui-monospace, Menlo, Consolas, monospace" } else { family };
        format!("{weight} {}px {family}", self.size() as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// Where text starts that is `width` wide and aligned on `x`.
    pub(super) fn left_of(self, x: f64, width: f64) -> f64 {
        x - width * [0.0, 0.5, 1.0][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Rect(Area),
    Circle(Point, f64),
    Path(Vec<Point>),
    /// What follows, but for text, is cut to this area, until one with none.
    Clip(Option<Area>),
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

/// A kind of mark that a text can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marker {
    Lane(usize),
    Ball,
    Dot,
    Ghost,
    Work(Activity),
    Dropped,
    Unshown,
    Press,
    /// A refresh at which nothing moved.
    Still,
}
