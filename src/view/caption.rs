//! A lane's name and verdict, around its drawing.

use super::labels::{letter, measure_text};
use super::picture::Picture;
use crate::draw::{Align, Area, DrawList, Font, Ink, Point};
use crate::judge::{Judgement, Sign, Tone, Topic, Verdict};

const LINE: f64 = 15.0;
const SIGN_WIDTH: f64 = 17.0;
const SPACE: f64 = 10.0;
/// Text squeezed to less than this share of its width is hard to read.
const TIGHTEST: f64 = 0.8;
/// A row this wide has room for the largest headings beside its drawing.
const ROOMY_ROW: f64 = 840.0;
/// A phone's row, and a column narrower than this, have room for only the smallest.
const CRAMPED_ROW: f64 = 480.0;
const CRAMPED_COLUMN: f64 = 240.0;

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
            Arrangement::Stacked => (54.0, 54.0),
        }
    }

    /// The fonts of a heading and of its lines, in a cell this wide. Every lane of a figure gets the same.
    fn fonts(self, width: f64) -> [Font; 2] {
        match self {
            Arrangement::Beside if width >= ROOMY_ROW => [Font::Headline, Font::Detail],
            Arrangement::OneLine if width < CRAMPED_ROW => SMALLEST_FONTS,
            Arrangement::Stacked if width < CRAMPED_COLUMN => SMALLEST_FONTS,
            _ => [Font::Title, Font::Body],
        }
    }
}

const SMALLEST_FONTS: [Font; 2] = [Font::Subtitle, Font::Body];

type Line = (Ink, String);

/// A heading, and smaller lines that go with it, the most wanted first.
struct Block {
    heading: Line,
    /// Of the heading, and of the lines.
    fonts: [Font; 2],
    lines: Vec<Line>,
}

pub(super) fn draw(
    canvas: &mut DrawList,
    picture: &Picture,
    index: usize,
    judged: &Judgement,
    (cell, drawing): (Area, Area),
    arrangement: Arrangement,
) {
    let most_lines = match arrangement {
        Arrangement::OneLine => 1,
        Arrangement::Beside if cell.h > 70.0 => 3,
        _ => 2,
    };
    let name_room =
        if arrangement == Arrangement::Beside { drawing.x - cell.x - 12.0 } else { cell.w };
    let fonts = arrangement.fonts(cell.w);
    let fits = |text: &String| canvas.width_of(fonts[1], text) * TIGHTEST <= name_room;
    let name = name_block(picture, index, fonts, most_lines, &fits);
    let verdict = judged.verdict(picture.view.verdict);
    let (sign, ink) = (verdict.sign, ink_of(verdict.tone));
    let mut outcome =
        verdict_block(verdict, fonts, measure_text(picture.view.measure, &judged.recent));
    outcome.lines.truncate(most_lines.max(2));

    let centred = |block: &Block| {
        cell.middle() + fonts[0].size() * 0.3 - LINE / 2.0 * block.lines.len() as f64
    };
    let under = (cell.x, drawing.bottom() + LINE + 2.0);
    let (name_at, (x, y)) = match arrangement {
        Arrangement::Beside => {
            ((cell.x, centred(&name)), (drawing.right() + 18.0, centred(&outcome)))
        }
        Arrangement::OneLine => ((cell.x, cell.y + LINE), under),
        Arrangement::Stacked => ((cell.x, drawing.y - 9.0 - LINE * name.lines.len() as f64), under),
    };
    draw_sign(canvas, sign, ink, (x + 6.0, y - fonts[0].size() * 0.36));
    let (verdict_at, verdict_room) = ((x + SIGN_WIDTH, y), cell.right() - x - SIGN_WIDTH + 6.0);
    if arrangement == Arrangement::OneLine {
        name.draw_in_lines(canvas, name_at, name_room, false);
        outcome.draw_in_lines(canvas, verdict_at, verdict_room, true);
    } else {
        name.draw_stacked(canvas, name_at, name_room);
        outcome.draw_stacked(canvas, verdict_at, verdict_room);
    }
}

/// A lane's name in one area, and its verdict on `topic` in another, stacked if that is tall enough.
pub(crate) fn draw_apart(
    canvas: &mut DrawList,
    picture: &Picture,
    index: usize,
    topic: &Topic,
    [for_name, for_verdict]: [Area; 2],
) {
    let name = name_block(picture, index, SMALLEST_FONTS, 1, &|_| true);
    name.draw_in_lines(canvas, (for_name.x, for_name.y + LINE), for_name.w, false);
    let judged = picture.judge(index);
    let verdict = judged.verdict(topic);
    let (x, y, room) = (for_verdict.x, for_verdict.y + LINE, for_verdict.w - SIGN_WIDTH);
    draw_sign(canvas, verdict.sign, ink_of(verdict.tone), (x + 6.0, y - 5.0));
    let mut outcome =
        verdict_block(verdict, SMALLEST_FONTS, measure_text(picture.view.measure, &judged.recent));
    if for_verdict.h < LINE * 3.0 {
        return outcome.draw_in_lines(canvas, (x + SIGN_WIDTH, y), room, false);
    }
    outcome.lines.truncate(2);
    outcome.draw_stacked(canvas, (x + SIGN_WIDTH, y), room);
}

