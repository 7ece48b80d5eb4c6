//! What happens to every lane alike: hitches, load, luck, the player's actions and recorded frames.

use crate::lists::Lists;
use crate::scenario::{Key, Scenario, Settings};
use crate::scenes::PRESS;
use crate::time::Span;
use rand_core::RngCore;
use rand_pcg::Pcg32;
use std::cell::RefCell;
use std::ops::Range;

/// Stacked load windows multiply; this keeps the product far from overflow.
const DEAREST_PHASE: Span = Span::secs(86_400);

pub(crate) struct Workload {
    /// In order, with overlaps merged.
    hitches: Vec<Range<Span>>,
    pub loads: Vec<(Range<Span>, f64)>,
    actions: Vec<(Span, usize)>,
    press_every: Option<Span>,
    /// When each recorded frame starts; empty unless replaying. A live recording grows it.
    starts: RefCell<Vec<Span>>,
}

impl Workload {
    pub(crate) fn new(scenario: &Scenario) -> Workload {
        let entries = |key, size| scenario.values(key).chunks(size);
        let mut workload = Workload {
            hitches: Vec::new(),
            loads: Vec::new(),
            actions: entries(Key::Actions, 2)
                .map(|entry| (Span(entry[0]), entry[1] as usize))
                .listed(),
            press_every: scenario.settings(0).optional_span(Key::PressEvery),
            starts: RefCell::default(),
        };
        scenario.values(Key::Frames).iter().for_each(|&length| workload.record_frame(Span(length)));
        if workload.is_replay() {
            return workload;
        }
        workload.loads =
            entries(Key::Load, 3).map(|e| (Span(e[0])..Span(e[1]), e[2] as f64 / 1e6)).listed();
        for hitch in entries(Key::Hitch, 2).map(|entry| Span(entry[0])..Span(entry[0] + entry[1])) {
            match workload.hitches.last_mut() {
                Some(last) if hitch.start <= last.end => last.end = last.end.max(hitch.end),
                _ => workload.hitches.push(hitch),
            }
        }
        workload
    }

    pub(crate) fn record_frame(&self, length: Span) {
        let mut starts = self.starts.borrow_mut();
        let last = starts.pop().unwrap_or_default();
        starts.extend([last, last + length]);
    }

    pub(crate) fn is_replay(&self) -> bool {
        !self.starts.borrow().is_empty()
    }

    pub(crate) fn recorded_start(&self, frame: usize) -> Span {
        self.starts.borrow().get(frame).copied().unwrap_or(Span::NEVER)
    }

    /// The hitches that have not ended by `time`.
    pub(crate) fn hitches_after(&self, time: Span) -> &[Range<Span>] {
        &self.hitches[self.hitches.partition_point(|hitch| hitch.end <= time)..]
    }

    /// When work that starts at `start` is done, having waited out any hitch.
    pub(crate) fn finish(&self, start: Span, cost: Span) -> Span {
        let mut end = start + cost;
        for hitch in self.hitches_after(start) {
            if hitch.start >= end || cost == Span::ZERO {
                break;
            }
            end += hitch.end - hitch.start.max(start);
        }
        end
    }

    /// When a sleep that was due to end at `time` does.
    pub(crate) fn wake(&self, time: Span) -> Span {
        self.hitches_after(time)
            .first()
            .filter(|hitch| hitch.start <= time)
            .map_or(time, |hitch| hitch.end)
    }

    /// The part of `from..to` in which the machine was not stalled.
    pub(crate) fn running_time(&self, from: Span, to: Span) -> Span {
        let hitches = self.hitches_after(from).iter().take_while(|hitch| hitch.start < to);
        hitches.fold(to - from, |time, hitch| time - (hitch.end.min(to) - hitch.start.max(from)))
    }

    /// What `base` costs on this machine at `now`. `kind` and `index` pick the luck, so that the
    /// n-th update of every lane meets the same.
    pub(crate) fn cost(
        &self,
        base: Span,
        settings: &Settings,
        now: Span,
        kind: u64,
        index: u64,
    ) -> Span {
        if base == Span::ZERO || self.is_replay() {
            return Span::ZERO;
        }
        let mut factor = 100.0 / settings.number(Key::Cpu);
        for (_, load) in self.loads.iter().filter(|(window, _)| window.contains(&now)) {
            factor *= load;
        }
        if settings.raw(Key::Jitter) > 0 {
            let mut luck = Pcg32::new(settings.raw(Key::Seed) as u64, kind);
            luck.advance(index + 1);
            let swing = f64::from(luck.next_u32()) / f64::from(u32::MAX) * 2.0 - 1.0;
            factor *= 1.0 + swing * settings.number(Key::Jitter) / 100.0;
        }
        base.scaled(factor).clamp(Span(1), DEAREST_PHASE)
    }

    /// The actions after `from`, up to and including `to`.
    pub(crate) fn actions(&self, from: Span, to: Span) -> &[(Span, usize)] {
        let count_by = |time| self.actions.partition_point(|(at, _)| *at <= time);
        self.actions.get(count_by(from)..count_by(to)).unwrap_or_default()
    }

    /// The key presses after `from`, up to and including `to`.
    pub(crate) fn presses(&self, from: Span, to: Span) -> impl Iterator<Item = Span> {
        let is_press = |action: &&(Span, usize)| action.1 == PRESS;
        let every = self.press_every.unwrap_or(Span::NEVER);
        let takeover =
            self.actions.iter().find(is_press).map_or(Span::NEVER, |(at, _)| *at - Span(1));
        let scripted =
            (from.0 / every.0 + 1..=to.min(takeover).0 / every.0).map(move |n| every * n);
        scripted.chain(self.actions(from, to).iter().filter(is_press).map(|(at, _)| *at))
    }

    pub(crate) fn has_input(&self) -> bool {
        self.press_every.is_some() || !self.actions.is_empty()
    }
}
