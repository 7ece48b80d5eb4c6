//! The numbers in a file, sorted by process and swap chain, window or run.

use super::error::{Read, reject};
use super::numbers::Number;
use super::presenting::Tally;
use crate::refusal::quoted;
use crate::words::{Joined, say};
use serde::{Deserialize, Serialize};
use std::ops::{Deref, DerefMut, Range};

const MOST_FRAMES: usize = 5_000_000;
const MOST_STREAMS: usize = 500;
/// Another swap chain of the game's matters if it drew for this long. A briefer one is a splash, or strays at either end.
const SHORTEST_CHAIN_MS: f64 = 250.0;
/// The Windows compositor and Chrome's own interface draw too, and are never the game.
const HOSTS: [&str; 3] = ["dwm.exe", "Browser", "WebUI Top Renderer"];

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Samples {
    pub span_ms: Option<f64>,
}

#[derive(Default)]
pub(super) struct Stream {
    /// Application, process and swap chain.
    pub key: [String; 3],
    pub values: Vec<f64>,
    /// How many values carried their own unit, and so are in ms already.
    pub with_unit: usize,
    /// The first value that could have been read otherwise.
    pub ambiguous: Option<f64>,
    /// Where the values came from, if not from the file's column.
    pub column: Option<String>,
    /// Set if the values are samples and not frames.
    pub samples: Option<Samples>,
    pub presenting: Tally,
    pub generated: u64,
    /// What replaces the values should a generated frame turn up.
    pub app_starts: Vec<f64>,
    /// Its first line and its last, if it is a swap chain in a file that is in order of time.
    pub lines: Option<Range<u64>>,
    /// Its process drew to another swap chain meanwhile, and nobody chose between them.
    pub has_rival: bool,
}

impl Stream {
    pub(super) fn label(&self) -> String {
        self.key.iter().filter(|part| !part.is_empty()).joined(" ")
    }

    fn is_sibling_of(&self, other: &Stream) -> bool {
        self.lines.is_some() && self.key[..2] == other.key[..2]
    }

    fn overlaps(&self, other: &Stream) -> bool {
        let both = self.lines.as_ref().zip(other.lines.as_ref());
        both.is_none_or(|(a, b)| a.start <= b.end && b.start <= a.end)
    }

    fn followed_by(mut self, later: Stream) -> Stream {
        self.values.extend(later.values);
        self.with_unit += later.with_unit;
        self.ambiguous = self.ambiguous.or(later.ambiguous);
        self.column = self.column.or(later.column);
        self.generated += later.generated;
        self.presenting.append(later.presenting);
        self
    }
}

#[derive(Default)]
pub(super) struct Streams {
    all: Vec<Stream>,
    count: usize,
}

impl Deref for Streams {
    type Target = [Stream];

    fn deref(&self) -> &[Stream] {
        &self.all
    }
}

impl DerefMut for Streams {
    fn deref_mut(&mut self) -> &mut [Stream] {
        &mut self.all
    }
}

impl Streams {
    /// Begins the stream if it is new.
    pub(super) fn place_of(&mut self, key: [&str; 3]) -> Read<usize> {
        let key =
            key.map(|part| part.char_indices().nth(200).map_or(part, |(end, _)| &part[..end]));
        // The name may be missing on some rows of a process; its id and swap chain are what tell it apart.
        let first = usize::from(!key[1].is_empty());
        let is_own =
            |stream: &Stream| (first..3).all(|i| stream.key[i].eq_ignore_ascii_case(key[i]));
        let place = self.all.iter().rposition(is_own).unwrap_or(self.all.len());
        if place == MOST_STREAMS {
            reject!(
                "This capture has more than {0} processes and swap chains, which is the limit. Capture the game alone.",
                MOST_STREAMS
            );
        } else if place == self.all.len() {
            self.all.push(Stream { key: key.map(String::from), ..Stream::default() });
        }
        Ok(place)
    }

    pub(super) fn push(&mut self, place: usize, number: Number) -> Read<()> {
        if self.count == MOST_FRAMES {
            reject!(
                "This capture has more than {0} million frames, which is the limit. Cut it to the part that matters.",
                MOST_FRAMES / 1_000_000
            );
        }
        let stream = &mut self.all[place];
        stream.values.push(number.unit.map_or(number.value, |unit| unit.in_ms(number.value)));
        stream.with_unit += usize::from(number.unit.is_some());
        stream.ambiguous = stream.ambiguous.or(number.is_ambiguous.then_some(number.value));
        self.count += 1;
        Ok(())
    }

    pub(super) fn count(&self) -> usize {
        self.all.iter().map(|stream| stream.values.len()).sum()
    }

    /// The one asked for by its label or any part of it, or else the busiest, with any that it goes on in; and the labels of all.
    pub(super) fn choose(
        mut self,
        wanted: &str,
        warnings: &mut Vec<String>,
    ) -> Read<(Stream, Vec<String>)> {
        self.all.retain(|stream| !stream.values.is_empty());
        if self.all.is_empty() {
            reject!("There are no frames in this capture.");
        }
        let labels = self
            .all
            .iter()
            .map(Stream::label)
            .filter(|label| !label.is_empty())
            .collect::<Vec<_>>();
        let is_wanted = |stream: &Stream| {
            wanted.is_empty()
                || stream.label() == wanted
                || stream.key.iter().any(|part| part.eq_ignore_ascii_case(wanted))
        };
        let candidates = self.all.iter().enumerate().rev().filter(|(_, stream)| is_wanted(stream));
        let rank = |(_, stream): &(usize, &Stream)| {
            (
                !HOSTS.iter().any(|host| stream.key[0].eq_ignore_ascii_case(host)),
                stream.values.len(),
            )
        };
        let Some((place, _)) = candidates.max_by_key(rank) else {
            reject!(
                "stream: there is no {0}. The file has: {1}.",
                quoted(wanted),
                labels.iter().take(12).joined(", ")
            );
        };
        let mut parts = vec![self.all.remove(place)];
        let key = parts[0].key.clone();
        // A game makes a new swap chain when its window or its settings change, and goes on.
        self.all.sort_by_key(|other| std::cmp::Reverse(other.values.len()));
        let mut has_rival = false;
        for other in std::mem::take(&mut self.all) {
            let is_own = is_wanted(&other)
                && other.is_sibling_of(&parts[0])
                && other.values.iter().sum::<f64>() >= SHORTEST_CHAIN_MS;
            if is_own && !parts.iter().any(|part| part.overlaps(&other)) {
                parts.push(other);
            } else {
                has_rival |= is_own;
                self.all.push(other);
            }
        }
        if parts.len() > 1 {
            warnings.push(say!(
                "Joined {0} swap chains that the game used one after another.",
                parts.len()
            ));
        }
        parts.sort_by_key(|part| part.lines.as_ref().map(|lines| lines.start));
        let joined = parts.into_iter().reduce(Stream::followed_by).unwrap_or_default();
        let stream = Stream { key, has_rival, ..joined };
        if !self.all.is_empty() {
            warnings.push(say!(
                "Used {0}, and left out {1} frames of other processes, swap chains or runs.",
                stream.label(),
                self.count()
            ));
        }
        Ok((stream, labels))
    }
}
