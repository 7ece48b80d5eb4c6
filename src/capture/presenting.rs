//! How a stream's frames reached the screen, as running sums of the columns of PresentMon and its kin.

use super::numbers;
use crate::json::{Json, Object};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// Anything longer is a counter that wrapped.
const LONGEST_MS: f64 = 3_600_000.0;
const MOST_WORDINGS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    Mode,
    SyncInterval,
    Tearing,
    BetweenPresents,
    CpuBusy,
    GpuBusy,
    InPresent,
    /// From the start of the frame on the CPU.
    DisplayLatency,
    /// From the present call.
    UntilDisplayed,
    DisplayInterval,
    /// From the present call to the end of the GPU's work.
    UntilRendered,
}

/// Each measure, in the order above, and its names from version to version, the best first.
pub(super) const COLUMNS: [(Measure, &[&str]); 11] = [
    (Measure::Mode, &["presentmode"]),
    (Measure::SyncInterval, &["syncinterval"]),
    (Measure::Tearing, &["allowstearing"]),
    (Measure::BetweenPresents, &["msbetweenpresents", "frametime"]),
    (Measure::CpuBusy, &["mscpubusy", "cpubusy", "cpuactive"]),
    (Measure::GpuBusy, &["msgpubusy", "gpubusy", "msgpuactive", "gpuactive"]),
    (Measure::InPresent, &["msinpresentapi", "mscpuwait", "cpuwait"]),
    (Measure::DisplayLatency, &["displaylatency", "msdisplaylatency"]),
    (Measure::UntilDisplayed, &["msuntildisplayed"]),
    (Measure::DisplayInterval, &["msbetweendisplaychange", "displayedtime", "msdisplayedtime"]),
    (Measure::UntilRendered, &["msuntilrendercomplete", "msrenderpresentlatency"]),
];
const WORDED: [Measure; 3] = [Measure::Mode, Measure::SyncInterval, Measure::Tearing];

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: u32,
}

#[derive(Default)]
pub(super) struct Tally {
    /// How often each text was seen, for each of [`WORDED`].
    votes: [Vec<(String, u32)>; WORDED.len()],
    means: [Mean; COLUMNS.len()],
    last_in_present: Option<f64>,
}

type Values<'a> = &'a dyn Fn(Measure) -> Option<f64>;

impl Tally {
    /// One value of a file that is stored by column.
    pub(super) fn add_text(&mut self, measure: Measure, text: &str) {
        if WORDED.contains(&measure) {
            self.vote(measure, text);
        } else {
            self.add(measure, numbers::parse(text, false).map(|number| number.value));
        }
    }

