//! Text for people. The English wording is the key under which a translation is looked up.

use std::cell::{Cell, RefCell};
use std::fmt::{Display, Write};

type Translator = Box<dyn Fn(&str) -> Option<String>>;

thread_local! {
    static TRANSLATOR: RefCell<Option<Translator>> = const { RefCell::new(None) };
    static REVISION: Cell<usize> = const { Cell::new(0) };
}

pub(crate) fn set_translator(translator: Option<Translator>) {
    TRANSLATOR.set(translator);
    REVISION.set(REVISION.get().wrapping_add(1));
}

/// Changes with the language, for those who keep translated text.
pub(crate) fn language_revision() -> usize {
    REVISION.get()
}

pub(crate) fn translate(english: &str) -> String {
    fill(english, &[])
}

/// Translates `english`, then puts `values` in place of `{0}` to `{9}`.
pub(crate) fn fill(english: &str, values: &[&dyn Display]) -> String {
    let translated = TRANSLATOR.with_borrow(|translator| translator.as_ref()?(english));
    let wording = translated.as_deref().unwrap_or(english);
    let (mut pieces, mut text) = (wording.split('{'), String::with_capacity(wording.len() + 16));
    text += pieces.next().unwrap_or_default();
    for piece in pieces {
        let slot = match piece.as_bytes() {
            [digit @ b'0'..=b'9', b'}', ..] => values.get(usize::from(digit - b'0')),
            _ => None,
        };
        // Writing to a String cannot fail.
        let _ = match slot {
            Some(value) => write!(text, "{value}{}", piece.get(2..).unwrap_or_default()),
            None => write!(text, "{{{piece}"),
        };
    }
    text
}

/// A translated sentence: `say!("{0} dropped", count)`.
macro_rules! say {
    ($english:literal $(, $value:expr)* $(,)?) => {
        $crate::words::fill($english, &[$(&$value),*])
    };
}
pub(crate) use say;

/// `join` for iterators, which spares a list on the way.
pub(crate) trait Joined: Iterator<Item: AsRef<str>> + Sized {
    fn joined(self, separator: &str) -> String {
        let (mut text, mut before) = (String::new(), "");
        for item in self {
            text += before;
            text += item.as_ref();
            before = separator;
        }
        text
    }
}

impl<I: Iterator<Item: AsRef<str>>> Joined for I {}
