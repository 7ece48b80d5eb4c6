//! What a piece of work costs on one lane's machine: its speed, the load, and luck.

use crate::sim::config::LaneConfig;
use crate::time::{Instant, Span};
use rand_core::RngCore;
use rand_pcg::Pcg32;
use std::ops::Range;

/// Stacked load windows multiply; this keeps the product far from overflow.
const DEAREST_PHASE: Span = Span::secs(86_400);

/// A stretch in which costs are multiplied.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Load {
    pub window: Range<Instant>,
    pub factor: f64,
}

impl Load {
    /// `factor` times every load that holds at `time`, and when the next one starts or ends.
    pub(crate) fn combined(loads: &[Load], time: Instant, mut factor: f64) -> (f64, Instant) {
        let mut until = Instant::NEVER;
        for load in loads {
            if time < load.window.start {
                until = until.min(load.window.start);
            } else if time < load.window.end {
                until = until.min(load.window.end);
                factor *= load.factor;
            }
        }
        (factor, until)
    }
}

/// Each kind has its own stream of luck.
#[derive(Clone, Copy)]
pub(in crate::sim) enum Task {
    Update,
    Logic,
    Render,
    Gpu,
}

/// The `index`-th piece of work of its kind meets the same luck in every lane.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Work {
    pub task: Task,
    pub index: u64,
    pub base: Span,
}

/// The stream's next draw, evenly spread from -1 to 1.
#[inline]
pub(crate) fn swing(stream: &mut Pcg32) -> f64 {
    f64::from(stream.next_u32()) / f64::from(u32::MAX) * 2.0 - 1.0
}

/// Each draw waits on two divisions. In a batch they overlap.
const DRAWS_AT_ONCE: usize = 16;

struct Jitter {
    /// It stands at the end of `drawn`. Jumping is slow, so it is kept from one batch to the next.
    stream: Pcg32,
    /// The indexes that `factors` are for.
    drawn: Range<u64>,
    factors: [f64; DRAWS_AT_ONCE],
}

impl Jitter {
    fn new(seed: u32, task: Task) -> Jitter {
        let mut stream = Pcg32::new(seed.into(), task as u64);
        stream.advance(1);
        Jitter { stream, drawn: 0..0, factors: [1.0; DRAWS_AT_ONCE] }
    }

    /// Within `jitter_percent` of 1.
    #[inline(always)]
    fn factor(&mut self, index: u64, jitter_percent: f64) -> f64 {
        if !self.drawn.contains(&index) {
            self.draw_from(index, jitter_percent);
        }
        self.factors[(index - self.drawn.start) as usize]
    }

    #[inline(never)]
    fn draw_from(&mut self, index: u64, jitter_percent: f64) {
        self.stream.advance(index.wrapping_sub(self.drawn.end));
        self.drawn = index..index + DRAWS_AT_ONCE as u64;
        for factor in &mut self.factors {
            *factor = 1.0 + swing(&mut self.stream) * jitter_percent / 100.0;
        }
    }

    fn expire(&mut self) {
        self.drawn.start = self.drawn.end;
    }
}

/// Only a cache: a fresh one gives the same answers. It must be asked in order of time.
pub(in crate::sim) struct CostModel {
    factor: f64,
    until: Instant,
    jitter: [Jitter; 4],
}

impl CostModel {
    pub(in crate::sim) fn new(seed: u32) -> CostModel {
        let jitter = [Task::Update, Task::Logic, Task::Render, Task::Gpu]
            .map(|task| Jitter::new(seed, task));
        CostModel { factor: 1.0, until: Instant::START, jitter }
    }

    /// The machine's speed or jitter may have changed.
    pub(super) fn expire(&mut self) {
        self.until = Instant::START;
        self.jitter.iter_mut().for_each(Jitter::expire);
    }

    #[inline]
    pub(in crate::sim) fn cost(
        &mut self,
        work: Work,
        now: Instant,
        config: &LaneConfig,
        loads: &[Load],
    ) -> Span {
        if now >= self.until {
            (self.factor, self.until) = Load::combined(loads, now, 100.0 / config.cpu_percent);
        }
        self.with_jitter(work, self.factor, config)
    }

    /// For work that begins at `start`, in any order of time. The CPU's speed has no say.
    pub(in crate::sim) fn gpu_cost(
        &mut self,
        work: Work,
        start: Instant,
        config: &LaneConfig,
        loads: &[Load],
    ) -> Span {
        if work.base == Span::ZERO {
            return Span::ZERO;
        }
        self.with_jitter(work, Load::combined(loads, start, 1.0).0, config)
    }

    #[inline(always)]
    fn with_jitter(&mut self, work: Work, mut factor: f64, config: &LaneConfig) -> Span {
        if config.jitter_percent > 0.0 {
            factor *= self.jitter[work.task as usize].factor(work.index, config.jitter_percent);
        }
        work.base.at_scale(factor).max(Span::NANOSECOND).min(DEAREST_PHASE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::testing::{at, config};

    fn update(index: u64) -> Work {
        Work { task: Task::Update, index, base: Span::ms(10) }
    }

    #[test]
    fn only_loads_that_overlap_multiply() {
        let load = |from, to, factor| Load { window: at(from)..at(to), factor };
        let loads = [load(10, 30, 2.0), load(20, 40, 3.0), load(50, 60, 0.5)];
        let mut costs = CostModel::new(1);
        let costs = [0, 10, 20, 30, 40, 50, 60]
            .map(|ms| costs.cost(update(0), at(ms), &config(), &loads).as_ms());
        assert_eq!(costs, [10.0, 20.0, 60.0, 30.0, 10.0, 5.0, 10.0]);
    }

    #[test]
    fn luck_depends_on_the_index_and_not_on_what_was_asked_before() {
        let config = LaneConfig { jitter_percent: 50.0, ..config() };
        let mut used = CostModel::new(7);
        let costs = [0, 1, 2, 900, 3].map(|index| {
            let cost = used.cost(update(index), at(0), &config, &[]);
            assert_eq!(cost, CostModel::new(7).cost(update(index), at(0), &config, &[]));
            cost
        });
        assert!(costs.windows(2).all(|pair| pair[0] != pair[1]));
    }

    #[test]
    fn new_jitter_applies_to_draws_already_made() {
        let [mild, wild] =
            [5.0, 50.0].map(|jitter_percent| LaneConfig { jitter_percent, ..config() });
        let mut used = CostModel::new(7);
        used.cost(update(0), at(0), &mild, &[]);
        used.expire();
        let fresh = CostModel::new(7).cost(update(1), at(0), &wild, &[]);
        assert_eq!(used.cost(update(1), at(0), &wild, &[]), fresh);
    }
}
