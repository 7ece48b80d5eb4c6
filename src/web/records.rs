//! How an export returns a record: `declare!` its type, name that in `unchecked_return_type`, and return `to_js` of it.

use crate::json::{Json, to_json};
use wasm_bindgen::prelude::*;

// With these, a field's Rust type is also its TypeScript type.
#[wasm_bindgen(typescript_custom_section)]
const RUST_TYPES: &str = "
type bool = boolean;
type f64 = number;
type usize = number;
type String = string;
type Option<T> = T | null;
type Vec<T> = T[];
type Named<T> = Record<string, T>;
";

pub(super) fn to_js(record: &dyn Json) -> JsValue {
    js_sys::JSON::parse(&to_json(record)).unwrap_or_default()
}

/// `undefined` for none.
pub(super) fn optional_to_js(record: Option<impl Json>) -> JsValue {
    record.map_or(JsValue::UNDEFINED, |record| to_js(&record))
}

/// Gives TypeScript the interfaces of these records.
macro_rules! declare {
    ($($record:path),* $(,)?) => {$(
        const _: () = {
            #[allow(dead_code, reason = "wasm-bindgen reads it only when it builds for wasm")]
            const INTERFACE: &str = <$record>::TYPESCRIPT;
            #[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
            const _: &str = INTERFACE;
        };
    )*};
}
pub(super) use declare;
