//! What moves with the playhead: the transport, the readouts and the text equivalent.

use super::incident::{Incident, Kind, Outcome};
use super::playhead::Stepper;
use crate::judge::{Readout, Recent};
use crate::number::{brief, percent, readable};
use crate::record::record;
use crate::scenario::LaneSettings;
use crate::sim::LaneView;
use crate::time::{Instant, Span};
use crate::view::measure_text;
use crate::words::{Joined, say};
use wasm_bindgen::prelude::wasm_bindgen;

/// How far back the scrubber of an endless run reaches.
const SCRUB_REACH: Span = Span::secs(60);

record! {
    /// Times are in ms.
    struct Transport as "Transport" {
        playhead: f64,
        /// The scrubber's ends.
        from: f64,
        to: f64,
        playing: bool,
        ended: bool,
        /// The playback speed at this moment.
        speed: f64,
        /// It is too heavy to play at that speed.
        strained: bool,
        seeking: Option<Progress>,
        /// What the last search for an incident found, why a visitor's code stopped, or why a change has had no effect yet.
        notice: Option<String>,
        /// The scene's actions that would do something in the first lane, if taken now.
        actions_offered: Vec<String>,
        /// Changes when the snapshot does.
        revision: usize,
    }
}

record! {
    struct Progress as "Progress" {
        reached: f64,
        goal: f64,
        /// In all lanes. It grows even while the clock stands still.
        updates: f64,
    }
}

record! {
    struct Readouts as "Readouts" {
        lanes: Vec<LaneReadouts>,
    }
}

record! {
    struct LaneReadouts as "LaneReadouts" {
        frame_rate: String,
        update_rate: String,
        game_speed: String,
        dropped: String,
        cpu: String,
        lag: String,
    }
}

fn readouts(lane: LaneView) -> LaneReadouts {
    let (judged, recent) = (Recent::of(&lane, true), Readout::of(&lane));
    let lag = judged.behind();
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "–".into());
    let recent = recent.as_ref();
    let with_costs = recent.filter(|_| lane.timing().knows_costs());
    LaneReadouts {
        frame_rate: or_dash(recent.map(|recent| brief(recent.frame_rate))),
        update_rate: or_dash(recent.map(|recent| brief(recent.update_rate))),
        game_speed: or_dash(recent.map(|recent| brief(recent.game_speed) + "×")),
        dropped: judged.presents.dropped.to_string(),
        cpu: or_dash(with_costs.map(|recent| percent(recent.cpu_busy))),
        // Until two frames have come since a change, what is known of the lag is from before it.
        lag: if !judged.has_rates() && judged.since > Instant::START {
            or_dash(None)
        } else if lag < -Span::ms(1) {
            say!("{0} ahead", readable(-lag))
        } else {
            readable(lag.whole(Span(100_000)).max(Span::ZERO))
        },
    }
}

#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    pub fn transport(&self) -> Transport {
        let (from, to) = match self.duration {
            Some(_) => (Instant::START, self.end()),
            None => ((self.furthest - SCRUB_REACH).max(Instant::START), self.furthest),
        };
        Transport {
            playhead: self.playhead.as_ms(),
            from: from.min(self.playhead).as_ms(),
            to: to.as_ms(),
            playing: self.playing,
            ended: self.has_ended(),
            speed: self.speed_now(),
            strained: self.strained,
            seeking: self.is_working().then(|| self.seeking()),
            notice: self
                .searched
                .map(|outcome| self.tell(outcome))
                .or_else(|| self.standing_notice()),
            actions_offered: self.actions_offered(),
            revision: self.revision,
        }
    }

    pub fn readouts(&self) -> Readouts {
        Readouts { lanes: self.run.lanes().map(readouts).collect() }
    }

    /// The picture in words, a line for each lane.
    pub fn describe(&self) -> String {
        let picture = self.picture();
        if picture.is_blind() {
            return say!("Two unnamed games, A and B, to be compared by eye.");
        }
        let lines = picture.names.iter().enumerate().map(|(lane, name)| {
            let judged = picture.judge(lane);
            let outcome = judged
                .verdict(self.view.verdict)
                .and(measure_text(self.view.measure, &judged.recent));
            say!(
                "{0}: {1} ({2}).",
                name.short,
                outcome.headline,
                outcome.details.iter().joined("; ")
            )
        });
        lines.chain(picture.scope_of_verdicts()).joined("\n")
    }
}

impl Stepper {
    fn seeking(&self) -> Progress {
        let (run, goal) = self.under_way();
        let updates: u64 = run.lanes().map(|lane| lane.totals().updates).sum();
        Progress { reached: run.reached().as_ms(), goal: goal.as_ms(), updates: updates as f64 }
    }

    fn tell(&self, outcome: Outcome) -> String {
        let Incident { kind, lane, .. } = match outcome {
            Outcome::Found(incident) => incident,
            Outcome::NothingIn(span) => {
                return say!("No tunnel, dropped frame or burst in the next {0}.", readable(span));
            }
        };
        let picture = self.picture();
        let name = &picture.names[lane].short;
        match kind {
            Kind::InScene(event) => picture.scene().game(&picture.lanes[lane]).tell(event, name),
            #[cfg(feature = "full")]
            Kind::LostPress => say!("{0}: a press was forgotten before any update saw it.", name),
            Kind::Dropped => say!("{0}: a refresh has come with no new frame to show.", name),
            Kind::Burst(updates) => {
                say!("{0}: this frame is about to run {1} updates.", name, updates)
            }
        }
    }

    fn standing_notice(&self) -> Option<String> {
        #[cfg(feature = "full")]
        if let Some(problem) = self.code_problem() {
            return Some(problem);
        }
        let is_here = self.plan.changes().last().is_some_and(|change| change.at == self.playhead);
        (is_here && !self.playing).then(|| say!("The change takes effect when you play on."))
    }

    fn actions_offered(&self) -> Vec<String> {
        let (scene, lane) = (LaneSettings::new(&self.plan.base.given, 0).scene, self.run.lane(0));
        let mut names = Vec::new();
        for kind in scene.actions {
            if scene.game(&lane).offers(lane.unread_actions(self.next_act().next()), kind.action) {
                names.push(kind.name.into());
            }
        }
        names
    }
}
