//! Bytes to text, whichever way the file was saved. A file that is not text is refused by what it is.

use super::error::{Read, reject};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// This many bytes decide the encoding.
const SAMPLE: usize = 512;

#[derive(Default)]
pub(super) struct Decoder {
    decoder: Option<encoding_rs::Decoder>,
    /// The first bytes, until there are enough to choose a decoder by.
    held: Vec<u8>,
}

impl Decoder {
    pub(super) fn decode(&mut self, bytes: &[u8], is_last: bool) -> Read<String> {
        if let Some(decoder) = &mut self.decoder {
            return Ok(text_of(bytes, decoder));
        }
        self.held.extend_from_slice(bytes);
        if self.held.len() < SAMPLE && !is_last {
            return Ok(String::new());
        }
        let held = std::mem::take(&mut self.held);
        let encoding = encoding_of(&held[..held.len().min(SAMPLE)])?;
        Ok(text_of(&held, self.decoder.insert(encoding.new_decoder())))
    }
}

/// The decoder is never told of the end, so half a character at the end of a cut file is left out.
fn text_of(bytes: &[u8], decoder: &mut encoding_rs::Decoder) -> String {
    let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
    let mut text = String::with_capacity(room);
    // With that much room it takes every byte.
    let _ = decoder.decode_to_string(bytes, &mut text, false);
    text
}

/// A code page is read as UTF-8: they agree on every character that matters here.
fn encoding_of(sample: &[u8]) -> Read<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(sample) {
        return Ok(encoding);
    }
    let is_control = |byte: &u8| *byte < b' ' && !byte.is_ascii_whitespace() && *byte != 0x1A;
    let is_wide_text = |zero: usize| {
        let plain =
            sample.chunks_exact(2).filter(|pair| pair[zero] == 0 && !is_control(&pair[1 - zero]));
        plain.count() * 3 > sample.len()
    };
    Ok(match sample {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            reject!(
                "This is a binary workbook or archive. Save the frame times as CSV, or paste the cells."
            )
        }
        // The script that feeds the reader has unpacked one layer already.
        [0x1F, 0x8B, ..] => {
            reject!("This file is compressed with gzip more than once. Unpack it first.")
        }
        _ if is_wide_text(1) => UTF_16LE,
        _ if is_wide_text(0) => UTF_16BE,
        // A stray one, such as a terminal colour code in a name, does not make text binary.
        _ if sample.iter().filter(|byte| is_control(byte)).count() * 40 > sample.len() => {
            reject!(
                "This is a binary file. Export the capture as CSV or JSON, or paste its frame times."
            )
        }
        _ => UTF_8,
    })
}
