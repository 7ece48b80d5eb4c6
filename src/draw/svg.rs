//! The shape list as an SVG document.

use super::draw_list::{DrawList, TextMeasurer};
use super::shapes::{Align, Font, Form, Ink, Paint, Point, Shape};
use crate::number::rounded;
use crate::words::Joined;

/// An SVG is read in fonts that cannot be known, so its text is given the room of a wide one, DejaVu Sans.
pub(crate) struct WidestFont;

impl TextMeasurer for WidestFont {
    fn width(&self, font: Font, text: &str) -> f64 {
        let em = |c: char| match c {
            '\u{2e80}'.. => 1.0,
            _ if font == Font::Code => 0.61,
            'i' | 'l' | 'j' => 0.29,
            ' ' | '.' | ',' | ':' | ';' | '\'' | '/' => 0.33,
            'f' | 't' | 'r' | '-' | '(' | ')' => 0.4,
            'm' | 'M' | 'W' | '%' => 0.97,
            'w' | '×' | '+' => 0.84,
            'A'..='Z' => 0.72,
            'c' | 's' | 'z' => 0.54,
            _ => 0.635,
        };
        text.chars().map(em).sum::<f64>() * font.size() * if font.is_bold() { 1.14 } else { 1.0 }
    }
}

fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '"' => safe += "&quot;",
            c if c.is_control() => safe.push(' '),
            // XML has no way to write these two.
            '\u{fffe}' | '\u{ffff}' => safe.push(char::REPLACEMENT_CHARACTER),
            // As they are, these would reorder the markup for whoever reads it.
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                safe += &format!("&#{};", u32::from(c))
            }
            c => safe.push(c),
        }
    }
    safe
}

fn number(value: f64) -> String {
    rounded(value, 2)
}

fn outline(form: &Form) -> String {
    let through =
        |points: &[Point]| points.iter().map(|(x, y)| number(*x) + " " + &number(*y)).joined(" ");
    match form {
        Form::Rect(a) => {
            format!("M{}h{}v{}h{}z", through(&[(a.x, a.y)]), number(a.w), number(a.h), number(-a.w))
        }
        Form::Circle((x, y), radius) => {
            let (r, across) = (number(*radius), number(radius * 2.0));
            format!(
                "M{}a{r} {r} 0 1 1 {across} 0a{r} {r} 0 1 1-{across} 0",
                through(&[(x - radius, *y)])
            )
        }
        Form::Path(points) => format!("M{}", through(points)),
        Form::Text { .. } | Form::Clip(_) => String::new(),
    }
}

fn paint_attributes(paint: Paint, colour: &str) -> String {
    let mut text = match paint.stroke {
        None => format!("fill=\"{colour}\""),
        Some(stroke) => {
            format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"{}\"", number(stroke.width))
        }
    };
    if paint.stroke.is_some_and(|stroke| stroke.dashed) {
        text +=
            &format!(" stroke-dasharray=\"{} {}\"", number(Paint::DASH[0]), number(Paint::DASH[1]));
    }
    if paint.opacity < 1.0 {
        text += &format!(" opacity=\"{}\"", number(paint.opacity));
    }
    text
}

fn is_text(shape: &Shape) -> bool {
    matches!(shape.form, Form::Text { .. })
}

/// Whether two neighbours can be one element, which keeps a poster small.
fn share_a_path(shape: &Shape, next: &Shape) -> bool {
    let is_figure = |shape: &Shape| !matches!(shape.form, Form::Text { .. } | Form::Clip(_));
    shape.paint == next.paint && is_figure(shape) && is_figure(next)
}

/// `colours` are in the order of [`super::INKS`]; `description` is for those who cannot see the picture.
pub(crate) fn svg(canvas: &DrawList, colours: &[&str], family: &str, description: &str) -> String {
    let colour = |ink: Ink| escaped(colours.get(ink.index()).unwrap_or(&"currentColor"));
    let (width, height) = (number(canvas.width), number(canvas.height));
    let mut document = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" stroke-linejoin=\"round\" font-family=\"{}\">\n<title>{}</title>\n",
        escaped(family),
        escaped(description),
    );
    let batches = || canvas.shapes.chunk_by(share_a_path);
    for batch in batches()
        .filter(|batch| !is_text(&batch[0]))
        .chain(batches().filter(|batch| is_text(&batch[0])))
    {
        let paint = paint_attributes(batch[0].paint, &colour(batch[0].paint.ink));
        document += &match &batch[0].form {
            Form::Text { at, text, font, align, room } => {
                let anchor = ["start", "middle", "end"][*align as usize];
                let mut extra = String::from(match font {
                    Font::Code => "font-family=\"monospace\" ",
                    _ if font.is_bold() => "font-weight=\"600\" ",
                    _ => "",
                });
                if *align != Align::Left {
                    extra += &format!("text-anchor=\"{anchor}\" ");
                }
                if canvas.width_of(*font, text) > *room {
                    extra += &format!(
                        "textLength=\"{}\" lengthAdjust=\"spacingAndGlyphs\" ",
                        number(*room)
                    );
                }
                let (x, y, size) = (number(at.0), number(at.1), number(font.size()));
                format!(
                    "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {extra}{paint}>{}</text>\n",
                    escaped(text)
                )
            }
            // An inner document cuts off what leaves it, and needs no id that another poster may have too.
            Form::Clip(Some(area)) => {
                let [x, y, w, h] = [area.x, area.y, area.w, area.h].map(number);
                format!(
                    "<svg x=\"{x}\" y=\"{y}\" width=\"{w}\" height=\"{h}\" viewBox=\"{x} {y} {w} {h}\">\n"
                )
            }
            Form::Clip(None) => "</svg>\n".into(),
            _ => format!(
                "<path {paint} d=\"{}\"/>\n",
                batch.iter().map(|shape| outline(&shape.form)).joined("")
            ),
        };
    }
    document + "</svg>\n"
}