/// In a blind test a lane has a letter, and no verdict.
pub(super) fn draw_letter(canvas: &mut DrawList, index: usize, drawing: Area) {
    let at = (drawing.x, drawing.y - 6.0);
    canvas.text(Ink::Lane(index), Font::Title, Align::Left, at, drawing.w, letter(index));
}

fn name_block(
    picture: &Picture,
    index: usize,
    [large, small]: [Font; 2],
    most_lines: usize,
    fits: &dyn Fn(&String) -> bool,
) -> Block {
    let (name, game_loop) = (&picture.names[index], picture.settings[index].game_loop);
    let shows_gist = name.is_by_loop && name.settings.is_empty() && game_loop.engine.is_none();
    let (font, mut lines) = match shows_gist {
        true => (Font::Code, vec![game_loop.gist.into()]),
        false => (small, name.settings.clone()),
    };
    if lines.len() > most_lines || !name.settings.iter().all(fits) {
        lines = vec![name.values.clone()];
    }
    if let Some(engine) = &game_loop.engine {
        lines.append(&mut engine.evidence_lines());
        lines.truncate(most_lines);
    }
    let lines = lines.into_iter().map(|text| (Ink::Muted, text)).collect();
    Block { heading: (Ink::Lane(index), name.title.clone()), fonts: [large, font], lines }
}

fn verdict_block(verdict: Verdict, fonts: [Font; 2], measure: Option<String>) -> Block {
    // The measure gives way to a headline that says the same, and stands in for a detail that does.
    let measure =
        measure.filter(|measure| first_number(measure) != first_number(&verdict.headline));
    let is_new = |detail: &String| {
        measure.as_ref().is_none_or(|measure| first_number(measure) != first_number(detail))
    };
    let mut lines: Vec<Line> =
        verdict.details.into_iter().filter(is_new).map(|text| (Ink::Muted, text)).collect();
    if let Some(measure) = measure {
        lines.insert(lines.len().min(1), (Ink::Text, measure));
    }
    Block { heading: (ink_of(verdict.tone), verdict.headline), fonts, lines }
}

impl Block {
    fn draw_stacked(self, canvas: &mut DrawList, (x, mut y): Point, room: f64) {
        canvas.text(self.heading.0, self.fonts[0], Align::Left, (x, y), room, self.heading.1);
        y += 1.0;
        for (ink, text) in self.lines {
            y += LINE;
            canvas.text(ink, self.fonts[1], Align::Left, (x, y), room, text);
        }
    }

    /// The smaller lines run on after the heading. Those that do not fit go on a second line if it `may_wrap`.
    fn draw_in_lines(
        self,
        canvas: &mut DrawList,
        (x, mut y): Point,
        room: f64,
        mut may_wrap: bool,
    ) {
        let heading_room = if may_wrap || self.lines.is_empty() { room } else { room * 0.6 };
        let mut taken = canvas.text(
            self.heading.0,
            self.fonts[0],
            Align::Left,
            (x, y),
            heading_room,
            self.heading.1,
        );
        for (i, (ink, text)) in self.lines.into_iter().enumerate() {
            taken += SPACE;
            if taken + canvas.width_of(self.fonts[1], &text) > room {
                if std::mem::take(&mut may_wrap) {
                    (taken, y) = (0.0, y + LINE + 1.0);
                } else if i > 0 && taken + canvas.width_of(self.fonts[1], &text) * TIGHTEST > room {
                    return;
                }
            }
            taken +=
                canvas.text(ink, self.fonts[1], Align::Left, (x + taken, y), room - taken, text);
        }
    }
}

fn ink_of(tone: Tone) -> Ink {
    [Ink::Bad, Ink::Warning, Ink::Good, Ink::Muted][tone as usize]
}

/// Drawn, not typed: fonts differ in which of these signs they have.
fn draw_sign(canvas: &mut DrawList, sign: Sign, ink: Ink, centre: Point) {
    let strokes: &[&[(i8, i8)]] = match sign {
        Sign::Cross => return canvas.cross(ink, centre),
        Sign::Tick => &[&[(-5, 0), (-2, 4), (5, -4)]],
        Sign::Fast => &[&[(-5, -4), (-1, 0), (-5, 4)], &[(0, -4), (4, 0), (0, 4)]],
        Sign::Slow => &[&[(4, -4), (0, 0), (4, 4)], &[(-1, -4), (-5, 0), (-1, 4)]],
        Sign::Dropped => &[&[(-5, -4), (5, -4), (0, 5), (-5, -4), (5, -4)]],
        Sign::Uneven => &[&[(-6, 3), (-3, -3), (0, 3), (3, -3), (5, 1)]],
        Sign::Pause => &[&[(-2, -4), (-2, 4)], &[(2, -4), (2, 4)]],
    };
    strokes.iter().for_each(|offsets| canvas.glyph(ink.stroke(2.0), centre, offsets));
}

fn first_number(text: &str) -> Option<&str> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.').find(|piece| !piece.is_empty())
}
