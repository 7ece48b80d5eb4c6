//! CapFrameX's JSON. A scan for one key needs no memory for the rest, which is most of the file,
//! and still reads a file that was cut off.

use super::error::{Read, reject};
use super::numbers::{self, TimeUnit};
use super::parser::{Parser, cut_off_note};
use super::streams::Found;

const KEY: &str = "MsBetweenPresents";
const LONGEST_WORD: usize = 64;

pub(super) struct Runs {
    found: Found,
    /// The string or the bare value being read, and the last string.
    word: Vec<u8>,
    last_string: Vec<u8>,
    in_string: bool,
    escaped: bool,
    in_frames: bool,
    runs: u32,
    name: String,
    line: u64,
}

impl Default for Runs {
    fn default() -> Runs {
        let mut found = Found::new("CapFrameX JSON", Some(TimeUnit::Millis), Some(false));
        found.column = KEY.into();
        let (word, last_string, name) = Default::default();
        Runs {
            found,
            word,
            last_string,
            name,
            in_string: false,
            escaped: false,
            in_frames: false,
            runs: 0,
            line: 1,
        }
    }
}

impl Runs {
    fn end_value(&mut self) -> Read<()> {
        if self.in_frames && !self.word.is_empty() {
            match numbers::parse(&String::from_utf8_lossy(&self.word), false) {
                Some(number) => self.found.add([&self.name, "", ""], number)?,
                None => self.found.skip(self.line),
            }
        }
        self.word.clear();
        Ok(())
    }
}

impl Parser for Runs {
    fn push(&mut self, text: &[u8]) -> Read<()> {
        for &byte in text {
            self.line += u64::from(byte == b'\n');
            let escaped = std::mem::take(&mut self.escaped);
            match (self.in_string, byte) {
                (true, b'\\') if !escaped => self.escaped = true,
                (_, b'"') if !escaped => {
                    self.in_string = !self.in_string;
                    if !self.in_string && !self.in_frames {
                        self.last_string = std::mem::take(&mut self.word);
                    }
                }
                (false, b'[') if self.last_string.eq_ignore_ascii_case(KEY.as_bytes()) => {
                    self.runs += 1;
                    (self.in_frames, self.name) = (true, format!("Run {}", self.runs));
                }
                (false, b',' | b']' | b'}') => {
                    self.end_value()?;
                    self.in_frames &= byte == b',';
                    self.last_string.clear();
                }
                (false, b':' | b'[' | b'{' | b' ' | b'\t' | b'\r' | b'\n') => {}
                _ if self.word.len() < LONGEST_WORD => self.word.push(byte),
                _ => {}
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Read<Found> {
        if self.runs == 0 {
            reject!(
                "This JSON has no list of frames under Runs, CaptureData, MsBetweenPresents, as a CapFrameX capture does."
            );
        }
        if self.in_frames {
            self.found.warnings.push(cut_off_note());
        }
        Ok(self.found)
    }
}
