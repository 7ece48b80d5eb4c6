//! How many shapes a picture has, so that the benchmark's baseline can draw as many.

use super::records::{declare, to_js};
use super::stepper::JsStepper;
use crate::draw::{Form, WidestFont};
use crate::record::record;
use crate::view::Layout;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

record! {
    struct ShapeCounts {
        rects: usize,
        circles: usize,
        paths: usize,
        texts: usize,
    }
}

declare!(ShapeCounts);

#[wasm_bindgen(unchecked_return_type = "ShapeCounts")]
pub fn count_shapes(stepper: &JsStepper, width: f64) -> JsValue {
    let mut counts = ShapeCounts { rects: 0, circles: 0, paths: 0, texts: 0 };
    for shape in Layout::new(&stepper.picture(), width).draw(Rc::new(WidestFont)).shapes {
        *match shape.form {
            Form::Rect(_) => &mut counts.rects,
            Form::Circle(..) => &mut counts.circles,
            Form::Path(_) | Form::Clip(_) => &mut counts.paths,
            Form::Text { .. } => &mut counts.texts,
        } += 1;
    }
    to_js(&counts)
}
