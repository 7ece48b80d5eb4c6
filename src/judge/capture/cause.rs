//! What sets the pace of some frames, and what made some frames late.

use super::cadence::Cadence;
use super::late::Late;
use super::load::Load;
use super::pace::Pace;
use crate::capture::Timings;
use crate::judge::measures::{first_largest, is_near, nth_smallest, sum};
use std::ops::Range;

/// Frames keep up with vsync while they take no more than this many times what it allows.
const KEEPING_UP: f64 = 1.03;
/// Beyond this many times, the frames that miss set the pace, however many others are on time.
const FALLING_BEHIND: f64 = 1.1;
/// A part made a frame late if it was busy for the frame's usual length and this share of the rest.
const BLAMED_SHARE: f64 = 0.6;
/// A part misses a refresh if it needs this share of the time until then.
const MISSING: f64 = 0.95;
/// The GPU's work on one frame can hold up a frame that is this many later.
const QUEUED_FRAMES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    Gpu,
    Cpu,
    Display,
    Unknown,
}

impl Cause {
    pub(super) fn name(self) -> &'static str {
        match self {
            Cause::Gpu => "gpu",
            Cause::Cpu => "cpu",
            Cause::Display => "display",
            Cause::Unknown => "unknown",
        }
    }

    /// The cause with the most milliseconds behind it, and its share of them.
    fn leading(votes: impl Iterator<Item = (Cause, f64)>) -> (Cause, f64) {
        let mut totals = [0.0; 4];
        votes.for_each(|(cause, ms)| totals[cause as usize] += ms);
        let all = [Cause::Unknown, Cause::Gpu, Cause::Cpu, Cause::Display];
        let cause = first_largest(all, |cause| totals[*cause as usize]).unwrap_or(Cause::Unknown);
        (cause, totals[cause as usize] / sum(totals))
    }

    pub(super) fn of_most(votes: impl Iterator<Item = (Cause, f64)>) -> Cause {
        Cause::leading(votes).0
    }
}

/// What a capture can say of causes.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub timings: &'a Timings,
    pub pace: &'a Pace,
    pub refresh_hz: Option<f64>,
}

