//! Frame times out of the files that profilers write, read a chunk at a time. `docs/captures.md` lists the formats.

mod capframex;
mod choices;
mod clock;
mod contents;
mod decode;
mod dialect;
mod dialects;
mod error;
mod format;
mod found;
mod header;
mod headings;
mod headless;
mod json;
mod lengths;
mod lines;
mod list;
mod numbers;
mod parser;
mod presenting;
mod reader;
mod recognise;
mod rising;
mod rows;
mod shape;
mod sniffed;
mod streams;
mod table;
mod tokens;
mod totals;
mod trace;
mod units;

pub use contents::Capture;
pub use error::CaptureError;
pub(crate) use presenting::Presenting;
pub use reader::CaptureReader;
