//! Data that crosses into TypeScript as plain objects. One declaration gives the struct, its JSON and its interface.
//!
//! This is in place of tsify, whose serde would not fit an embedded figure (see `json.rs`). `web/records.rs` sends them across.

/// Declares a struct with public fields, whose types must be ones that `web/records.rs` has told TypeScript of.
macro_rules! record {
    (
        $(#[$about:meta])*
        struct $name:ident {
            $($(#[$field_about:meta])* $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        #[allow(unreachable_pub, reason = "the stepper's public methods return records")]
        pub struct $name {
            $($(#[$field_about])* pub $field: $type,)*
        }

        impl $name {
            #[allow(dead_code, reason = "wasm-bindgen reads it only when it builds for wasm")]
            pub(crate) const TYPESCRIPT: &str = concat!(
                "export interface ", stringify!($name), " {",
                $(" ", stringify!($field), ": ", stringify!($type), ";",)*
                " }",
            );
        }

        impl $crate::json::Json for $name {
            fn write(&self, json: &mut String) {
                $crate::json::Object(&[$((stringify!($field), &self.$field)),*]).write(json);
            }
        }
    };
}
pub(crate) use record;
