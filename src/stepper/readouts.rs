//! The lanes' figures and verdicts as text: the table of readouts, and the picture's description.

use crate::judge::{Readout, Recent};
use crate::number::{brief, percent, readable};
use crate::record::record;
use crate::sim::{LaneView, Run};
use crate::time::{Instant, Span};
use crate::view::{Picture, measure_text};
use crate::words::{Joined, say};

record! {
    struct Readouts {
        lanes: Vec<LaneReadouts>,
    }
}

record! {
    struct LaneReadouts {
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

impl Readouts {
    pub(super) fn of(run: &Run) -> Readouts {
        Readouts { lanes: run.lanes().map(readouts).collect() }
    }
}

/// The picture in words, a line for each lane.
pub(super) fn describe(picture: &Picture) -> String {
    if picture.is_blind() {
        return say!("Two unnamed games, A and B, to be compared by eye.");
    }
    let lines = picture.names.iter().enumerate().map(|(lane, name)| {
        let judged = picture.judge(lane);
        let outcome = judged
            .verdict(picture.view.verdict)
            .and(measure_text(picture.view.measure, &judged.recent));
        say!("{0}: {1} ({2}).", name.short, outcome.headline, outcome.details.iter().joined("; "))
    });
    lines.chain(picture.scope_of_verdicts()).joined("\n")
}
