//! How a stream's frames reached the screen, from the columns of PresentMon and its kin: frame by frame, and as means.

use super::numbers;
use super::timings::{Series, Timings};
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
    /// In percent.
    GpuLoad,
    SecondGpuLoad,
}

/// Each measure, in the order above, and its names from version to version, the best first.
pub(super) const COLUMNS: [(Measure, &[&str]); 13] = [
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
    (Measure::GpuLoad, &["gpu0util", "gpuutilization"]),
    (Measure::SecondGpuLoad, &["gpu1util"]),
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
    series: [Series; COLUMNS.len()],
    /// How many frames each of the series has had.
    frames: [usize; COLUMNS.len()],
    presents: Series,
    generated_since_frame: u32,
    last_in_present: Option<f64>,
}

type Values<'a> = &'a dyn Fn(Measure) -> Option<f64>;

impl Tally {
    /// One value of a file that is stored by column.
    pub(super) fn add_text(&mut self, measure: Measure, text: &str) {
        if WORDED.contains(&measure) {
            self.vote(measure, text, 1);
        }
        self.add(measure, numbers::parse(text, false).map(|number| number.value));
    }

    pub(super) fn add_frame<'a>(&mut self, text: &dyn Fn(Measure) -> Cow<'a, str>, value: Values) {
        for measure in WORDED {
            self.vote(measure, &text(measure), 1);
        }
        // A frame starts as the present call before it returns.
        let in_present = value(Measure::InPresent);
        let waited = std::mem::replace(&mut self.last_in_present, in_present).or(in_present);
        let cpu_busy = value(Measure::CpuBusy)
            .or_else(|| Some((value(Measure::BetweenPresents)? - waited?).max(0.0)));
        let latency = value(Measure::DisplayLatency)
            .or_else(|| Some(value(Measure::UntilDisplayed).filter(|ms| *ms > 0.0)? + cpu_busy?));
        let generated = std::mem::take(&mut self.generated_since_frame);
        let presents = (generated > 0).then(|| f64::from(generated) + 1.0);
        self.presents.set(self.frames[Measure::CpuBusy as usize], presents);
        self.add_to_mean(Measure::InPresent, in_present);
        self.add(Measure::CpuBusy, cpu_busy);
        self.add(Measure::DisplayLatency, latency);
        // The game runs on the busier of two GPUs.
        let loads = [Measure::GpuLoad, Measure::SecondGpuLoad].into_iter().filter_map(value);
        self.add_gpu_load(loads.reduce(f64::max));
        for measure in [
            Measure::GpuBusy,
            Measure::DisplayInterval,
            Measure::UntilRendered,
            Measure::SyncInterval,
        ] {
            self.add(measure, value(measure));
        }
    }

    pub(super) fn add_gpu_load(&mut self, percent: Option<f64>) {
        self.add(Measure::GpuLoad, percent);
    }

    /// A generated frame costs the loop nothing, but the screen does change for it.
    pub(super) fn add_generated(&mut self, value: Values) {
        self.add_to_mean(Measure::DisplayInterval, value(Measure::DisplayInterval));
        self.generated_since_frame += 1;
    }

    /// Goes on with the frames of another.
    pub(super) fn append(&mut self, later: Tally) {
        self.presents.append(self.frames[Measure::CpuBusy as usize], later.presents);
        for (place, series) in later.series.into_iter().enumerate() {
            self.series[place].append(self.frames[place], series);
            self.frames[place] += later.frames[place];
            self.means[place].sum += later.means[place].sum;
            self.means[place].count += later.means[place].count;
        }
        for (measure, votes) in WORDED.into_iter().zip(later.votes) {
            votes.iter().for_each(|(text, count)| self.vote(measure, text, *count));
        }
    }

    fn add(&mut self, measure: Measure, value: Option<f64>) {
        let (value, place) = (self.add_to_mean(measure, value), measure as usize);
        self.series[place].set(self.frames[place], value);
        self.frames[place] += 1;
    }

    /// Returns the value, if it counts.
    fn add_to_mean(&mut self, measure: Measure, ms: Option<f64>) -> Option<f64> {
        // These are 0 for a frame that was never displayed.
        let needs_display = matches!(
            measure,
            Measure::DisplayLatency | Measure::UntilDisplayed | Measure::DisplayInterval
        );
        let ms = ms.filter(|ms| *ms <= LONGEST_MS && (*ms > 0.0 || !needs_display))?;
        let mean = &mut self.means[measure as usize];
        *mean = Mean { sum: mean.sum + ms, count: mean.count + 1 };
        Some(ms)
    }

    fn vote(&mut self, measure: Measure, text: &str, times: u32) {
        let votes = &mut self.votes[measure as usize];
        if let Some((_, count)) = votes.iter_mut().find(|(known, _)| known == text) {
            *count += times;
        } else if votes.len() < MOST_WORDINGS
            && text.len() < 100
            && !matches!(text, "" | "NA" | "N/A")
        {
            votes.push((text.into(), times));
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

    /// The columns by frame. A file that is stored by column has what it lacks derived here.
    pub(super) fn into_timings(mut self) -> Timings {
        let frames = self.frames[Measure::BetweenPresents as usize];
        let mut take = |measure: Measure| std::mem::take(&mut self.series[measure as usize]);
        let derived = |given: Series, value: &dyn Fn(usize) -> Option<f64>| {
            let mut series = given.unless_zeros();
            if !series.is_recorded() {
                (0..frames).for_each(|frame| series.set(frame, value(frame)));
            }
            series
        };
        let [between, in_present, until_displayed] =
            [Measure::BetweenPresents, Measure::InPresent, Measure::UntilDisplayed].map(&mut take);
        let cpu_busy_ms = derived(take(Measure::CpuBusy), &|frame| {
            Some((between.at(frame)? - in_present.at(frame.saturating_sub(1))?).max(0.0))
        });
        Timings {
            display_latency_ms: derived(take(Measure::DisplayLatency), &|frame| {
                Some(until_displayed.at(frame)? + cpu_busy_ms.at(frame)?)
            }),
            cpu_busy_ms,
            gpu_busy_ms: take(Measure::GpuBusy).unless_zeros(),
            gpu_load: take(Measure::GpuLoad).unless_zeros(),
            until_rendered_ms: take(Measure::UntilRendered).unless_zeros(),
            display_interval_ms: take(Measure::DisplayInterval),
            sync_interval: take(Measure::SyncInterval),
            presents: self.presents,
            are_bursts_folded: false,
        }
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