    pub(super) fn add_frame<'a>(&mut self, text: &dyn Fn(Measure) -> Cow<'a, str>, value: Values) {
        for measure in WORDED {
            self.vote(measure, &text(measure));
        }
        // A frame starts as the present call before it returns.
        let in_present = value(Measure::InPresent);
        let waited = std::mem::replace(&mut self.last_in_present, in_present).or(in_present);
        let cpu_busy = value(Measure::CpuBusy)
            .or_else(|| Some((value(Measure::BetweenPresents)? - waited?).max(0.0)));
        let latency = value(Measure::DisplayLatency)
            .or_else(|| Some(value(Measure::UntilDisplayed).filter(|ms| *ms > 0.0)? + cpu_busy?));
        self.add(Measure::InPresent, in_present);
        self.add(Measure::CpuBusy, cpu_busy);
        self.add(Measure::DisplayLatency, latency);
        for measure in [Measure::GpuBusy, Measure::DisplayInterval, Measure::UntilRendered] {
            self.add(measure, value(measure));
        }
    }

    /// A generated frame costs the loop nothing, but the screen does change for it.
    pub(super) fn add_generated(&mut self, value: Values) {
        self.add(Measure::DisplayInterval, value(Measure::DisplayInterval));
    }

    fn add(&mut self, measure: Measure, ms: Option<f64>) {
        // These are 0 for a frame that was never displayed.
        let needs_display = matches!(
            measure,
            Measure::DisplayLatency | Measure::UntilDisplayed | Measure::DisplayInterval
        );
        if let Some(ms) = ms.filter(|ms| *ms <= LONGEST_MS && (*ms > 0.0 || !needs_display)) {
            let mean = &mut self.means[measure as usize];
            *mean = Mean { sum: mean.sum + ms, count: mean.count + 1 };
        }
    }

    fn vote(&mut self, measure: Measure, text: &str) {
        let votes = &mut self.votes[measure as usize];
        if let Some((_, count)) = votes.iter_mut().find(|(known, _)| known == text) {
            *count += 1;
        } else if votes.len() < MOST_WORDINGS
            && text.len() < 100
            && !matches!(text, "" | "NA" | "N/A")
        {
            votes.push((text.into(), 1));
        }
    }

    fn commonest(&self, measure: Measure) -> &str {
        let votes = self.votes[measure as usize].iter().rev();
        votes.max_by_key(|(_, count)| *count).map_or("", |(text, _)| text)
    }

    fn mean(&self, measure: Measure) -> Option<f64> {
        let Mean { sum, count } = self.means[measure as usize];
        (count > 0).then(|| sum / f64::from(count))
    }

    /// `None` if the file says nothing of it. What could not be derived row by row is derived from the means.
    pub(super) fn summary(&self) -> Option<Presenting> {
        // A column that was not recorded is filled with zeros.
        let recorded = |measure| self.mean(measure).filter(|ms| *ms > 0.0);
        let whole = |measure| {
            Some(numbers::parse(self.commonest(measure), false)?.value).filter(|n| *n < 256.0)
        };
        let in_present_ms = self.mean(Measure::InPresent);
        let cpu_busy_ms = recorded(Measure::CpuBusy)
            .or_else(|| Some((self.mean(Measure::BetweenPresents)? - in_present_ms?).max(0.0)));
        // The diagnosis must judge the same figures that a program is given.
        let to_nanosecond = |ms: Option<f64>| ms.map(|ms| (ms * 1e6).round() / 1e6);
        let display_latency_ms = self
            .mean(Measure::DisplayLatency)
            .or_else(|| Some(self.mean(Measure::UntilDisplayed)? + cpu_busy_ms?));
        let presenting = Presenting {
            mode: self.commonest(Measure::Mode).into(),
            sync_interval: whole(Measure::SyncInterval),
            tearing: whole(Measure::Tearing).map(|flag| flag > 0.0).or(self
                .commonest(Measure::Tearing)
                .to_ascii_lowercase()
                .parse()
                .ok()),
            cpu_busy_ms: to_nanosecond(cpu_busy_ms),
            gpu_busy_ms: to_nanosecond(recorded(Measure::GpuBusy)),
            in_present_ms: to_nanosecond(in_present_ms),
            until_rendered_ms: to_nanosecond(recorded(Measure::UntilRendered)),
            display_latency_ms: to_nanosecond(display_latency_ms),
            display_interval_ms: to_nanosecond(self.mean(Measure::DisplayInterval)),
        };
        (presenting != Presenting::default()).then_some(presenting)
    }
}

/// The times are means per frame.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Presenting {
    pub mode: String,
    pub sync_interval: Option<f64>,
    pub tearing: Option<bool>,
    pub cpu_busy_ms: Option<f64>,
    pub gpu_busy_ms: Option<f64>,
    pub in_present_ms: Option<f64>,
    pub until_rendered_ms: Option<f64>,
    pub display_latency_ms: Option<f64>,
    pub display_interval_ms: Option<f64>,
}

impl Json for Presenting {
    fn write(&self, json: &mut String) {
        Object(&[
            ("mode", &self.mode),
            ("syncInterval", &self.sync_interval),
            ("tearing", &self.tearing),
            ("cpuBusyMs", &self.cpu_busy_ms),
            ("gpuBusyMs", &self.gpu_busy_ms),
            ("inPresentMs", &self.in_present_ms),
            ("untilRenderedMs", &self.until_rendered_ms),
            ("displayLatencyMs", &self.display_latency_ms),
            ("displayIntervalMs", &self.display_interval_ms),
        ])
        .write(json);
    }
}
