//! Data that crosses into TypeScript. One declaration gives the struct, its JSON and its interface.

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

pub(crate) fn to_js(record: &dyn Json) -> JsValue {
    js_sys::JSON::parse(&to_json(record)).unwrap_or_default()
}

/// Declares a struct that an exported function may return. TypeScript gets a plain object.
macro_rules! record {
    (
        $(#[$about:meta])*
        struct $name:ident as $typescript_name:literal {
            $($(#[$field_about:meta])* $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        #[allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]
        pub struct $name {
            $($(#[$field_about])* pub $field: $type,)*
        }

        const _: () = {
            use wasm_bindgen::convert::{IntoWasmAbi, OptionIntoWasmAbi};
            use wasm_bindgen::describe::WasmDescribe;
            use wasm_bindgen::prelude::*;
            use $crate::json::{Json, Object};

            #[wasm_bindgen(typescript_custom_section)]
            const INTERFACE: &str = concat!(
                "export interface ", $typescript_name, " {",
                $(" ", stringify!($field), ": ", stringify!($type), ";",)*
                " }",
            );

            #[wasm_bindgen]
            extern "C" {
                #[wasm_bindgen(typescript_type = $typescript_name)]
                pub type Plain;
            }

            impl Json for $name {
                fn write(&self, json: &mut String) {
                    Object(&[$((stringify!($field), &self.$field)),*]).write(json);
                }
            }

            impl WasmDescribe for $name {
                fn describe() {
                    Plain::describe();
                }
            }

            impl IntoWasmAbi for $name {
                type Abi = <JsValue as IntoWasmAbi>::Abi;
                fn into_abi(self) -> Self::Abi {
                    $crate::record::to_js(&self).into_abi()
                }
            }

            impl OptionIntoWasmAbi for $name {
                fn none() -> Self::Abi {
                    Plain::none()
                }
            }
        };
    };
}
pub(crate) use record;
