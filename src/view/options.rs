//! How a run is shown. None of this changes its result.

use crate::lists::Lists;
use crate::scenario::{Checked, Quantity, Unit, choose};
use crate::time::Span;

/// A run up to this long is kept whole; of a longer one, the last [`RECENT`].
pub(super) const LONGEST_KEPT: Span = Span::secs(60);
pub(super) const RECENT: Span = Span::secs(10);

const WINDOW: Quantity = Quantity::new(Unit::Time, 10.0, 10_000.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Panel {
    Stage,
    Timeline,
    FrameTimes,
    Updates,
    Lag,
    Code,
    Readouts,
}

impl Panel {
    pub(crate) const NAMES: [&str; 7] =
        ["stage", "timeline", "frame-times", "updates", "lag", "code", "readouts"];
    pub(crate) const ALL: [Panel; 7] = [
        Panel::Stage,
        Panel::Timeline,
        Panel::FrameTimes,
        Panel::Updates,
        Panel::Lag,
        Panel::Code,
        Panel::Readouts,
    ];

    /// The others are HTML.
    pub(crate) fn is_drawn(self) -> bool {
        !matches!(self, Panel::Code | Panel::Readouts)
    }
}

const MEASURES: [&str; 9] =
    ["none", "rates", "frame-time", "cpu", "unseen", "age", "delay", "burst", "latency"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct View {
    pub panels: Vec<Panel>,
    /// A figure to print under each verdict.
    pub measure: &'static str,
    /// How much time the timeline spans.
    pub window: Span,
}

impl Default for View {
    fn default() -> View {
        View {
            panels: vec![Panel::Stage, Panel::Timeline],
            measure: MEASURES[0],
            window: Span::ms(450),
        }
    }
}

impl View {
    pub(crate) const KEYS: [&str; 3] = ["panels", "measure", "window"];

    pub(crate) fn set(&mut self, key: &str, value: &str) -> Checked<()> {
        match choose("option", key, &View::KEYS)? {
            0 => {
                self.panels.clear();
                for name in value
                    .split(|c: char| c == ',' || c.is_ascii_whitespace())
                    .filter(|name| !name.is_empty())
                {
                    let panel = Panel::ALL[choose(key, name, &Panel::NAMES)?];
                    if !self.panels.contains(&panel) {
                        self.panels.push(panel);
                    }
                }
            }
            1 => self.measure = MEASURES[choose(key, value, &MEASURES)?],
            _ => self.window = Span(WINDOW.read(key, value)?),
        }
        Ok(())
    }

    pub(crate) fn pairs(&self) -> [(&'static str, String); 3] {
        let panels: Vec<&str> =
            self.panels.iter().map(|&panel| Panel::NAMES[panel as usize]).listed();
        [
            ("panels", panels.iter().joined(",")),
            ("measure", self.measure.into()),
            ("window", Unit::Time.print(self.window.0)),
        ]
    }

    /// How far back the log must reach to draw this view.
    pub(crate) fn history(&self, duration: Option<Span>) -> Span {
        duration.filter(|duration| *duration <= LONGEST_KEPT).unwrap_or(RECENT) + Span::secs(1)
    }
}
