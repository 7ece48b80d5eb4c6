//! The loop that stands for a visitor's code, what a browser leaves it no say in, and how it can stop.

use crate::catalogue::LOOP as LOOP_KEY;
use crate::judge::{FindingRule, Judgement, Verdict, Weight};
use crate::keys::common::{INPUT, RENDER_THREAD, TICK, VSYNC};
use crate::keys::{Key, KeyGroup, List};
use crate::loops::{LoopKind, Pace};
use crate::scenario::KeyRules;
use crate::sim::{Ending, Vsync};
use crate::words::say;

static UNFOCUSED: Key<List> = Key::list("unfocused", "Another window in front", List::Unfocused)
    .help("Times when the page is in sight but has lost the focus, written as hitches are: 1s@2s. Your own loop gets the events blur and focus.");

pub(super) const KEYS: KeyGroup =
    KeyGroup { heading: "Workload", order: 60, is_opt_in: true, keys: &[&UNFOCUSED.spec] };

pub(super) const LOOP: LoopKind = LoopKind {
    name: "yours",
    title: "Your loop",
    gist: "JavaScript",
    pace: Pace::Browser,
    cap: None,
    locals: &[],
    reads: &[&TICK.spec, &UNFOCUSED.spec],
    // The code never sees the presses, so it is not blamed for losing one.
    defaults: &[INPUT.preset_word("latch")],
    engine: None,
    start: |m| Box::pin(async move { m.replay_calls().await }),
};

pub(super) const RULES: KeyRules = KeyRules {
    configure: |lane, config| {
        if lane.game_loop.is_visitors() {
            (config.replays_calls, config.vsync, config.render_thread) = (true, Vsync::Off, false);
        }
    },
    ignores: |lane, key| {
        lane.game_loop.is_visitors() && [&VSYNC.spec, &RENDER_THREAD.spec].contains(&key)
    },
    replaced_by_frames: &[&UNFOCUSED.spec],
    // The code runs from the start of a run to its end, or not at all.
    needs_new_start: |before, after| {
        (before.game_loop.is_visitors() != after.game_loop.is_visitors()).then_some(&LOOP_KEY.spec)
    },
    ..KeyRules::NONE
};

pub(super) const STOPPED: FindingRule = FindingRule { find: stopped, weight: Weight::Fatal };

/// The code makes no more calls. At the end of a recording, that is no fault.
fn stopped(judged: &Judgement) -> Option<Verdict> {
    let detail = match judged.lane.ending()? {
        Ending::NoCode => say!("there is no code to run"),
        Ending::Idle if !judged.lane.timing().knows_costs() => return None,
        Ending::Idle => say!("it asked for no further frame or timer"),
        Ending::Failed(_) => say!("the code could not go on"),
    };
    Some(Verdict::bad(say!("Stopped"), detail).of("stopped"))
}
