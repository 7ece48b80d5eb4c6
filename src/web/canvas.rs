//! Draws a shape list on a canvas, sharp at any pixel ratio.
//!
//! In play, only the dirty rectangles are cleared and painted again, under one clip.

use super::stepper::JsStepper;
use super::typesetter::Typesetter;
use crate::draw::{
    Align, Area, Bounds, DamageTracker, DrawList, Font, Form, INKS, Ink, Paint, Shape, TextMeasurer,
};
use crate::number::within;
use crate::view::Layout;
use js_sys::{Array, JsString};
use std::f64::consts::TAU;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

/// iOS leaves a larger canvas blank.
const MOST_PIXELS: f64 = 4096.0 * 4096.0;
/// Every so many pictures, one is measured and painted afresh. That mends what no event
/// tells of, such as a font that a script has added.
const REFRESH_EVERY: u32 = 240;

// web-sys takes these as `&str` and decodes them on every call; here they are kept as JavaScript strings.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = CanvasRenderingContext2d)]
    type Context;
    #[wasm_bindgen(method, setter = fillStyle)]
    fn set_fill(this: &Context, colour: &JsString);
    #[wasm_bindgen(method, setter = strokeStyle)]
    fn set_stroke(this: &Context, colour: &JsString);
    #[wasm_bindgen(method, setter = textAlign)]
    fn set_alignment(this: &Context, align: &JsString);
    #[wasm_bindgen(method, js_name = fillText)]
    fn write(this: &Context, text: &JsString, x: f64, y: f64, room: f64);
    #[wasm_bindgen(method, js_name = arc)]
    fn circle(this: &Context, x: f64, y: f64, radius: f64, from: f64, to: f64);
}

#[wasm_bindgen]
pub struct Renderer {
    canvas: HtmlCanvasElement,
    context: Context,
    colours: Vec<JsString>,
    typesetter: Rc<Typesetter>,
    damage: DamageTracker,
    /// Device pixels to a CSS pixel, across and down. With none, the canvas must be painted whole.
    scale: Option<(f64, f64)>,
    since_refresh: u32,
    alignments: [JsString; 3],
    dashes: [Array; 2],
}

/// What the context is set to, so that only differences are sent.
#[derive(Default)]
struct Pen {
    fill: Option<Ink>,
    stroke: Option<Ink>,
    opacity: Option<f64>,
    width: Option<f64>,
    dashed: Option<bool>,
    font: Option<Font>,
    align: Option<Align>,
}

fn differs<T: PartialEq + Copy>(held: &mut Option<T>, wanted: T) -> bool {
    held.replace(wanted) != Some(wanted)
}

/// Widens a span by a device pixel for smoothing, and out to whole ones, on which a clip leaves no seam.
fn on_whole_pixels(from: f32, to: f32, most: f64, scale: f64) -> (f64, f64) {
    let edge = |pixel: f64| within(pixel / scale, 0.0, most);
    (edge((f64::from(from) * scale).floor() - 1.0), edge((f64::from(to) * scale).ceil() + 1.0))
}

#[wasm_bindgen]
impl Renderer {
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: HtmlCanvasElement, palette: &str) -> Result<Renderer, JsValue> {
        let context = canvas
            .get_context("2d")?
            .ok_or_else(|| js_sys::Error::new("This browser gave no 2D canvas."))?;
        let mut renderer = Renderer {
            canvas,
            typesetter: Rc::new(Typesetter::new(&context, "")),
            context: context.unchecked_into(),
            colours: Vec::new(),
            damage: DamageTracker::default(),
            alignments: ["left", "center", "right"].map(JsString::from),
            scale: None,
            since_refresh: 0,
            dashes: [Array::new(), Array::of2(&Paint::DASH[0].into(), &Paint::DASH[1].into())],
        };
        renderer.set_palette(palette);
        Ok(renderer)
    }

    /// `palette` is a line for each ink, then the font family.
    pub fn set_palette(&mut self, palette: &str) {
        let mut lines = palette.split('\n');
        self.colours = INKS.iter().map(|_| lines.next().unwrap_or("gray").into()).collect();
        let family = lines.next().unwrap_or("sans-serif");
        self.typesetter = Rc::new(Typesetter::new(&self.context, family));
        self.scale = None;
    }

    /// Draws the stepper's picture `width` CSS pixels wide, and returns its height.
    pub fn draw(&mut self, stepper: &JsStepper, width: f64, pixel_ratio: f64) -> f64 {
        self.show(stepper, width, pixel_ratio, |layout, measurer| layout.draw(measurer))
    }

    /// As [`Renderer::draw`], for the lane whose code is open alone.
    pub fn draw_code_lane(&mut self, stepper: &JsStepper, width: f64, pixel_ratio: f64) -> f64 {
        self.show(stepper, width, pixel_ratio, |layout, measurer| layout.draw_code_lane(measurer))
    }
}

