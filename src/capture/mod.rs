//! Frame times out of the files that profilers write, read a chunk at a time. `docs/captures.md` lists the formats.

mod choices;
mod decode;
mod error;
mod header;
mod headless;
mod json;
mod lines;
mod list;
mod numbers;
mod parser;
mod reader;
mod sniffed;
mod streams;
mod table;

pub use error::CaptureError;
pub use reader::CaptureReader;
