//! Rules that span several keys, so that no accepted scenario can hang or contradict itself.

use super::error::{Checked, refuse};
use super::keys::{HOUR_MS, Key};
use super::quantity::Unit;
use super::{Scenario, Settings};
use crate::loops::Pace;
use crate::number::{readable, rounded};
use crate::time::Span;

const CHEAPEST_FRAME: Span = Span(10_000);
/// Frames and updates in one run that must finish at once: a few seconds of real work.
const MOST_WORK: f64 = 50e6;
const MOST_ROWS: f64 = 1e6;

pub(super) fn check(scenario: &Scenario) -> Checked<()> {
    check_lane_counts(scenario)?;
    if let Some(duration) = scenario.duration().filter(|duration| duration.as_ms() > HOUR_MS) {
        refuse!("frames: together they last {0}. The most is 3600 s.", readable(duration));
    }
    for lane in 0..scenario.lanes() {
        let settings = scenario.settings(lane);
        if shortest_frame(scenario, &settings) < CHEAPEST_FRAME
            && scenario.values(Key::Frames).is_empty()
        {
            let cost = |key| Unit::Cost.print(settings.raw(key));
            refuse!(
                "render={0} with update={1} leaves lane {2} with frames that cost nothing. Raise render until a frame takes at least 0.01ms.",
                cost(Key::Render),
                cost(Key::Update),
                lane + 1
            );
        }
        (settings.scene().check)(&settings)?;
    }
    scenario.duration().map_or(Ok(()), |duration| scenario.check_work(duration, false))
}

fn check_lane_counts(scenario: &Scenario) -> Checked<()> {
    let count = |key: Key| scenario.values(key).len();
    let mut lists = Key::ALL.iter().copied().filter(|&key| !key.spec().shared && count(key) > 1);
    if let Some(first) = lists.next()
        && let Some(other) = lists.find(|&key| count(key) != count(first))
    {
        refuse!(
            "{0} has {1} values, but {2} has {3}. Give one value, or one for each lane.",
            other.name(),
            count(other),
            first.name(),
            count(first)
        );
    }
    Ok(())
}

/// A lower bound on the usual time from one frame to the next.
fn shortest_frame(scenario: &Scenario, settings: &Settings) -> Span {
    let (update, render) = (settings.span(Key::Update), settings.span(Key::Render));
    if update + render == Span::ZERO {
        return Span::ZERO;
    }
    let pace = settings.game_loop().pace;
    let work = match pace {
        Pace::Accumulator => render,
        _ if settings.has_render_thread() => update.max(render),
        _ => update + render,
    };
    let lightening =
        scenario.values(Key::Load).chunks(3).map(|load| (load[2] as f64 / 1e6).min(1.0));
    let work = work.scaled(lightening.product::<f64>() * 100.0 / settings.number(Key::Cpu));
    let cap = if pace == Pace::Capped && settings.is_off(Key::Clock) {
        settings.budget()
    } else {
        Span::ZERO
    };
    work.max(cap).max(settings.refresh().period() * settings.vsync())
}

impl Scenario {
    /// Refuses a run that would take too long, or too much memory with a row for each frame.
    pub(crate) fn check_work(&self, duration: Span, rows: bool) -> Checked<()> {
        let (mut all_frames, mut work) = (0.0, 0.0);
        for lane in 0..self.lanes() {
            let settings = self.settings(lane);
            let frames = match self.values(Key::Frames).len() {
                0 => duration / shortest_frame(self, &settings),
                recorded => recorded as f64,
            };
            let reads = |key| settings.reads(key);
            let per_frame = if reads(Key::Substeps) { settings.raw(Key::Substeps) } else { 1 };
            let scanned = if reads(Key::Radius) { settings.raw(Key::Players) / 4 } else { 0 };
            let scale = if reads(Key::TimeScale) { settings.number(Key::TimeScale) } else { 1.0 };
            all_frames += frames;
            work += frames * (1 + per_frame + scanned) as f64 + duration / settings.step() * scale;
        }
        let millions = |count: f64| rounded(count / 1e6, 1);
        if work > MOST_WORK {
            refuse!(
                "duration: {0} of these lanes is about {1} million steps of work. The most is {2} million: shorten duration, or raise render.",
                readable(duration),
                millions(work),
                millions(MOST_WORK)
            );
        }
        if rows && all_frames > MOST_ROWS {
            refuse!(
                "duration: {0} of these lanes is about {1} million rows. The most is {2} million: shorten duration.",
                readable(duration),
                millions(all_frames),
                millions(MOST_ROWS)
            );
        }
        Ok(())
    }
}
