//! Bytes to text, whichever way the file was saved. A file that is not text is refused by what it is.

use super::error::{Read, reject};
use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// This many bytes decide the encoding.
const SAMPLE: usize = 8192;
/// This many decide whether the file is text at all.
const OPENING: usize = 512;
/// How files begin that are packed in a way that no browser unpacks.
const PACKINGS: [(&[u8], &str); 6] = [
    (b"\x28\xB5\x2F\xFD", "Zstandard"),
    (b"\xFD7zXZ", "xz"),
    (b"BZh", "bzip2"),
    (b"7z\xBC\xAF", "7-Zip"),
    (b"Rar!\x1A", "RAR"),
    (b"\x04\x22\x4D\x18", "LZ4"),
];
/// Where a tar archive names its format.
const TAR_MARK: std::ops::Range<usize> = 257..262;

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

fn packing_of(sample: &[u8]) -> Option<&'static str> {
    match sample {
        _ if sample.get(TAR_MARK) == Some(b"ustar") && sample.contains(&0) => Some("tar"),
        // A workbook is a zip too, whose first entries have names of its own.
        [b'P', b'K', 3, 4, ..] => {
            let has = |name: &[u8]| sample.windows(name.len()).any(|each| each == name);
            let names: [&[u8]; 5] =
                [b"[Content_Types]", b"_rels/", b"docProps/", b"xl/", b"mimetype"];
            (!names.into_iter().any(has)).then_some("zip")
        }
        _ => PACKINGS.iter().find(|(mark, _)| sample.starts_with(mark)).map(|(_, name)| *name),
    }
}

fn encoding_of(head: &[u8]) -> Read<&'static Encoding> {
    let sample = &head[..head.len().min(OPENING)];
    if let Some(packing) = packing_of(sample) {
        reject!(
            "This file is packed with {0}. Unpack it, and use the capture inside. Only gzip is read as it is.",
            packing
        );
    }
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
            reject!("This is a binary workbook. Save the frame times as CSV, or paste the cells.")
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
        _ => {
            let mut detector = EncodingDetector::new();
            detector.feed(head, false);
            // One sign is too little for the detector, and the micro sign has the same byte in every Windows code page.
            let has_micros =
                head.windows(3).any(|each| matches!(each, [b' ' | b'(' | b'[' | b'_', 0xB5, b's']));
            if has_micros { WINDOWS_1252 } else { detector.guess(None, true) }
        }
    })
}
