//! What the page's controls, readouts and text equivalent show.

use super::{SCRUB_REACH, Stepper};
use crate::json::Json;
use crate::lists::Lists;
use crate::metrics::{Readout, Summary, verdict};
use crate::number::{brief, percent, readable, rounded};
use crate::scenario::{Key, Kind, Scenario, Settings};
use crate::time::Span;
use crate::view::{lane_names, measure_text, setting_label};
use crate::words::say;
use wasm_bindgen::prelude::wasm_bindgen;

#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    /// The scrubber's ends in ms, the playback speed now, whether the run has ended or is strained, and
    /// how many changes the playhead has passed.
    pub fn transport(&self) -> Vec<f64> {
        let from = if self.duration.is_some() {
            Span::ZERO
        } else {
            (self.furthest - SCRUB_REACH).clamp(Span::ZERO, self.playhead)
        };
        let passed = self.plan.changes.partition_point(|change| change.at <= self.playhead);
        let flag = |on| f64::from(u8::from(on));
        vec![
            from.as_ms(),
            self.duration.unwrap_or(self.furthest).as_ms(),
            self.speed_now(),
            flag(self.has_ended()),
            flag(self.strained),
            passed as f64,
        ]
    }

    pub fn view(&self) -> String {
        self.view.pairs().iter().map(|(key, value)| format!("{key}={value}")).joined(" ")
    }

    /// JSON: for each lane, its short name.
    pub fn lane_names(&self) -> String {
        Json::list(
            &mut lane_names(&self.run, &self.varying).iter().map(|name| Json::text(&name.short)),
        )
        .0
    }

    /// JSON: for each lane, every key's value at the playhead, in the order of the key table.
    pub fn settings(&self) -> String {
        let scenario = self.current();
        let of_lane = |lane| {
            let settings = scenario.settings(lane);
            Json::list(&mut Key::ALL.iter().map(|&key| setting(&scenario, &settings, key, lane)))
        };
        Json::list(&mut (0..scenario.lanes()).map(of_lane)).0
    }

    /// JSON: for each lane, frame rate, update rate, game speed, dropped frames, CPU use and lag.
    pub fn readouts(&self) -> String {
        let mut rows = self.run.lanes.iter().map(|lane| {
            let lane = lane.read();
            let (summary, recent) = (Summary::of(&lane), Readout::of(&lane));
            let rate = |text: &dyn Fn(&Readout) -> String| {
                recent.as_ref().map_or_else(|| "–".into(), text)
            };
            Json::texts(&[
                rate(&|recent| brief(recent.frame_rate)),
                rate(&|recent| brief(recent.update_rate)),
                rate(&|recent| rounded(recent.game_speed, 2) + "×"),
                summary.repeated_refreshes.to_string(),
                rate(&|recent| {
                    if lane.workload.is_replay() { "–".into() } else { percent(recent.cpu_busy) }
                }),
                if summary.lag < -Span::ms(1) {
                    say!("{0} ahead", readable(-summary.lag))
                } else {
                    readable(summary.lag.whole(Span(100_000)).max(Span::ZERO))
                },
            ])
        });
        Json::list(&mut rows).0
    }

    /// The picture in words, a line for each lane.
    pub fn describe(&self) -> String {
        let names = lane_names(&self.run, &self.varying);
        let lines = self.run.lanes.iter().zip(&names).map(|(lane, name)| {
            let summary = Summary::of(&lane.read());
            let outcome = verdict(&lane.read(), &summary);
            let measure = measure_text(self.view.measure, &summary)
                .map(|text| format!("; {text}"))
                .unwrap_or_default();
            say!("{0}: {1} ({2}).", name.short, outcome.headline, outcome.detail + &measure)
        });
        lines.joined("\n")
    }
}

fn setting(scenario: &Scenario, settings: &Settings, key: Key, lane: usize) -> Json {
    let text = match key.entry_size() {
        None => key.print(&[settings.raw(key)]),
        // A shared list may be long, so only the first lane carries it.
        Some(_) => key.print(if lane == 0 { scenario.values(key) } else { &[] }),
    };
    let amount = match key.spec().kind {
        Kind::Number(quantity) if !settings.is_off(key) => {
            Some(quantity.unit.amount(settings.raw(key)))
        }
        _ => None,
    };
    Json::object(&[
        ("text", Json::text(&text)),
        ("amount", Json::optional(amount)),
        ("label", Json::text(&setting_label(settings, key))),
        ("used", Json::flag(settings.reads(key))),
        ("asPeriod", Json::flag(key == Key::Tick && settings.game_loop().names_tick_by_period())),
    ])
}
