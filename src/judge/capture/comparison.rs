//! A capture's figures in words, alone and beside those of another.

use super::study::Study;
use crate::judge::measures::{fps, share, sum};
use crate::number::{grouped, to_fixed};
use crate::record::record;
use crate::words::say;

/// Two runs of one game differ by about this share.
const NOISE: f64 = 0.03;

record! {
    struct Fact {
        name: String,
        value: String,
    }
}

record! {
    struct ComparisonRow {
        name: String,
        before: String,
        after: String,
        /// Absent where the two do not differ, or cannot be ranked.
        is_better: Option<bool>,
    }
}

/// One figure of one capture.
struct Figure {
    name: String,
    text: String,
    /// Less is better.
    cost: f64,
}

impl Figure {
    fn new(name: String, cost: f64, text: impl Fn(f64) -> String) -> Figure {
        Figure { name, text: text(cost), cost }
    }
}

fn with_rate(ms: f64) -> String {
    let time = to_fixed(ms, 2) + " ms";
    if ms > 0.0 { format!("{time} ({} fps)", to_fixed(fps(ms), 1)) } else { time }
}

fn percentage(share: f64) -> String {
    to_fixed(share * 100.0, 1) + "%"
}

impl Study {
    /// Its length comes first.
    pub(crate) fn facts(&self) -> Vec<Fact> {
        let (name, length_ms) = match self.capture.samples {
            Some(samples) => (say!("Samples"), samples.span_ms),
            None => (say!("Frames"), Some(self.statistics.total_ms)),
        };
        let count = grouped(self.frame_ms().len() as f64);
        let value = match length_ms.filter(|ms| *ms != 0.0) {
            Some(ms) => say!("{0} in {1} s", count, to_fixed(ms / 1000.0, 1)),
            None => count,
        };
        let others =
            self.overall_figures().map(|Figure { name, text, .. }| Fact { name, value: text });
        [Fact { name, value }].into_iter().chain(others).collect()
    }

    /// A row for each figure. Samples are ranked against nothing.
    pub(crate) fn compared_with(&self, before: &Study) -> Vec<ComparisonRow> {
        let can_rank = !before.capture.is_sampled() && !self.capture.is_sampled();
        let [was, is] = [before, self]
            .map(|study| study.overall_figures().into_iter().chain(study.frame_figures()));
        let row = |(was, is): (Figure, Figure)| {
            let differs =
                was.text != is.text && (is.cost - was.cost).abs() > is.cost.max(was.cost) * NOISE;
            let is_better = (can_rank && differs).then_some(is.cost < was.cost);
            ComparisonRow { name: is.name, before: was.text, after: is.text, is_better }
        };
        was.zip(is).map(row).collect()
    }

    /// The figures that samples can give too.
    fn overall_figures(&self) -> [Figure; 3] {
        let (statistics, low_fps) = (&self.statistics, self.statistics.one_percent_low_fps);
        [
            Figure::new(say!("Mean"), statistics.mean_ms, with_rate),
            Figure::new(say!("99th percentile"), statistics.p99_ms, with_rate),
            Figure::new(say!("1% low (mean of the slowest 1%)"), 1.0 / low_fps, |_| {
                to_fixed(low_fps, 1) + " fps"
            }),
        ]
    }

    /// The figures that need every frame. Samples get a dash for each.
    fn frame_figures(&self) -> [Figure; 4] {
        let survey = &self.survey;
        let hitch_rate = survey.hitches.len() as f64 * 60_000.0 / survey.total_ms;
        let slow_share = sum(survey.dips.iter().map(|dip| dip.ms)) / survey.total_ms;
        let uneven_share = share(survey.uneven.count as u64, self.frame_ms().len() as u64);
        let figures = [
            Figure::new(say!("Longest frame"), self.statistics.longest_ms, |ms| {
                to_fixed(ms, 1) + " ms"
            }),
            Figure::new(say!("Hitches a minute"), hitch_rate, |rate| to_fixed(rate, 1)),
            Figure::new(say!("Time spent slower than usual"), slow_share, percentage),
            Figure::new(say!("Uneven frames"), uneven_share, percentage),
        ];
        match self.capture.is_sampled() {
            true => figures.map(|figure| Figure { text: "–".into(), ..figure }),
            false => figures,
        }
    }
}
