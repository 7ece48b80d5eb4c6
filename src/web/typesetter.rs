//! Text as a canvas measures it. Most texts are the same from one picture to the next, so they are kept.

use crate::draw::{Font, Hash, HashIndex, TextMeasurer, TextMetrics};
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
    #[wasm_bindgen(method, getter = actualBoundingBoxAscent)]
    fn ascent(this: &Measured) -> f64;
    #[wasm_bindgen(method, getter = actualBoundingBoxDescent)]
    fn descent(this: &Measured) -> f64;
}

/// With this many texts kept, all are forgotten. A picture has about 40.
const MOST_ENTRIES: usize = 256;

struct Entry {
    font: Font,
    text: String,
    in_js: JsString,
    metrics: TextMetrics,
}

pub(super) struct Typesetter {
    context: TextContext,
    fonts: [JsString; Font::ALL.len()],
    entries: RefCell<Vec<Entry>>,
    index: RefCell<HashIndex>,
}

impl Typesetter {
    pub(super) fn new(context: &JsValue, family: &str) -> Typesetter {
        Typesetter {
            context: context.clone().unchecked_into(),
            fonts: Font::ALL.map(|font| font.css(family).into()),
            entries: RefCell::default(),
            index: RefCell::new(HashIndex::with_capacity(MOST_ENTRIES)),
        }
    }

    pub(super) fn take_up(&self, font: Font) {
        self.context.set_typeface(&self.fonts[font as usize]);
    }

    /// The text as a JavaScript string, which is costly to make. The font may be left set to `font`.
    pub(super) fn in_js(&self, font: Font, text: &str) -> RefMut<'_, JsString> {
        RefMut::map(self.entry(font, text), |entry| &mut entry.in_js)
    }

    pub(super) fn metrics(&self, font: Font, text: &str) -> TextMetrics {
        self.entry(font, text).metrics
    }

    pub(super) fn forget(&self) {
        self.entries.borrow_mut().clear();
        self.index.replace(HashIndex::with_capacity(MOST_ENTRIES));
    }

    fn entry(&self, font: Font, text: &str) -> RefMut<'_, Entry> {
        let hash = Hash::default().and_bits(font as u64).and_text(text);
        let known = self.index.borrow().find(hash, |place| {
            let entry = &self.entries.borrow()[place];
            entry.font == font && entry.text == text
        });
        let place = known.unwrap_or_else(|| self.measure(hash, font, text));
        RefMut::map(self.entries.borrow_mut(), |entries| &mut entries[place])
    }

    /// Returns the place of the new entry.
    fn measure(&self, hash: Hash, font: Font, text: &str) -> usize {
        if self.entries.borrow().len() == MOST_ENTRIES {
            self.forget();
        }
        let in_js = JsString::from(text);
        self.take_up(font);
        let found = self.context.measure(&in_js);
        let metrics = TextMetrics {
            width: found.advance(),
            ascent: found.ascent(),
            descent: found.descent(),
        };
        let mut entries = self.entries.borrow_mut();
        let place = entries.len();
        entries.push(Entry { font, text: text.into(), in_js, metrics });
        self.index.borrow_mut().insert(hash, place);
        place
    }
}

impl TextMeasurer for Typesetter {
    fn width(&self, font: Font, text: &str) -> f64 {
        self.metrics(font, text).width
    }
}
