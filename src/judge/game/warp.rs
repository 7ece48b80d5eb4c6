//! Fits one series to another that may run at another speed: `other(t) = reference(anchor + speed × (t − start))`.

use super::recording::Series;
use crate::judge::measures::{Sample, median, sum};
use std::ops::Range;

/// A residual is 0 for a perfect fit, and about 1 for none.
pub(super) const FITS: f64 = 0.25;
pub(super) const FITS_SHARPLY: f64 = 0.1;
const SPEEDS: Range<f64> = 0.1..8.0;
const MOST_SAMPLES: usize = 48;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    pub speed: f64,
    pub residual: f64,
}

pub(super) struct Warp<'a, Anchors> {
    reference: &'a Series,
    /// Timed from the start.
    samples: Vec<Sample>,
    /// The samples' mean distance from their median.
    spread: f64,
    /// The moments of the reference that the start may stand for, at a given speed.
    anchors: Anchors,
}

impl<'a, Anchors: Fn(f64) -> Range<f64>> Warp<'a, Anchors> {
    /// There is none if `other` stands still during `times`.
    pub(super) fn new(
        reference: &'a Series,
        other: &Series,
        times: &Range<f64>,
        anchors: Anchors,
    ) -> Option<Self> {
        let steps = other.steps(times);
        let (first, last) = (steps.first()?.at, steps.last()?.at);
        // A long rest would outweigh a short move. After a few steps, the rest is all that tells the speed.
        let rest_ms = if steps.len() > 4 { (last - first) / 4.0 } else { f64::INFINITY };
        let (from, to) =
            (times.start.max(first - rest_ms - 20.0), times.end.min(last + rest_ms + 20.0));
        let to = to.min(other.life().end);
        let drawn = other.during(&(from..to));
        let samples: Vec<Sample> = match drawn.len() > 12 {
            true => {
                drawn[1..].iter().step_by(drawn.len().div_ceil(MOST_SAMPLES)).copied().collect()
            }
            false => (0..MOST_SAMPLES)
                .map(|index| from + (to - from) * (index as f64 + 0.5) / MOST_SAMPLES as f64)
                .filter_map(|at| Some(Sample { at, ms: other.value_at(at)? }))
                .collect(),
        };
        let middle = median(&samples.iter().map(|sample| sample.ms).collect::<Vec<_>>());
        let spread =
            sum(samples.iter().map(|it| (it.ms - middle).abs())) / samples.len().max(1) as f64;
        let samples =
            samples.iter().map(|it| Sample { at: it.at - times.start, ms: it.ms }).collect();
        (other.moves_during(times) && spread > 0.0).then_some(Warp {
            reference,
            samples,
            spread,
            anchors,
        })
    }

    /// Half of the samples must fall within the reference's life. No one sample counts for much.
    fn residual(&self, speed: f64, anchor: f64) -> f64 {
        let (mut total, mut count) = (0.0, 0);
        for sample in &self.samples {
            if let Some(value) = self.reference.value_at(anchor + speed * sample.at) {
                total += ((value - sample.ms).abs() / self.spread).min(2.0);
                count += 1;
            }
        }
        if count * 2 < self.samples.len() { f64::INFINITY } else { total / count as f64 }
    }

    /// With the best anchor, which is looked for at every `step_ms` and then more closely.
    fn search(&self, speed: f64, step_ms: f64) -> Fit {
        let anchors = (self.anchors)(speed);
        let count = ((anchors.end - anchors.start) / step_ms).ceil();
        let tried = (0..=count as usize).map(|index| anchors.start + index as f64 * step_ms);
        let mut best = (f64::INFINITY, anchors.start);
        let mut try_anchor = |anchor: f64| {
            let residual = self.residual(speed, anchor.max(anchors.start).min(anchors.end));
            best = if residual < best.0 { (residual, anchor) } else { best };
            best.1
        };
        let mut anchor = tried.fold(0.0, |_, anchor| try_anchor(anchor));
        let mut reach_ms = step_ms / 2.0;
        while reach_ms > 0.5 {
            try_anchor(anchor - reach_ms);
            anchor = try_anchor(anchor + reach_ms);
            reach_ms /= 2.0;
        }
        Fit { speed, residual: best.0 }
    }

    /// The best fit within a share of this speed.
    pub(super) fn near(&self, speed: f64, share: f64) -> Fit {
        let mut best = self.search(speed, 16.0);
        let mut reach = share / 2.0;
        while reach > 0.002 && best.residual < 1.0 {
            for factor in [1.0 + reach, 1.0 / (1.0 + reach)].map(|factor| best.speed * factor) {
                // Of speeds that fit alike, the one nearest to where the search began is kept.
                best = Some(self.search(factor, 32.0))
                    .filter(|it| it.residual < best.residual * 0.9)
                    .unwrap_or(best);
            }
            reach /= 2.0;
        }
        best
    }

    /// The best fit at any speed.
    pub(super) fn best(&self) -> Fit {
        const APART: f64 = 0.1;
        let speeds = std::iter::successors(Some(SPEEDS.start), |speed| Some(speed * (1.0 + APART)));
        let fits =
            speeds.take_while(|speed| SPEEDS.contains(speed)).map(|speed| self.search(speed, 64.0));
        let rough = fits.reduce(|best, fit| if fit.residual < best.residual { fit } else { best });
        self.near(rough.map_or(1.0, |fit| fit.speed), APART)
    }
}

impl Fit {
    pub(super) fn is_clearly_better_than(self, other: Fit) -> bool {
        other.residual > self.residual * 2.0 + 0.03
    }
}
