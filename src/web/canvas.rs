//! Draws a shape list on a canvas, sharp at any pixel ratio.

use super::stepper::JsStepper;
use super::typesetter::Typesetter;
use crate::draw::{Align, Area, DrawList, Font, Form, INKS, Ink, Paint, Shape};
use crate::record::record;
use crate::view::Layout;
use js_sys::{Array, JsString};
use std::f64::consts::TAU;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

/// iOS leaves a larger canvas blank.
const MOST_PIXELS: f64 = 4096.0 * 4096.0;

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
    #[wasm_bindgen(method, setter = lineJoin)]
    fn set_join(this: &Context, join: &JsString);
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
    alignments: [JsString; 3],
    round: JsString,
    dashes: [Array; 2],
}

record! {
    struct ShapeCounts {
        rects: usize,
        circles: usize,
        paths: usize,
        texts: usize,
    }
}

super::records::declare!(ShapeCounts);

/// What the context is set to, so that only differences are sent.
#[derive(Default)]
struct Pen {
    fill: Option<Ink>,
    stroke: Option<Ink>,
    opacity: Option<f64>,
    width: Option<f64>,
    dashed: Option<bool>,
    align: Option<Align>,
}

fn differs<T: PartialEq + Copy>(held: &mut Option<T>, wanted: T) -> bool {
    held.replace(wanted) != Some(wanted)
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
            alignments: ["left", "center", "right"].map(JsString::from),
            round: "round".into(),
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
    }

    /// Draws the stepper's picture `width` CSS pixels wide, and returns its height.
    pub fn draw(&mut self, stepper: &JsStepper, width: f64, pixel_ratio: f64) -> f64 {
        let drawing = Layout::new(&stepper.picture(), width).draw(self.typesetter.clone());
        self.show(&drawing, width, pixel_ratio)
    }

    /// As [`Renderer::draw`], for the lane whose code is open alone.
    pub fn draw_code_lane(&mut self, stepper: &JsStepper, width: f64, pixel_ratio: f64) -> f64 {
        let drawing =
            Layout::new(&stepper.picture(), width).draw_code_lane(self.typesetter.clone());
        self.show(&drawing, width, pixel_ratio)
    }

    /// How many shapes the stepper's picture has, for the benchmark's baseline.
    #[cfg(feature = "full")]
    #[wasm_bindgen(unchecked_return_type = "ShapeCounts")]
    pub fn count_shapes(stepper: &JsStepper, width: f64) -> JsValue {
        let mut counts = ShapeCounts { rects: 0, circles: 0, paths: 0, texts: 0 };
        for shape in
            Layout::new(&stepper.picture(), width).draw(Rc::new(crate::draw::WidestFont)).shapes
        {
            *match shape.form {
                Form::Rect(_) => &mut counts.rects,
                Form::Circle(..) => &mut counts.circles,
                Form::Path(_) | Form::Clip(_) => &mut counts.paths,
                Form::Text { .. } => &mut counts.texts,
            } += 1;
        }
        super::records::to_js(&counts)
    }
}

impl Renderer {
    fn show(&self, drawing: &DrawList, width: f64, pixel_ratio: f64) -> f64 {
        let ratio = pixel_ratio.min((MOST_PIXELS / (width * drawing.height)).sqrt() * 0.999);
        let size = ((width * ratio).round() as u32, (drawing.height * ratio).round() as u32);
        if (self.canvas.width(), self.canvas.height()) != size {
            self.canvas.set_width(size.0);
            self.canvas.set_height(size.1);
        }
        if size.0 > 0 && size.1 > 0 {
            // Fails only for a matrix that is not finite.
            let _ = self.context.set_transform(
                f64::from(size.0) / drawing.width,
                0.0,
                0.0,
                f64::from(size.1) / drawing.height,
                0.0,
                0.0,
            );
            self.context.clear_rect(0.0, 0.0, drawing.width, drawing.height);
            self.paint(&drawing.shapes);
        }
        drawing.height
    }

    fn paint(&self, shapes: &[Shape]) {
        let mut pen = Pen::default();
        self.context.set_join(&self.round);
        for shape in shapes.iter().filter(|shape| !matches!(shape.form, Form::Text { .. })) {
            match shape.form {
                // Only the full build has a scene that clips.
                Form::Clip(area) if cfg!(feature = "full") => self.clip(&mut pen, area),
                _ => {
                    self.take_up(&mut pen, shape.paint);
                    self.figure(shape);
                }
            }
        }
        // Text is always in front, so it can go font by font: a change of font costs as much as a label.
        for wanted in Font::ALL {
            self.typesetter.take_up(wanted);
            for shape in shapes {
                let Form::Text { at, text, font, align, room } = &shape.form else { continue };
                if *font != wanted {
                    continue;
                }
                self.take_up(&mut pen, shape.paint);
                if differs(&mut pen.align, *align) {
                    self.context.set_alignment(&self.alignments[*align as usize]);
                }
                self.context.write(&self.typesetter.in_js(*font, text), at.0, at.1, *room);
            }
        }
        self.typesetter.forget_unused();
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
