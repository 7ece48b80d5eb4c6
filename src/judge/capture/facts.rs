//! A capture's figures in words.

use super::study::Study;
use crate::judge::measures::fps;
use crate::number::{grouped, to_fixed};
use crate::record::record;
use crate::words::say;

record! {
    struct Fact {
        name: String,
        value: String,
    }
}

pub(super) fn with_rate(ms: f64) -> String {
    let time = to_fixed(ms, 2) + " ms";
    if ms > 0.0 { format!("{time} ({} fps)", to_fixed(fps(ms), 1)) } else { time }
}

impl Study {
    /// Its length comes first.
    pub(crate) fn facts(&self) -> Vec<Fact> {
        let statistics = &self.statistics;
        let (name, length_ms) = match self.capture.samples {
            Some(samples) => (say!("Samples"), samples.span_ms),
            None => (say!("Frames"), Some(statistics.total_ms)),
        };
        let count = grouped(self.frame_ms().len() as f64);
        let length = match length_ms.filter(|ms| *ms != 0.0) {
            Some(ms) => say!("{0} in {1} s", count, to_fixed(ms / 1000.0, 1)),
            None => count,
        };
        let facts = [
            (name, length),
            (say!("Mean"), with_rate(self.mean_frame_ms())),
            (say!("99th percentile"), with_rate(statistics.p99_ms)),
            (
                say!("1% low (mean of the slowest 1%)"),
                to_fixed(statistics.one_percent_low_fps, 1) + " fps",
            ),
        ];
        facts.map(|(name, value)| Fact { name, value }).into()
    }
}
