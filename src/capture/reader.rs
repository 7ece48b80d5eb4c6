//! Takes a file's bytes, and hands them to the parser for its format.

use super::choices::Choices;
use super::contents::Capture;
use super::decode::Decoder;
use super::error::{CaptureError, Read, reject};
use super::format::Meaning;
use super::parser::Parser;
use super::sniffed::Sniffed;
use super::units::Unit;
use super::{header, json, list, table};
use crate::refusal::quoted;

/// This much of a file decides its format.
const HEAD: usize = 256 * 1024;

pub struct CaptureReader {
    choices: Choices,
    decoder: Decoder,
    head: Vec<u8>,
    parser: Option<Box<dyn Parser>>,
}

impl CaptureReader {
    pub fn new(
        format: &str,
        column: &str,
        unit: &str,
        stream: &str,
    ) -> Result<CaptureReader, CaptureError> {
        let mut choices = Choices {
            column: column.trim().into(),
            stream: stream.trim().into(),
            ..Choices::default()
        };
        match format {
            "" => {}
            "list" => choices.as_list = true,
            "frame-times" => choices.meaning = Some(Meaning::Lengths),
            "running-times" => choices.meaning = Some(Meaning::RunningTimes),
            _ => reject!(
                "format: {0} is unknown. Use frame-times, running-times or list.",
                quoted(format)
            ),
        }
        choices.unit = Unit::named(unit);
        if choices.unit.is_none() && !unit.is_empty() {
            reject!("unit: {0} is unknown. Use s, ms, us, ns or fps.", quoted(unit));
        }
        if choices.unit == Some(Unit::Rate) && choices.meaning == Some(Meaning::RunningTimes) {
            reject!(
                "unit: running times cannot be in fps. Choose another unit, or another format."
            );
        }
        Ok(CaptureReader { choices, decoder: Decoder::default(), head: Vec::new(), parser: None })
    }

    /// Takes the next bytes of the file. The result does not depend on where the chunks are cut.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), CaptureError> {
        let text = self.decoder.decode(bytes, false)?;
        self.take(text.as_bytes(), false)
    }

    /// Call it after the last bytes.
    pub fn finish(&mut self) -> Result<Capture, CaptureError> {
        let text = self.decoder.decode(&[], true)?;
        self.take(text.as_bytes(), true)?;
        let Some(parser) = self.parser.take() else { reject!("The file is empty.") };
        parser.finish()?.settle(&self.choices)
    }

    fn take(&mut self, text: &[u8], is_last: bool) -> Read<()> {
        if let Some(parser) = &mut self.parser {
            return parser.push(text);
        }
        self.head.extend_from_slice(text);
        if (self.head.len() <= HEAD && !is_last) || (is_last && self.head.trim_ascii().is_empty()) {
            return Ok(());
        }
        let text = std::mem::take(&mut self.head);
        let head = &text[..text.len().min(HEAD)];
        let (mut parser, start): (Box<dyn Parser>, usize) =
            match header::sniff(head, text.len() > HEAD, &self.choices)? {
                Sniffed::Json => (Box::new(json::JsonFile::default()), 0),
                Sniffed::Table(shape, start) => (Box::new(table::Table::new(shape)), start),
                Sniffed::List(shape, start) => (Box::new(list::List::new(shape)), start),
            };
        parser.push(&text[start..])?;
        self.parser = Some(parser);
        Ok(())
    }
}
