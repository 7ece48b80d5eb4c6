//! A lane's name and verdict, around its drawing.

use super::labels::measure_text;
use super::picture::Picture;
use crate::draw::{Align, Area, Font, Ink, Point, Sheet};
use crate::metrics::{Summary, Tone};
use crate::scenario::LaneSettings;

const LINE: f64 = 15.0;
const SIGN_WIDTH: f64 = 17.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrangement {
    /// Name on the left, verdict on the right.
    Beside,
    /// Name and settings on a line above the drawing; the verdict below.
    OneLine,
    /// Several lines above and below, for lanes side by side.
    Stacked,
}

impl Arrangement {
    /// The room that it takes above and below the drawing.
    pub(super) fn heights(self) -> (f64, f64) {
        match self {
            Arrangement::Beside => (0.0, 0.0),
            Arrangement::OneLine => (20.0, 40.0),
            Arrangement::Stacked => (54.0, 46.0),
        }
    }
}

pub(super) fn draw(
    sheet: &mut Sheet,
    picture: &Picture,
    index: usize,
    (cell, drawing): (Area, Area),
    arrangement: Arrangement,
) {
    let (lane, name) = (&picture.lanes[index], &picture.names[index]);
    let LaneSettings { game_loop, scene, .. } = picture.settings[index];
    let summary = Summary::of(lane);
    let outcome = scene.verdict(lane, &summary);
    let measure = measure_text(picture.view.measure, &summary);
    let mut details = vec![(Ink::Muted, outcome.detail)];
    if let Some(measure) = measure {
        // Where there is room for one line, or where the detail says the same, the measure stands alone.
        if arrangement == Arrangement::Stacked
            || first_number(&measure) == first_number(&details[0].1)
        {
            details.clear();
        }
        details.push((Ink::Text, measure));
    }
    let (font, mut subtitles) = match name.settings.is_empty() && game_loop.engine.is_none() {
        true => (Font::Code, vec![game_loop.gist.into()]),
        false => (Font::Body, name.settings.clone()),
    };
    let most_lines = match arrangement {
        Arrangement::OneLine => 1,
        Arrangement::Beside if cell.h > 70.0 => 3,
        _ => 2,
    };
    if subtitles.len() > most_lines {
        subtitles = vec![name.values.clone()];
    }
    if subtitles.len() < most_lines {
        subtitles.extend(game_loop.engine.as_ref().map(|engine| engine.evidence_text()));
    }
    let subtitles: Vec<(Ink, String)> =
        subtitles.into_iter().map(|text| (Ink::Muted, text)).collect();

    let centred = |lines: usize| cell.middle() + 4.0 - LINE / 2.0 * lines as f64;
    let (name_at, name_room, verdict_at) = match arrangement {
        Arrangement::Beside => (
            (cell.x, centred(subtitles.len())),
            drawing.x - cell.x - 12.0,
            (drawing.right() + 18.0, centred(details.len())),
        ),
        _ => ((cell.x, cell.y + LINE), cell.w, (cell.x, drawing.bottom() + LINE + 2.0)),
    };
    let ink = if outcome.tone == Tone::Waiting { Ink::Muted } else { Ink::Lane(index) };
    sign(sheet, outcome.tone, ink, (verdict_at.0 + 6.0, verdict_at.1 - 5.0));
    let (verdict_at, inline) =
        ((verdict_at.0 + SIGN_WIDTH, verdict_at.1), arrangement == Arrangement::OneLine);
    let verdict_room = cell.right() - verdict_at.0 + 6.0;
    block(
        sheet,
        name_at,
        name_room,
        inline,
        (Ink::Lane(index), name.title.clone()),
        font,
        subtitles,
    );
    let width = Font::Title.width(&outcome.headline) + Font::Body.width(&details[0].1);
    if inline && details.len() == 1 && width > verdict_room {
        details.insert(0, (Ink::Muted, String::new()));
    }
    block(sheet, verdict_at, verdict_room, inline, (ink, outcome.headline), Font::Body, details);
}

/// A heading, with smaller lines after it or under it.
fn block(
    sheet: &mut Sheet,
    at: Point,
    room: f64,
    inline: bool,
    heading: (Ink, String),
    font: Font,
    lines: Vec<(Ink, String)>,
) {
    let taken = sheet.text(
        heading.0,
        Font::Title,
        Align::Left,
        at,
        if inline { room * 0.6 } else { room },
        heading.1,
    ) + 8.0;
    for (row, (ink, text)) in lines.into_iter().enumerate() {
        let (at, room) = if inline && row == 0 {
            ((at.0 + taken, at.1), room - taken)
        } else {
            ((at.0, at.1 + if inline { LINE } else { 2.0 + LINE * (row + 1) as f64 }), room)
        };
        sheet.text(ink, font, Align::Left, at, room, text);
    }
}

/// Drawn, not typed: fonts differ in which of these signs they have.
fn sign(sheet: &mut Sheet, tone: Tone, ink: Ink, centre: Point) {
    let strokes: &[&[(i8, i8)]] = match tone {
        Tone::Broken => return sheet.cross(ink, centre),
        Tone::Good => &[&[(-5, 0), (-2, 4), (5, -4)]],
        Tone::Fast => &[&[(-5, -4), (-1, 0), (-5, 4)], &[(0, -4), (4, 0), (0, 4)]],
        Tone::Slow => &[&[(4, -4), (0, 0), (4, 4)], &[(-1, -4), (-5, 0), (-1, 4)]],
        Tone::Dropped => &[&[(-5, -4), (5, -4), (0, 5), (-5, -4), (5, -4)]],
        Tone::Uneven => &[&[(-6, 3), (-3, -3), (0, 3), (3, -3), (5, 1)]],
        Tone::Waiting => &[&[(-2, -4), (-2, 4)], &[(2, -4), (2, 4)]],
    };
    strokes.iter().for_each(|offsets| sheet.glyph(ink.stroke(2.0), centre, offsets));
}

fn first_number(text: &str) -> Option<&str> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.').find(|piece| !piece.is_empty())
}