impl Evidence<'_> {
    /// What sets the pace of `frames`. `is_locked` says that the frames around them keep to the display's refreshes.
    pub(super) fn limit(&self, frames: Range<usize>, cadence: &Cadence, is_locked: bool) -> Cause {
        let load = Load::of(self.timings, self.pace, frames.clone());
        if load.is_gpu_saturated() {
            return Cause::Gpu;
        }
        if let Some((refreshes, hz)) = load.vsync().zip(self.refresh_hz) {
            let refresh_ms = 1000.0 / hz;
            if load.frame_ms <= refreshes * refresh_ms * KEEPING_UP {
                return Cause::Display;
            }
            if is_locked && !self.is_unheld(frames.clone(), &load, refresh_ms) {
                let vote =
                    |frame| (self.under_vsync(frame, refreshes, refresh_ms), self.pace.at(frame));
                let is_behind = load.frame_ms > refreshes * refresh_ms * FALLING_BEHIND;
                let votes = self.pace.calm(frames).map(vote);
                return Cause::of_most(
                    votes.filter(|(cause, _)| !is_behind || *cause != Cause::Display),
                );
            }
        }
        // A game that sleeps under its own cap counts as busy on the CPU.
        if cadence.is_cap() {
            return Cause::Unknown;
        }
        // A GPU that is still on one frame when the next arrives is never idle. With vsync it may only be held up.
        let until_rendered_ms = load.until_rendered_ms.filter(|_| load.vsync().is_none());
        // Without the GPU's busy time the CPU's is only what is left of the frame, so a cap needs less proof.
        let is_cpu_busy = load.is_cpu_busy()
            && (self.timings.gpu_busy_ms.is_recorded() || !cadence.is_likely_cap());
        match (load.gpu_ms, until_rendered_ms) {
            (Some(_), _) if load.is_gpu_busy() => Cause::Gpu,
            (Some(_), _) if is_cpu_busy => Cause::Cpu,
            (None, Some(ms)) if ms >= load.frame_ms => Cause::Gpu,
            (None, Some(ms)) if is_cpu_busy && ms < load.frame_ms / 2.0 => Cause::Cpu,
            _ => Cause::Unknown,
        }
    }

    /// With a spare buffer, a CPU that is too slow never waits for a refresh, so its frames are not whole ones.
    fn is_unheld(&self, frames: Range<usize>, load: &Load, refresh_ms: f64) -> bool {
        if !load.is_cpu_saturated() {
            return false;
        }
        let ms = nth_smallest(self.pace.values(frames.clone()).collect(), frames.len() / 2);
        !is_near(ms, (ms / refresh_ms).round() * refresh_ms, KEEPING_UP - 1.0)
    }

    /// Vsync rounds a frame up to whole refreshes, so a part can make it late and still be idle for much of it.
    fn under_vsync(&self, frame: usize, refreshes: f64, refresh_ms: f64) -> Cause {
        let ms = self.pace.at(frame);
        let lasted = (ms / refresh_ms).round();
        if lasted <= refreshes {
            return Cause::Display;
        }
        let by_load = || Some(self.timings.gpu_load.at(frame)? / 100.0 * ms);
        let gpu_ms = self.gpu_ms(frame..frame + 1).or_else(by_load);
        self.blame(frame..frame + 1, gpu_ms, (lasted - 1.0) * refresh_ms * MISSING)
    }

    /// What took most of the time that these frames lost. Only a file with the GPU's time in each frame can tell.
    pub(super) fn of_late<'a>(&self, all: impl Iterator<Item = &'a Late>) -> Cause {
        let vote = |late: &Late| {
            let (ms, usual_ms, frames) = (late.mean_ms(), late.usual_ms, &late.frames);
            let has_vsync = self.timings.sync_interval.at(frames.start).is_some_and(|n| n > 0.0);
            // A usual pace that is a mix of whole refreshes is longer than the work that misses one.
            let missed_ms = self.refresh_hz.filter(|_| has_vsync).map(|hz| {
                let refresh_ms = 1000.0 / hz;
                let usual_refreshes = (usual_ms * KEEPING_UP / refresh_ms).floor().max(1.0);
                (ms - refresh_ms).max(usual_refreshes * refresh_ms)
            });
            let needed_ms = (usual_ms + (ms - usual_ms) * BLAMED_SHARE)
                .min(missed_ms.map_or(ms, |ms| ms * MISSING));
            (self.blame(frames.clone(), self.gpu_ms(frames.clone()), needed_ms), late.lost_ms())
        };
        let (cause, share) = Cause::leading(all.map(vote));
        if share > 0.5 { cause } else { Cause::Unknown }
    }

    /// The CPU may be counted as busy while it waits for the GPU, so it is blamed only once the GPU is cleared.
    fn blame(&self, frames: Range<usize>, gpu_ms: Option<f64>, needed_ms: f64) -> Cause {
        match (gpu_ms, self.timings.cpu_busy_ms.mean(frames)) {
            (Some(ms), _) if ms >= needed_ms => Cause::Gpu,
            (Some(_), Some(ms)) if ms >= needed_ms => Cause::Cpu,
            _ => Cause::Unknown,
        }
    }

    /// The most that the GPU worked a frame, on these or on those that were queued before them.
    fn gpu_ms(&self, frames: Range<usize>) -> Option<f64> {
        let busy = &self.timings.gpu_busy_ms;
        let earlier = |by: usize| busy.mean(frames.start - by..frames.end - by);
        (0..=QUEUED_FRAMES.min(frames.start)).filter_map(earlier).reduce(f64::max)
    }
}
