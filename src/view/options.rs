//! How a run is shown. None of this changes its result.

use crate::draw::Marker;
use crate::judge::Topic;
use crate::keys::{Choice, Quantity, Unit, choices};
use crate::refusal::Checked;
use crate::sim::Activity;
use crate::time::Span;
use crate::words::Joined;

/// A run up to this long is kept whole; of a longer one, the last [`RECENT`].
pub(super) const LONGEST_KEPT: Span = Span::secs(60);
pub(super) const RECENT: Span = Span::secs(10);

const WINDOW: Quantity = Quantity::new(Unit::Time, 10.0, 10_000.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Panel {
    Stage,
    Timeline,
    Chart(Chart),
    Strip,
    Motion,
    Pipeline,
    Code,
    Readouts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chart {
    FrameTimes,
    Updates,
    Lag,
}

choices!(Panel {
    "stage" => Panel::Stage,
    "timeline" => Panel::Timeline,
    "frame-times" => Panel::Chart(Chart::FrameTimes),
    "updates" => Panel::Chart(Chart::Updates),
    "lag" => Panel::Chart(Chart::Lag),
    "strip" => Panel::Strip,
    "motion" => Panel::Motion,
    "pipeline" => Panel::Pipeline,
    "code" => Panel::Code,
    "readouts" => Panel::Readouts,
});

/// A figure to print under each verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    None,
    Rates,
    FrameTime,
    Cpu,
    Unseen,
    Age,
    Delay,
    Burst,
    Latency,
    Judder,
}

choices!(Measure {
    "none" => Measure::None,
    "rates" => Measure::Rates,
    "frame-time" => Measure::FrameTime,
    "cpu" => Measure::Cpu,
    "unseen" => Measure::Unseen,
    "age" => Measure::Age,
    "delay" => Measure::Delay,
    "burst" => Measure::Burst,
    "latency" => Measure::Latency,
    "judder" => Measure::Judder,
});

choices!(Topic {
    "auto" => Topic::Auto,
    "speed" => Topic::Speed,
    "smoothness" => Topic::Smoothness,
    "latency" => Topic::Latency,
    "cpu" => Topic::Cpu,
    "scene" => Topic::Scene,
    "display" => Topic::Display,
});

choices!(Marker {
    "ball" => Marker::Ball,
    "dot" => Marker::Dot,
    "ghost" => Marker::Ghost,
    "update" => Marker::Work(Activity::Update),
    "logic" => Marker::Work(Activity::Logic),
    "render" => Marker::Work(Activity::Render),
    "dropped" => Marker::Dropped,
    "unshown" => Marker::Unshown,
    "press" => Marker::Press,
    "still" => Marker::Still,
    "lane-1" => Marker::Lane(0),
    "lane-2" => Marker::Lane(1),
    "lane-3" => Marker::Lane(2),
    "lane-4" => Marker::Lane(3),
    "lane-5" => Marker::Lane(4),
    "lane-6" => Marker::Lane(5),
    "lane-7" => Marker::Lane(6),
    "lane-8" => Marker::Lane(7),
});

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Panels,
    Measure,
    Window,
    Verdict,
}

choices!(Part {
    "panels" => Part::Panels,
    "measure" => Part::Measure,
    "window" => Part::Window,
    "verdict" => Part::Verdict,
});

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct View {
    pub panels: Vec<Panel>,
    pub measure: Measure,
    /// How much time the timeline spans.
    pub window: Span,
    pub verdict: Topic,
    /// The author's names for the first lanes. An empty one is none.
    pub labels: Vec<String>,
    /// The page sets these two, and no link or attribute holds them.
    pub lit: Option<Marker>,
    pub is_blind: bool,
}

impl Default for View {
    fn default() -> View {
        View {
            panels: vec![Panel::Stage, Panel::Timeline],
            measure: Measure::None,
            window: Span::ms(450),
            verdict: Topic::Auto,
            labels: Vec::new(),
            lit: None,
            is_blind: false,
        }
    }
}

impl View {
    pub(crate) const KEYS: &[&str] = Part::WORDS;

    pub(crate) fn set(&mut self, key: &str, value: &str) -> Checked<()> {
        match Part::read("option", key)? {
            Part::Panels => {
                self.panels.clear();
                let names = value.split(|c: char| c == ',' || c.is_ascii_whitespace());
                for name in names.filter(|name| !name.is_empty()) {
                    self.show(Panel::read(key, name)?);
                }
            }
            Part::Measure => self.measure = Measure::read(key, value)?,
            Part::Window => self.window = Span(WINDOW.read(key, value)?),
            Part::Verdict => self.verdict = Topic::read(key, value)?,
        }
        Ok(())
    }

    pub(crate) fn show(&mut self, panel: Panel) {
        if !self.panels.contains(&panel) {
            self.panels.push(panel);
        }
    }

    pub(crate) fn pairs(&self) -> [(&'static str, String); 4] {
        [
            (Part::Panels.word(), self.panels.iter().map(|panel| panel.word()).joined(",")),
            (Part::Measure.word(), self.measure.word().into()),
            (Part::Window.word(), Unit::Time.print(self.window.0)),
            (Part::Verdict.word(), self.verdict.word().into()),
        ]
    }
}

/// How far back the logs must reach to draw a run of this duration.
pub(crate) fn history_for(duration: Option<Span>) -> Span {
    duration.filter(|duration| *duration <= LONGEST_KEPT).unwrap_or(RECENT) + Span::secs(1)
}
