//! Text as a canvas measures it. Most texts are the same from one picture to the next, so they are kept.

use crate::draw::{Font, TextMeasurer};
use js_sys::JsString;
use std::cell::{RefCell, RefMut};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type TextContext;
    #[wasm_bindgen(method, setter = font)]
    fn set_typeface(this: &TextContext, font: &JsString);
    #[wasm_bindgen(method, js_name = measureText)]
    fn measure(this: &TextContext, text: &JsString) -> Measured;

    type Measured;
    #[wasm_bindgen(method, getter = width)]
    fn advance(this: &Measured) -> f64;
}

struct Entry {
    font: Font,
    text: String,
    in_js: JsString,
    width: f64,
    is_used: bool,
}

pub(super) struct Typesetter {
    context: TextContext,
    fonts: [JsString; 4],
    entries: RefCell<Vec<Entry>>,
}

impl Typesetter {
    pub(super) fn new(context: &JsValue, family: &str) -> Typesetter {
        let fonts = Font::ALL.map(|font| font.css(family).into());
        Typesetter { context: context.clone().unchecked_into(), fonts, entries: RefCell::default() }
    }

    pub(super) fn take_up(&self, font: Font) {
        self.context.set_typeface(&self.fonts[font as usize]);
    }

    /// The text as a JavaScript string, which is costly to make.
    pub(super) fn in_js(&self, font: Font, text: &str) -> RefMut<'_, JsString> {
        RefMut::map(self.entry(font, text), |entry| &mut entry.in_js)
    }

    /// Keeps only the texts that were asked for since the last call.
    pub(super) fn forget_unused(&self) {
        self.entries.borrow_mut().retain_mut(|entry| std::mem::take(&mut entry.is_used));
    }

    fn entry(&self, font: Font, text: &str) -> RefMut<'_, Entry> {
        let mut entries = self.entries.borrow_mut();
        let known = entries.iter().position(|entry| entry.font == font && entry.text == text);
        let place = known.unwrap_or_else(|| {
            let in_js = JsString::from(text);
            self.take_up(font);
            let width = self.context.measure(&in_js).advance();
            entries.push(Entry { font, text: text.into(), in_js, width, is_used: true });
            entries.len() - 1
        });
        entries[place].is_used = true;
        RefMut::map(entries, |entries| &mut entries[place])
    }
}

impl TextMeasurer for Typesetter {
    fn width(&self, font: Font, text: &str) -> f64 {
        self.entry(font, text).width
    }
}