impl Renderer {
    fn show(
        &mut self,
        stepper: &JsStepper,
        width: f64,
        pixel_ratio: f64,
        draw: fn(&Layout, Rc<dyn TextMeasurer>) -> DrawList,
    ) -> f64 {
        let picture = stepper.picture();
        self.since_refresh = (self.since_refresh + 1) % REFRESH_EVERY;
        if self.since_refresh == 0 {
            self.typesetter.forget();
        }
        // A clip can shift the smoothing of an edge that it cuts, so a still picture is painted whole too.
        if picture.speed == 0.0 || self.since_refresh == 0 {
            self.scale = None;
        }
        let drawing = draw(&Layout::new(&picture, width), self.typesetter.clone());
        let ratio = pixel_ratio.min((MOST_PIXELS / (width * drawing.height)).sqrt() * 0.999);
        let size = ((width * ratio).round() as u32, (drawing.height * ratio).round() as u32);
        if (self.canvas.width(), self.canvas.height()) != size {
            self.canvas.set_width(size.0);
            self.canvas.set_height(size.1);
            self.scale = None;
        }
        if size.0 > 0 && size.1 > 0 {
            let scale = (f64::from(size.0) / drawing.width, f64::from(size.1) / drawing.height);
            if differs(&mut self.scale, scale) {
                // Fails only for a matrix that is not finite.
                let _ = self.context.set_transform(scale.0, 0.0, 0.0, scale.1, 0.0, 0.0);
                self.context.set_line_join("round");
                self.damage = DamageTracker::default();
            }
            self.repaint(&drawing, scale);
        }
        drawing.height
    }

    fn repaint(&mut self, drawing: &DrawList, scale: (f64, f64)) {
        let measure = |font, text: &str| self.typesetter.metrics(font, text);
        let mut dirty = self.damage.update(&drawing.shapes, &measure);
        self.context.save();
        self.context.begin_path();
        for bounds in &mut dirty {
            let (x, right) = on_whole_pixels(bounds.left, bounds.right, drawing.width, scale.0);
            let (y, bottom) = on_whole_pixels(bounds.top, bounds.bottom, drawing.height, scale.1);
            self.context.clear_rect(x, y, right - x, bottom - y);
            self.context.rect(x, y, right - x, bottom - y);
            // Smoothing lets a shape colour a pixel that it does not quite reach.
            let pixel = (1.0 / scale.0 as f32, 1.0 / scale.1 as f32);
            *bounds = Bounds::of(x, y, right, bottom).grown(pixel);
        }
        self.context.clip();
        self.paint(&self.damage.shapes_in(&drawing.shapes, &dirty));
        self.context.restore();
    }

    fn paint(&self, shapes: &[&Shape]) {
        let (mut pen, mut texts) = (Pen::default(), Vec::new());
        for &shape in shapes {
            match shape.form {
                Form::Clip(area) => self.clip(&mut pen, area),
                Form::Text { .. } => texts.push(shape),
                _ => {
                    self.take_up(&mut pen, shape.paint);
                    self.figure(shape);
                }
            }
        }
        // Text is always in front, so it can go font by font: a change of font costs as much as a label.
        for wanted in Font::ALL {
            for shape in &texts {
                let Form::Text { at, text, font, align, room } = &shape.form else { continue };
                if *font != wanted {
                    continue;
                }
                self.take_up(&mut pen, shape.paint);
                if differs(&mut pen.font, *font) {
                    self.typesetter.take_up(*font);
                }
                if differs(&mut pen.align, *align) {
                    self.context.set_alignment(&self.alignments[*align as usize]);
                }
                self.context.write(&self.typesetter.in_js(*font, text), at.0, at.1, *room);
            }
        }
    }

    fn clip(&self, pen: &mut Pen, area: Option<Area>) {
        let Some(area) = area else {
            *pen = Pen::default();
            return self.context.restore();
        };
        self.context.save();
        self.context.begin_path();
        self.context.rect(area.x, area.y, area.w, area.h);
        self.context.clip();
    }

    fn take_up(&self, pen: &mut Pen, paint: Paint) {
        let (context, colour) = (&self.context, &self.colours[paint.ink.index()]);
        if differs(&mut pen.opacity, paint.opacity) {
            context.set_global_alpha(paint.opacity);
        }
        let Some(stroke) = paint.stroke else {
            if differs(&mut pen.fill, paint.ink) {
                context.set_fill(colour);
            }
            return;
        };
        if differs(&mut pen.stroke, paint.ink) {
            context.set_stroke(colour);
        }
        if differs(&mut pen.width, stroke.width) {
            context.set_line_width(stroke.width);
        }
        if differs(&mut pen.dashed, stroke.dashed) {
            // Fails only for a list that is not of numbers.
            let _ = context.set_line_dash(&self.dashes[usize::from(stroke.dashed)]);
        }
    }

    /// One call for each shape. Browsers have fast paths for a lone rectangle or circle, and none for a path of many.
    fn figure(&self, Shape { paint, form }: &Shape) {
        let context = &self.context;
        if let (Form::Rect(area), None) = (form, paint.stroke) {
            return context.fill_rect(area.x, area.y, area.w, area.h);
        }
        context.begin_path();
        match form {
            Form::Rect(area) => context.rect(area.x, area.y, area.w, area.h),
            Form::Circle((x, y), radius) => context.circle(*x, *y, radius.max(0.0), 0.0, TAU),
            Form::Path(points) => points.iter().for_each(|&(x, y)| context.line_to(x, y)),
            Form::Text { .. } | Form::Clip(_) => {}
        }
        if paint.stroke.is_some() { context.stroke() } else { context.fill() }
    }
}
